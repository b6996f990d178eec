package luabind

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

const (
	nullHeuristic   = "null"
	heuristicSuffix = "Heuristic"
)

// Heuristics lists the short names of the script's heuristics, in the order
// defined. "null", which always exists, is not among them.
func (p *Problem) Heuristics() (names []string) {
	if p.submission != nil {
		return p.submission.problem.Heuristics()
	}
	rt := p.world.rt
	for key, value := range rt.Globals.All {
		name, _ := key.Text()
		short, found := strings.CutSuffix(name, heuristicSuffix)
		if (found || name == "heuristic") && short != "" && short != nullHeuristic && value.Type() == vm.TypeFunction {
			names = append(names, short)
		}
	}
	return names
}

// heuristic is one of a script's heuristics, with a heuristicInfo of its own.
type heuristic struct {
	shortName string
	problem   *Problem
	callback
}

// Heuristic finds a heuristic by its short or full name, or the script's
// default if name is empty. For "null" it returns nil; any other prints as its
// short name, has a heuristicInfo of its own, and is [search.Renewable]. It is
// also a [search.Fallible] that estimates NaN once it has failed.
func (p *Problem) Heuristic(name string) (search.Heuristic[Value], error) {
	if p.submission != nil {
		return p.submission.heuristic(name), nil
	}
	h, err := p.findHeuristic(name)
	if h == nil {
		return nil, err
	}
	return h, nil
}

func (p *Problem) findHeuristic(name string) (*heuristic, error) {
	if s := p.submission; s != nil {
		if s.loadErr != nil {
			return nil, s.loadErr
		}
		return s.problem.findHeuristic(name)
	}
	names := p.Heuristics()
	if name == "" {
		name = p.world.setting("heuristic")
	}
	switch {
	case name != "":
	case slices.Contains(names, "heuristic"):
		name = "heuristic"
	case len(names) == 1:
		name = names[0]
	default:
		name = nullHeuristic
	}
	short := strings.TrimSuffix(name, heuristicSuffix)
	if short == nullHeuristic {
		return nil, nil
	}
	if !slices.Contains(names, short) {
		advice := "choose from " + strings.Join(append(names, nullHeuristic), ", ")
		if p.world.global(short).Type() == vm.TypeFunction {
			advice += ", or name that function " + short + heuristicSuffix
		}
		return nil, badOptions("unknown heuristic %q; %s", name, advice)
	}
	if name = short; short != "heuristic" {
		name += heuristicSuffix
	}
	h := p.bindHeuristic(name, p.world.global(name))
	h.shortName = short
	return h, nil
}

func (p *Problem) bindHeuristic(name string, function vm.Value) *heuristic {
	argument := p.table()
	p.world.heuristicArguments = vm.AppendWeak(p.world.heuristicArguments, argument)
	return &heuristic{problem: p.copy(), callback: callback{name: name, function: function, second: argument}}
}

func (w *world) visitHeuristicArguments(visit func(problem vm.Value)) {
	for _, pointer := range w.heuristicArguments {
		if argument := pointer.Value(); argument != nil {
			visit(argument.Value())
		}
	}
}

// Renew gives the same heuristic with an empty heuristicInfo. Its problem begins at the first of starts, if any.
func (h *heuristic) Renew(starts []Value) search.Heuristic[Value] { return h.renewed(starts) }

func (h *heuristic) renewed(starts []Value) *heuristic {
	p := h.problem
	if len(starts) > 0 {
		p = p.From(starts[0])
		p.searchStarts = slices.Clone(starts)
	}
	fresh := p.bindHeuristic(h.name, h.function)
	fresh.shortName = h.shortName
	return fresh
}

func (h *heuristic) String() string { return h.shortName }

// File is where the heuristic is defined.
func (h *heuristic) File() string {
	if chunk := h.function.Definition().Chunk; chunk != nil {
		return chunk.Name
	}
	return ""
}

func (h *heuristic) Estimate(state Value) (estimate float64) {
	p := h.problem
	outer := p.world.estimating
	p.world.estimating = p
	p.call(&h.callback, state, func(result vm.Value) { estimate = p.amount(&h.callback, p.world.rt.First(result), "its estimate") })
	p.world.estimating = outer
	if p.err != nil {
		return math.NaN() // So that a search fails even if Go code in between hides Err.
	}
	return estimate
}

func (h *heuristic) Begin(ctx context.Context) (end func()) { return h.problem.Begin(ctx) }

func (h *heuristic) Err() error { return h.problem.err }

// HeuristicFor lets a problem written in Go use one of a script's heuristics,
// which gets each state as [ValueOf] converts it. The script needs no callbacks.
func HeuristicFor[S comparable](script *Problem, name string) (search.Heuristic[S], error) {
	h, err := script.findHeuristic(name)
	if h == nil {
		return nil, err
	}
	return converting[S]{h}, nil
}

type converting[S comparable] struct{ *heuristic }

func (c converting[S]) Renew(starts []S) search.Heuristic[S] {
	if len(starts) == 0 {
		return converting[S]{c.renewed(nil)}
	}
	start, _ := ValueOf(starts[0]) // Estimate reports the error.
	return converting[S]{c.renewed([]Value{start})}
}

func (c converting[S]) Estimate(state S) float64 {
	value, err := ValueOf(state)
	c.problem.err = cmp.Or(c.problem.err, err)
	return c.heuristic.Estimate(value)
}
