package search

import "github.com/pacrepl/pacrepl/search/internal/digraph"

// recordedProblem is an explored space as a problem of its own, whose states are ids. It calls no script.
type recordedProblem struct {
	graph *digraph.Graph
	// starts counts the starts, which have the first ids.
	starts uint32
	isGoal func(id uint32) bool
	rules  []*classification
	steps  []Successor[uint32, uint32]
}

func (p *recordedProblem) GetStartState() uint32 { return 0 }

func (p *recordedProblem) GetStartStates() (ids []uint32) {
	for id := range p.starts {
		ids = append(ids, id)
	}
	return ids
}

func (p *recordedProblem) IsGoalState(id uint32) bool { return p.isGoal(id) }

func (p *recordedProblem) GetSuccessors(id uint32) []Successor[uint32, uint32] {
	p.steps = p.steps[:0]
	for e := range p.graph.Edges(id) {
		p.steps = append(p.steps, Successor[uint32, uint32]{State: e.To, Action: e.Place, Cost: e.Loss})
	}
	return p.steps
}

func (p *recordedProblem) Traits() (traits Traits[uint32]) {
	for _, rule := range p.rules {
		if rule.kind == UnsoundKey {
			traits.Key = func(id uint32) uint32 { return rule.groups[id] }
		} else {
			traits.Dominance = func(id uint32) (uint32, []float64) { return rule.groups[id], rule.resources(id) }
		}
	}
	return traits
}
