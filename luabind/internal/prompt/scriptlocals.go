package prompt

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
		_, isLocal := statement.(*ast.LocalAssignStmt)
		if !isLocal {
			continue
		}
		for _, local := range chunk.Declared[statement] {
			locals[local.Name] = local
		}
	}
	return locals
}

// RunScript runs a script, and notes its top-level locals. With keepsAll, those that no function uses are kept too.
func (l *Locals) RunScript(script *syntax.Chunk, keepsAll bool) {
	chunk := script
	if keepsAll {
		chunk = keepingLocals(chunk)
	}
	maps.Copy(l.declared, topLocals(chunk))
	returned := l.rt.CallOne(l.rt.Load(chunk))
	if chunk != script {
		l.keepers = append(l.keepers, returned)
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
func (l *Locals) scriptLocals() map[string]vm.Value {
	if l.ofScripts != nil {
		return l.ofScripts
	}
	wanted := map[*syntax.Local]bool{}
	for _, local := range l.declared {
		if local.Captured {
			wanted[local] = true
		}
	}
	l.ofScripts = map[string]vm.Value{}
	roots := append(slices.Clone(l.keepers), l.rt.Globals.Value())
	for local, variable := range l.rt.Variables(wanted, roots...) {
		l.ofScripts[local.Name] = variable
	}
	return l.ofScripts
}

// Visible are those typed, and those of the scripts that no global hides.
func (l *Locals) Visible() map[string]vm.Value {
	visible := maps.Clone(l.scriptLocals())
	maps.DeleteFunc(visible, func(name string, _ vm.Value) bool { return !l.rt.Globals.Field(name).IsNil() })
	maps.Copy(visible, l.typed)
	return visible
}

// newGlobals are the names of the scripts' locals that a line assigns. Each is a
// global, as it would be in a file that is loaded after the script.
func (l *Locals) newGlobals(placeholders map[string]*syntax.Local) (assigned []string) {
	for _, name := range slices.Sorted(maps.Keys(placeholders)) {
		_, isTyped := l.typed[name]
		if !isTyped && placeholders[name].Assigned {
			assigned = append(assigned, name)
			const notice = "This %s is a new global: the script's local of that name can only be read.\n"
			_, _ = fmt.Fprintf(l.notices, notice, name)
		}
	}
	return assigned
}

// OfScriptsIn lists the scripts' top-level locals that source names, and that no global hides.
func (l *Locals) OfScriptsIn(source string) (names []string) {
	chunk, err := syntax.Parse(Name, source)
	if err != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(l.scriptLocals())) {
		if chunk.Functions[chunk.Main].Globals[name] && l.rt.Globals.Field(name).IsNil() {
			names = append(names, name)
		}
	}
	return names
}
