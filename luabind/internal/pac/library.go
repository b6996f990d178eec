// Package pac is the Lua library of that name, but for the functions that run a search.
package pac

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Config is what the library gets from its host.
type Config struct {
	// Params, and failing those OptionalParams, answer pac.param.
	Params, OptionalParams map[string]string
	// Layout answers pac.layout, in place of the script's default.
	Layout *layouts.Layout

	// Files serve pac.layout, and ReadText the other functions that read a file.
	Files    fs.FS
	ReadText func(name string) (string, error)
	// Beside is the path of a file in the script's folder.
	Beside func(name string) string
	// Trusted means that no sandbox can be the reason for a missing file.
	Trusted bool
}

// Library is pac in one runtime, with what the script has asked of it.
type Library struct {
	rt     *vm.Runtime
	codec  *packed.Codec
	config Config

	params []Param
	layout *layouts.Layout
	maze   vm.Value
	// grid is set if the script is drawn on a text grid.
	grid      *layouts.Layout
	gridTable vm.Value

	pointShape, neighbourShape *vm.Shape
	// toString is the __tostring of stacks and queues, once one has been made.
	toString *vm.Builtin
	// clone is the library of the clone that is being made.
	clone *Library
}

// Open makes a runtime's library. Scripts see it after [Library.Install].
func Open(rt *vm.Runtime, codec *packed.Codec, config Config) *Library {
	return &Library{
		rt: rt, codec: codec, config: config, maze: vm.Nil, gridTable: vm.Nil,
		pointShape:     rt.PointShape(),
		neighbourShape: rt.NeighbourShape(),
	}
}

// CloneInto must come before the cloner finishes.
func (lib *Library) CloneInto(clone *Library, cloner *vm.Cloner) {
	lib.clone = clone
	clone.params = slices.Clone(lib.params)
	clone.layout = lib.layout
	clone.maze = cloner.Clone(lib.maze)
	clone.grid = lib.grid
	clone.gridTable = cloner.Clone(lib.gridTable)
}

// EndCloning lets go of the clone.
func (lib *Library) EndCloning() { lib.clone = nil }

// Install sets the global pac to the library's functions and the caller's.
// They are registered at once, so that pairs(pac) gives them in one order.
func (lib *Library) Install(more stdlib.Functions) {
	functions := stdlib.Functions{
		"copy":     lib.copy,
		"equal":    lib.equal,
		"format":   func(f *vm.Frame) vm.Value { return vm.Text(lib.Inspect(f.AnyArg(1))) },
		"graph":    stdlib.Outside(lib.graph),
		"grid":     stdlib.Outside(lib.openGrid),
		"key":      lib.key,
		"layout":   stdlib.Undigested(lib.openLayout),
		"levels":   stdlib.Outside(lib.levels),
		"lines":    stdlib.Outside(lib.lines),
		"matching": new(assignment).match,
		"memoize":  lib.memoize,
		"mst":      new(spanningTree).weigh,
		"param":    stdlib.Undigested(lib.param),
		"range":    lib.rangeSet,
		"set":      lib.newSet,
		"sorted":   lib.sorted,
		"tour":     new(tour).bound,

		"stack":         lib.containerMaker("stack", stackMethods),
		"queue":         lib.containerMaker("queue", queueMethods),
		"priorityQueue": lib.containerMaker(priorityKind, priorityMethods),
	}
	maps.Copy(functions, more)
	table := lib.rt.NewLibrary(len(functions))
	stdlib.Register(lib.rt, table, functions)
	stdlib.SetQuick(table, "copy", lib.quickCopy, 1)
	stdlib.SetQuick(table, "key", lib.quickKey, 1)
	lib.openSets()
	lib.rt.SetField(lib.rt.Globals, "pac", table.Value())
}
