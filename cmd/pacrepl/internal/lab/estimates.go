package lab

import (
	"context"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// EstimateObserver sees every estimate that a heuristic gives. A heuristic that is observed runs on one thread.
type EstimateObserver func(state luabind.Value, estimate float64)

// scriptHeuristic is any heuristic of a script but the null one.
type scriptHeuristic interface {
	search.Heuristic[luabind.Value]
	search.Fallible
}

type observedHeuristic struct {
	inner   scriptHeuristic
	observe EstimateObserver
}

func (observe EstimateObserver) wrap(heuristic search.Heuristic[luabind.Value]) search.Heuristic[luabind.Value] {
	inner, isScripts := heuristic.(scriptHeuristic)
	if observe == nil || !isScripts {
		return heuristic
	}
	return &observedHeuristic{inner, observe}
}

func (h *observedHeuristic) String() string                         { return heuristicName(h.inner) }
func (h *observedHeuristic) Begin(ctx context.Context) (end func()) { return h.inner.Begin(ctx) }
func (h *observedHeuristic) Err() error                             { return h.inner.Err() }

func (h *observedHeuristic) Estimate(state luabind.Value) float64 {
	estimate := h.inner.Estimate(state)
	if h.inner.Err() == nil {
		h.observe(state, estimate)
	}
	return estimate
}

func (h *observedHeuristic) Renew(starts []luabind.Value) search.Heuristic[luabind.Value] {
	renewable, canRenew := h.inner.(search.Renewable[luabind.Value])
	if !canRenew {
		return h
	}
	return h.observe.wrap(renewable.Renew(starts))
}
