package search

import (
	"iter"
	"reflect"
	"slices"
	"sort"
)

// bestPlans is Yen's algorithm, with Lawler's partition. Each plan that is listed splits those that remain by where
// they first leave it, and A* finds the best of each part.
type bestPlans[S comparable, A any] struct {
	search *Search[S, A]
	starts []S
	// candidates are the best of each part, cheapest first, and no more than could still be listed.
	candidates []candidate[S]

	// listed is the latest plan, and places has the index of each of its states.
	listed candidate[S]
	places map[S]int
	// part is being searched by detour.
	part   part
	detour *bestFirst[S, A]
}

// part is the plans that share their first states with another, and then take none of the banned edges.
// If they share no state, the edges are indexes of starts.
type part struct {
	shared int
	banned []int
}

type candidate[S comparable] struct {
	part
	route []waypoint[S]
	// totals are the g of each state of the route.
	totals []float64
}

func (c candidate[S]) cost() float64 { return c.totals[len(c.totals)-1] }

func (b *bestPlans[S, A]) start(starts []S) {
	seen := map[S]bool{}
	for _, state := range starts {
		if !seen[state] {
			b.starts = append(b.starts, state)
		}
		seen[state] = true
	}
	b.open(part{})
}

func (b *bestPlans[S, A]) open(p part) {
	b.part = p
	b.detour = newBestFirst(b.search)
	if p.shared > 0 {
		fork := b.listed.route[p.shared-1]
		b.detour.offer(fork.state, b.listed.totals[p.shared-1], none, fork.edge)
		return
	}
	for i, state := range b.starts {
		if !slices.Contains(p.banned, i) {
			b.detour.offer(state, 0, none, i)
		}
	}
}

func (b *bestPlans[S, A]) room() int { return b.search.options.Best - len(b.search.result.Plans) }

func (b *bestPlans[S, A]) advance() {
	id := b.detour.peek()
	if id == none {
		b.nextPart()
		return
	}
	view := b.detour.view(id)
	switch {
	case len(b.candidates) == b.room() && !below(view.G+view.H, b.candidates[b.room()-1].cost()):
		b.nextPart()
	case b.search.isGoal(view.State):
		b.propose(id)
		b.nextPart()
	default:
		b.expand(id, view)
	}
}

func (b *bestPlans[S, A]) expand(id uint32, view Node[S]) {
	steps := b.detour.close(id, view)
	isFork := b.part.shared > 0 && id == 0
	for edge, step := range steps {
		place, isListed := b.places[step.State]
		if isInfinite(step.Cost) || (isListed && place < b.part.shared) || (isFork && b.isBanned(steps, step)) {
			continue
		}
		b.detour.offer(step.State, view.G+step.Cost, id, edge)
	}
}

// isBanned goes by what a plan shows, in which like actions into one state are the same step.
func (b *bestPlans[S, A]) isBanned(steps []Successor[S, A], step Successor[S, A]) bool {
	return slices.ContainsFunc(b.part.banned, func(edge int) bool {
		return edge < len(steps) && steps[edge].State == step.State && reflect.DeepEqual(steps[edge].Action, step.Action)
	})
}

func (b *bestPlans[S, A]) propose(goal uint32) {
	before := max(b.part.shared-1, 0)
	c := candidate[S]{b.part, slices.Clone(b.listed.route[:before]), slices.Clone(b.listed.totals[:before])}
	for _, point := range b.detour.route(goal) {
		c.route = append(c.route, point)
		c.totals = append(c.totals, b.detour.nodes.at(b.detour.states.find(point.state)).g)
	}
	place := sort.Search(len(b.candidates), func(i int) bool { return b.candidates[i].cost() > c.cost() })
	b.candidates = slices.Insert(b.candidates, place, c)
	b.candidates = b.candidates[:min(len(b.candidates), b.room())]
}

func (b *bestPlans[S, A]) nextPart() {
	shared := b.part.shared + 1
	switch {
	case shared < len(b.listed.route):
		b.open(part{shared, []int{b.listed.route[shared].edge}})
	case len(b.candidates) == 0:
		b.search.finish()
	default:
		b.listBest()
	}
}

func (b *bestPlans[S, A]) listBest() {
	s := b.search
	b.listed = b.candidates[0]
	b.candidates = b.candidates[1:]
	plan := s.replay(b.listed.route)
	if s.halted {
		return
	}
	if s.result.Plans == nil {
		s.result.Plan = plan
		s.result.Guarantee = s.optimality()
		s.options.Observer = Observer[S, A]{Progress: s.options.Observer.Progress}
	}
	s.result.Plans = append(s.result.Plans, plan)
	if b.room() == 0 {
		s.finish()
		return
	}
	b.places = map[S]int{}
	for i, point := range b.listed.route {
		b.places[point.state] = i
	}
	shared := b.listed.shared
	b.open(part{shared, append(slices.Clone(b.listed.banned), b.listed.route[shared].edge)})
}

func (b *bestPlans[S, A]) frontier() iter.Seq[Node[S]] {
	if b.detour == nil {
		return slices.Values([]Node[S]{})
	}
	return b.detour.frontier()
}
