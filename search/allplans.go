package search

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// allPlans runs A* on through every state whose f equals the optimum, keeping
// each edge that ties for the best route to its target.
type allPlans[S comparable, A any] struct {
	*bestFirst[S, A]
	edges []planEdge
	goals []uint32
	cost  float64
}

type planEdge struct {
	from, to uint32
	edge     int
	cost     float64
}

func newAllPlans[S comparable, A any](s *Search[S, A]) *allPlans[S, A] {
	a := &allPlans[S, A]{bestFirst: newBestFirst(s), cost: math.Inf(1)}
	a.onEdge = func(from, to uint32, edge int, cost float64) {
		if e := (planEdge{from, to, edge, cost}); a.isTight(e) {
			a.edges = append(a.edges, e)
		}
	}
	return a
}

func (a *allPlans[S, A]) isTight(e planEdge) bool {
	return e.from != e.to && !below(a.nodes.at(e.to).g, a.nodes.at(e.from).g+e.cost)
}

func (a *allPlans[S, A]) advance() {
	s := a.search
	id := a.peek()
	if id == none || below(a.cost, a.nodes.at(id).g+a.nodes.at(id).h) {
		if a.goals != nil {
			a.collect()
		}
		s.finish()
		return
	}
	view := a.turnTo(id)
	if !s.isGoal(view.State) {
		a.expandBest(id, view)
		return
	}
	if a.goals == nil && s.adopt(a.route(id), s.optimality()) {
		a.cost = s.result.Cost
	}
	a.nodes.at(id).setMark(closed)
	a.goals = append(a.goals, id)
}

func (a *allPlans[S, A]) collect() {
	edges := slices.DeleteFunc(a.edges, func(e planEdge) bool { return !a.isTight(e) })
	slices.SortFunc(edges, func(x, y planEdge) int { return cmp.Or(cmp.Compare(x.from, y.from), x.edge-y.edge) })
	into := map[uint32][]planEdge{}
	for _, e := range slices.Compact(edges) { // A reopened state gave its edges twice.
		into[e.to] = append(into[e.to], e)
	}
	a.search.retireAnswer()
	result := &a.search.result
	result.OnBestPlans = a.statesBefore(into)
	listedAll := a.list(into)
	switch {
	case a.search.halted:
	case listedAll:
		result.PlanCount = big.NewInt(int64(len(result.Plans)))
	default:
		result.PlanCount = a.count(into)
	}
}

// statesBefore are the goals and the states that lead to them, in the order first reached.
func (a *allPlans[S, A]) statesBefore(into map[uint32][]planEdge) []S {
	isOnPlan := make([]bool, a.nodes.length)
	for reached := slices.Clone(a.goals); len(reached) > 0; reached = reached[1:] {
		if isOnPlan[reached[0]] {
			continue
		}
		isOnPlan[reached[0]] = true
		for _, e := range into[reached[0]] {
			reached = append(reached, e.from)
		}
	}
	var states []S
	for id := range a.nodes.length {
		if isOnPlan[id] {
			states = append(states, a.states.at(id))
		}
	}
	return states
}

// list walks back from each goal along every simple path, and reports whether
// the plans all fitted in the list.
func (a *allPlans[S, A]) list(into map[uint32][]planEdge) bool {
	type level struct {
		id    uint32
		tried int
	}
	s := a.search
	onPath := map[uint32]bool{}
	for _, goal := range a.goals {
		for stack := []level{{id: goal}}; len(stack) > 0 && s.proceedOften(); {
			top := &stack[len(stack)-1]
			if !onPath[top.id] && a.nodes.at(top.id).parent == none {
				if len(s.result.Plans) == s.options.AllPlans {
					return false
				}
				route, edge := make([]waypoint[S], 0, len(stack)), 0
				for i, level := range slices.Backward(stack) {
					if i < len(stack)-1 {
						edge = into[level.id][level.tried-1].edge
					}
					route = append(route, waypoint[S]{a.states.at(level.id), edge})
				}
				if plan := s.replay(route); !s.halted {
					s.result.Plans = append(s.result.Plans, plan)
				}
			}
			onPath[top.id] = true
			if top.tried == len(into[top.id]) {
				delete(onPath, top.id)
				stack = stack[:len(stack)-1]
				continue
			}
			from := into[top.id][top.tried].from
			top.tried++
			if !onPath[from] {
				stack = append(stack, level{id: from})
			}
		}
	}
	return true
}

// count adds up the routes from each state to the goals, in topological order.
// It returns nil if a zero-cost cycle leaves no such order.
func (a *allPlans[S, A]) count(into map[uint32][]planEdge) *big.Int {
	waitingOn := map[uint32]int{}
	for reached := slices.Clone(a.goals); len(reached) > 0; reached = reached[1:] {
		for _, e := range into[reached[0]] {
			if waitingOn[e.from]++; waitingOn[e.from] == 1 {
				reached = append(reached, e.from)
			}
		}
	}
	routes, total := map[uint32]*big.Int{}, new(big.Int)
	for _, goal := range a.goals {
		routes[goal] = big.NewInt(1)
	}
	for ready := slices.Clone(a.goals); len(ready) > 0 && a.search.proceedOften(); ready = ready[1:] {
		id := ready[0]
		if a.nodes.at(id).parent == none {
			total.Add(total, routes[id])
		}
		for _, e := range into[id] {
			sum := cmp.Or(routes[e.from], new(big.Int))
			routes[e.from] = sum.Add(sum, routes[id])
			if waitingOn[e.from]--; waitingOn[e.from] == 0 {
				delete(waitingOn, e.from)
				ready = append(ready, e.from)
			}
		}
		delete(routes, id)
	}
	if len(waitingOn) > 0 {
		return nil
	}
	return total
}
