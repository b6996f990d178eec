package luabind

import (
	"context"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Set gives a global a new value for the searches that follow, as [Options].Values does for the load. It empties the
// heuristicInfo of each of the problem's heuristics. The script's top level does not run again.
//
// It fails, and changes nothing, if the global is a function, or if it is nil and no script reads it.
func (p *Problem) Set(name string, value Value) error {
	w := p.world
	isRead := slices.ContainsFunc(w.scripts, func(s *Script) bool { return s.readsGlobal(name) })
	_, wasGiven := w.options.Values[name]
	switch old := w.global(name); {
	case old.Type() == vm.TypeFunction:
		return badOptions("cannot set %s, which is a function", name)
	case old.IsNil() && !isRead && !wasGiven:
		return badOptions("cannot set %s: %s has no such global, and a local cannot be set", name, w.name())
	}
	defer p.bindGlobals()
	return w.protect(context.Background(), func() {
		w.rt.SetField(w.rt.Globals, name, w.unpackPlain(value))
		w.visitHeuristicArguments(func(problem vm.Value) {
			w.rt.SetField(problem.Table(), "heuristicInfo", w.rt.NewTable(0).Value())
		})
	})
}

func (s *Script) readsGlobal(name string) bool { return s.chunk.Functions[s.chunk.Main].Globals[name] }
