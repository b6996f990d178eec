package luabind

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// cloning is a fork in the making.
type cloning struct {
	*vm.Cloner
	world    *world
	problems map[*Problem]*Problem
	classes  map[*packed.Classes]*packed.Classes
}

// Fork copies the runtime as it is now, without running the script again. It is for [search.WithThreads], and
// refuses if a callback has had an effect that could change an answer; defaults.threads = true is the script's word
// that its writes cannot. A fork leaves any call that would print, warn or have such an effect to the original.
func (p *Problem) Fork(ctx context.Context, h search.Heuristic[Value]) (search.Fork[Value, Value], error) {
	return p.fork(ctx, func(c *cloning) search.Fork[Value, Value] {
		fork := search.Fork[Value, Value]{Problem: forkedProblem{p.clone()}}
		own, isLua := h.(*heuristic)
		if isLua && own.problem.world == p.world {
			fork.Heuristic = forkedHeuristic{&heuristic{own.shortName, own.problem.clone(), c.callback(own.callback)}}
		}
		return fork
	})
}

// Fork lets a relaxed problem be explored on several threads.
func (r *relaxedProblem) Fork(ctx context.Context, _ search.Heuristic[Value]) (search.Fork[Value, Value], error) {
	return r.problem.fork(ctx, func(c *cloning) search.Fork[Value, Value] {
		clone := &relaxedProblem{problem: r.problem.clone(), simplify: c.callback(r.simplify), cost: c.callback(r.cost)}
		return search.Fork[Value, Value]{Problem: forkedRelaxation{clone}}
	})
}

// forkMaker copies what a fork is to call, once the copying of the runtime has begun.
type forkMaker func(*cloning) search.Fork[Value, Value]

func (p *Problem) fork(ctx context.Context, makeFork forkMaker) (fork search.Fork[Value, Value], err error) {
	if p.submission != nil {
		return fork, errors.New("a submission runs on one thread")
	}
	w := p.world
	if w.threadsSetting() == vm.False {
		return fork, errors.New("defaults.threads is false")
	}
	allowsWrites := w.threadsSetting() == vm.True
	if err := w.effects.Hindrance(allowsWrites); err != nil {
		return fork, err
	}
	clone := newWorld(w.scripts[0], w.options)
	defer clone.rt.Watch(ctx)()
	var c *cloning
	raised := clone.rt.Protect(func() { c, fork = p.cloneInto(clone, makeFork) })
	if raised != nil {
		return search.Fork[Value, Value]{}, raised
	}
	clone.effects.IsFork, clone.effects.AllowsWrites = true, allowsWrites
	clone.warnings = slices.Clone(w.warnings)
	classes := slices.Collect(maps.Keys(c.classes))
	made := w.version(classes, allowsWrites)
	fork.IsCurrent = func() bool { return w.version(classes, allowsWrites) == made }
	fork.Close = func() {
		p.impurities += c.problems[p].impurities
		w.rt.NoteReadsOf(clone.rt)
		clone.rt.Close()
	}
	return fork, nil
}

func (w *world) threadsSetting() vm.Value {
	defaults := w.rt.Globals.Field("defaults").Table()
	if defaults == nil {
		return vm.Nil
	}
	return defaults.Field("threads")
}

// version rises with everything that makes a fork out of date.
func (w *world) version(classes []*packed.Classes, allowsWrites bool) uint64 {
	version := w.effects.Version(allowsWrites)
	for _, c := range classes {
		version += uint64(c.Version)
	}
	return version
}

func (p *Problem) cloneInto(clone *world, makeFork forkMaker) (c *cloning, fork search.Fork[Value, Value]) {
	w := p.world
	c = &cloning{vm.NewCloner(w.rt, clone.rt), clone, map[*Problem]*Problem{}, map[*packed.Classes]*packed.Classes{}}
	w.cloning = c
	w.pac.CloneInto(clone.pac, c.Cloner)
	defer func() {
		w.cloning = nil
		w.pac.EndCloning()
	}()
	clone.nesting = w.nesting
	fork = makeFork(c)
	c.Finish()
	return c, fork
}

// clone is the problem's copy in the fork that is being made.
func (p *Problem) clone() *Problem {
	c := p.world.cloning
	clone := c.problems[p]
	if clone != nil {
		return clone
	}
	if c.classes[p.classes] == nil {
		p.classes.ExpectRivals(p.world.rt) // A clone records no states.
		c.classes[p.classes] = p.classes.Clone(c.Cloner)
	}
	clone = p.copy()
	clone.world, clone.classes = c.world, c.classes[p.classes]
	c.problems[p] = clone
	for h := range hookCount {
		clone.hooks[h] = c.callback(p.hooks[h])
	}
	return clone
}

func (c *cloning) callback(original callback) callback {
	original.function = c.Clone(original.function)
	original.second = c.Table(original.second)
	return original
}
