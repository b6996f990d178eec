package search

import (
	"cmp"
	"slices"
)

// findUnsound tests the key and the dominance of a whole space: no state may beat one that is nearer to a goal.
func (sp *Space[S, A]) findUnsound() (examples []example) {
	p := newPruning(&sp.caller)
	if p.rules == nil {
		return nil
	}
	trueLoss := sp.toGoal.cost
	farthestFirst := make([]uint32, len(trueLoss))
	for id := range farthestFirst {
		farthestFirst[id] = uint32(id)
	}
	slices.SortStableFunc(farthestFirst, func(a, b uint32) int { return cmp.Compare(trueLoss[b], trueLoss[a]) })
	for _, r := range p.rules {
		found := 0
		for _, id := range farthestFirst {
			if found == examplesOfAKind || !sp.proceed() || !p.ask(r, sp.states.at(id)) {
				break
			}
			beater := r.farthestBeater()
			switch {
			case beater == nil:
				r.add(id, trueLoss[id])
			case below(trueLoss[id], beater.loss):
				examples = append(examples, example{kind: r.kind, at: beater.node, next: id})
				found++
			}
		}
	}
	return examples
}

// farthestBeater is the oldest label with no less than the state last asked about, or nil.
func (r *rule[S]) farthestBeater() (oldest *label) {
	for known := range r.ofKey {
		if hasNoLess(r.resourcesOf(known), r.asked) {
			oldest = known
		}
	}
	return oldest
}

// trueCost is +Inf for a state that reaches no goal, whatever the objective.
func (t *Traits[S]) trueCost(loss float64) float64 {
	if isInfinite(loss) {
		return loss
	}
	return t.loss(loss)
}
