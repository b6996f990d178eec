package luabind

import (
	"fmt"
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// topLocals are a chunk's top-level locals: the last of each name.
func topLocals(chunk *syntax.Chunk) map[string]*syntax.Local {
	locals := map[string]*syntax.Local{}
	for _, statement := range chunk.Main.Stmts {
		if !is[*ast.LocalAssignStmt](statement) {
			continue
		}
		for _, local := range chunk.Declared[statement] {
			locals[local.Name] = local
		}
	}
	return locals
}

// run runs a script, and notes its top-level locals.
func (w *world) run(script *Script) {
	chunk := script.chunk
	if w.options.KeepLocals {
		chunk = keepingLocals(chunk)
	}
	prompt := &w.promptLocals
	if prompt.declared == nil {
		prompt.declared = map[string]*syntax.Local{}
	}
	maps.Copy(prompt.declared, topLocals(chunk))
	returned := w.rt.CallOne(w.rt.Load(chunk))
	if chunk != script.chunk {
		prompt.keepers = append(prompt.keepers, returned)
	}
}

// keepingLocals makes a chunk end by returning a closure over each top-level local, unless it has a return there.
func keepingLocals(chunk *syntax.Chunk) *syntax.Chunk {
	closures := ""
	for _, name := range slices.Sorted(maps.Keys(topLocals(chunk))) {
		closures += "function() return " + name + " end, "
	}
	if closures == "" {
		return chunk
	}
	keeping, err := syntax.Parse(chunk.Name, chunk.Source+"\nreturn {"+closures+"}")
	if err != nil {
		return chunk
	}
	keeping.Source = chunk.Source
	return keeping
}

// scriptLocals are the scripts' top-level locals that some function keeps. Of two files, the later wins.
func (w *world) scriptLocals() map[string]vm.Value {
	prompt := &w.promptLocals
	if prompt.ofScripts != nil {
		return prompt.ofScripts
	}
	wanted := map[*syntax.Local]bool{}
	for _, local := range prompt.declared {
		if local.Captured {
			wanted[local] = true
		}
	}
	prompt.ofScripts = map[string]vm.Value{}
	roots := append(slices.Clone(prompt.keepers), w.rt.Globals.Value())
	for local, variable := range w.rt.Variables(wanted, roots...) {
		prompt.ofScripts[local.Name] = variable
	}
	return prompt.ofScripts
}

// visibleLocals are those typed, and those of the scripts that no global hides.
func (w *world) visibleLocals() map[string]vm.Value {
	visible := maps.Clone(w.scriptLocals())
	maps.DeleteFunc(visible, func(name string, _ vm.Value) bool { return !w.rt.Globals.Field(name).IsNil() })
	maps.Copy(visible, w.promptLocals.typed)
	return visible
}

// newGlobals are the names of the scripts' locals that a line assigns. Each is a
// global, as it would be in a file that is loaded after the script.
func (w *world) newGlobals(standIns map[string]*syntax.Local) (assigned []string) {
	prompt := &w.promptLocals
	for _, name := range slices.Sorted(maps.Keys(standIns)) {
		_, isTyped := prompt.typed[name]
		if !isTyped && standIns[name].Assigned {
			assigned = append(assigned, name)
			const notice = "This %s is a new global: the script's local of that name can only be read.\n"
			_, _ = fmt.Fprintf(orDiscard(w.options.Stderr), notice, name)
		}
	}
	return assigned
}

// ScriptLocalsIn lists the script's top-level locals that source names. [Problem.Eval]
// can read those, but a file that is loaded after the script cannot.
func (p *Problem) ScriptLocalsIn(source string) (names []string) {
	chunk, err := syntax.Parse(promptName, source)
	if err != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(p.world.scriptLocals())) {
		if chunk.Functions[chunk.Main].Globals[name] && p.world.rt.Globals.Field(name).IsNil() {
			names = append(names, name)
		}
	}
	return names
}
