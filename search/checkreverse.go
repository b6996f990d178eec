package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/digraph"
)

func falseGoal[S comparable](state S) error {
	return faultf(ErrNondeterministic, "%v is listed as a goal state, but fails the goal test", state)
}

func unlistedGoal[S comparable](state S) error {
	return faultf(ErrNondeterministic, "%v passes the goal test, but getGoalStates does not list it", state)
}

// findReverseFaults holds the goal list and the predecessors of a Reversible problem to the explored graph.
func (sp *Space[S, A]) findReverseFaults(ctx context.Context) []example {
	w := sp.work
	reversible, isReversible := w.problem.(Reversible[S, A])
	if !isReversible || w.traits.ForwardOnly || w.traits.Maximize || sp.options.SkipReverse || w.halted {
		return nil
	}
	return slices.Concat(sp.findWrongGoals(reversible.GetGoalStates()), sp.findWrongPredecessors(ctx))
}

func (sp *Space[S, A]) findWrongGoals(listed []S) []example {
	w := sp.work
	if !w.succeeded() {
		return nil
	}
	isListed := map[uint32]bool{}
	for _, goal := range listed {
		id := sp.kernel.states.Find(goal)
		isListed[id] = true
		if !w.isGoal(goal) && !w.halted {
			return []example{{kind: WrongGoals, at: id, err: falseGoal(goal)}}
		}
	}
	for id := range sp.size() {
		if sp.isGoal(id) && !isListed[id] {
			return []example{{kind: WrongGoals, at: id, err: unlistedGoal(sp.state(id))}}
		}
	}
	return nil
}

// findWrongPredecessors compares the cheapest step from each expanded state to another, as the two methods give it.
// A predecessor that was not expanded may well be a true one: it is a goal, or no explored route leads to it.
func (sp *Space[S, A]) findWrongPredecessors(ctx context.Context) []example {
	w, spent := sp.work, newBudget(ctx, 0.25)
	var listed []digraph.Edge
	for to, taken := range sp.edgesInto() {
		steps := w.steps(sp.state(uint32(to)), true)
		if !w.proceed() || (sp.cutBy != "" && spent() != "") {
			break
		}
		listed = listed[:0]
		for _, step := range steps {
			from := sp.kernel.states.Find(step.State)
			isExpanded := from != none && !sp.isGoal(from) && sp.kernel.nodes.At(from).mark() == closed
			if isExpanded && from != uint32(to) && !isNeverTaken(step.Cost) {
				listed = append(listed, digraph.Edge{To: from, Loss: step.Cost})
			}
		}
		err := sp.compareEdgesInto(uint32(to), cheapestOfEach(taken), cheapestOfEach(listed))
		if err != nil {
			return []example{{kind: WrongPredecessors, at: uint32(to), err: err}}
		}
	}
	return nil
}

// edgesInto lists the steps into each state from another, turned round.
func (sp *Space[S, A]) edgesInto() [][]digraph.Edge {
	graph, into := sp.edges.graph(), make([][]digraph.Edge, sp.size())
	for from := uint32(0); from < sp.size() && sp.work.proceedOften(); from++ {
		for e := range graph.Edges(from) {
			if e.To != from {
				into[e.To] = append(into[e.To], digraph.Edge{To: from, Loss: e.Loss})
			}
		}
	}
	return into
}

// cheapestOfEach leaves one edge to each state, in the order of their ids.
func cheapestOfEach(edges []digraph.Edge) []digraph.Edge {
	slices.SortFunc(edges, func(a, b digraph.Edge) int {
		return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Loss, b.Loss))
	})
	return slices.CompactFunc(edges, func(a, b digraph.Edge) bool { return a.To == b.To })
}

func (sp *Space[S, A]) compareEdgesInto(id uint32, taken, listed []digraph.Edge) error {
	for i := range max(len(taken), len(listed)) {
		switch {
		case i == len(listed) || (i < len(taken) && taken[i].To < listed[i].To):
			const format = "getPredecessors of %v leaves out %v, which has a step to it"
			return faultf(ErrNondeterministic, format, sp.state(id), sp.state(taken[i].To))
		case i == len(taken) || listed[i].To < taken[i].To:
			const format = "getPredecessors of %v lists %v, which has no step to it"
			return faultf(ErrNondeterministic, format, sp.state(id), sp.state(listed[i].To))
		case !sp.rounding().Equal(taken[i].Loss, listed[i].Loss):
			const format = "the step from %v to %v costs %v by getSuccessors, but %v by getPredecessors"
			from := sp.state(taken[i].To)
			return faultf(ErrNondeterministic, format, from, sp.state(id), taken[i].Loss, listed[i].Loss)
		}
	}
	return nil
}
