package prompt

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Locals are the top-level locals of earlier lines: the newest variable of each name.
//
// Lines share them as if they were one file. A line that declares locals is made to end by
// returning a closure over them. A line that names some is compiled as a closure over
// placeholders, which are then replaced by the variables themselves.
type Locals struct {
	rt      *vm.Runtime
	notices io.Writer

	typed map[string]vm.Value
	// ofScripts is nil until scriptLocals has looked for them.
	ofScripts map[string]vm.Value
	// declared are the scripts' newest locals of each name, and keepers hold closures over them.
	declared map[string]*syntax.Local
	keepers  []vm.Value
}

// NewLocals has no locals yet. It writes to notices when a line hides a script's local.
func NewLocals(rt *vm.Runtime, notices io.Writer) *Locals {
	return &Locals{rt: rt, notices: notices, typed: map[string]vm.Value{}, declared: map[string]*syntax.Local{}}
}

// Load makes a function of a chunk, in which the locals are visible. Errors quote typed.
func (l *Locals) Load(chunk *syntax.Chunk, typed string) vm.Value {
	rt := l.rt
	locals := l.Visible()
	main := chunk.Functions[chunk.Main]
	maps.DeleteFunc(locals, func(name string, _ vm.Value) bool { return !main.Globals[name] })
	if len(locals) > 0 {
		for _, name := range l.newGlobals(topLocals(l.overPlaceholders(chunk, locals))) {
			delete(locals, name)
		}
	}
	if len(locals) == 0 {
		chunk.Source = typed
		shareLocals(chunk, main)
		return rt.Load(chunk)
	}
	outer := l.overPlaceholders(chunk, locals)
	outer.Source = typed
	for _, function := range outer.Functions {
		if function.Ordinal <= 1 { // The placeholders' function, and the line's.
			shareLocals(outer, function)
		}
	}
	closure := rt.CallOne(rt.Load(outer))
	for name, place := range closure.Captured() {
		*place = locals[name]
	}
	return closure
}

// overPlaceholders is a chunk that declares the names of locals, and returns the given chunk as a function.
func (l *Locals) overPlaceholders(chunk *syntax.Chunk, locals map[string]vm.Value) *syntax.Chunk {
	parameters := ""
	if chunk.Functions[chunk.Main].SaysDots {
		parameters = "..."
	}
	names := strings.Join(slices.Sorted(maps.Keys(locals)), ", ")
	source := fmt.Sprintf("local %s; return function(%s) %s\nend", names, parameters, chunk.Source)
	outer, err := syntax.Parse(Name, source)
	if err != nil {
		l.rt.Halt(err)
	}
	return outer
}

// shareLocals tells the compiler that a later line may assign a function's captured locals.
func shareLocals(chunk *syntax.Chunk, owner *syntax.Function) {
	for _, declared := range chunk.Declared {
		for _, local := range declared {
			if local.Owner == owner && local.Captured {
				local.Assigned = true
			}
		}
	}
}

// Adopt takes the variables of the closure that a line returned.
func (l *Locals) Adopt(closure vm.Value) {
	for name, place := range closure.Captured() {
		l.typed[name] = *place
	}
}

// ReturningLocals makes a chunk return a closure over its top-level locals. It is nil if there
// are none, or if the chunk has a return of its own, which ends their scope as it would in a file.
// A local whose name isGlobal is assigned to the global of that name instead.
func ReturningLocals(chunk *syntax.Chunk, isGlobal func(name string) bool) *syntax.Chunk {
	var exports string
	var shared []string
	for _, statement := range chunk.Main.Stmts {
		local, ok := statement.(*ast.LocalAssignStmt)
		if !ok {
			continue
		}
		for _, name := range local.Names {
			if isGlobal(name) {
				exports += fmt.Sprintf("\n_G.%s = %[1]s", name)
			} else {
				shared = append(shared, name)
			}
		}
	}
	if exports == "" && shared == nil {
		return nil
	}
	ending := fmt.Sprintf("%s\nreturn function() return %s end", exports, strings.Join(shared, ", "))
	returning, err := syntax.Parse(Name, chunk.Source+ending)
	if err != nil || chunk.Functions[chunk.Main].Returns {
		return nil
	}
	return returning
}
