package search

import (
	"encoding/binary"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/digraph"
)

// severalPlans serves Options.AllPlans and Options.Best. It runs A* on past its first plan, and records the edges.
// A plan that is better than every waiting state lies wholly in that record, so the plans are read off it.
type severalPlans[S comparable, A any] struct {
	search *Search[S, A]
	kernel *graphSearch[S, A]
	edges  *edgeRecorder[S, A]
	starts []uint32
	goals  []uint32
	// first is A*'s own plan.
	first digraph.Route

	// The best few are listed again when the frontier's total reaches nextLoss, or the expansions nextExpanded.
	nextLoss     float64
	nextExpanded int64
	// replayed has the plans of earlier listings, by their routes.
	replayed map[string]Plan[S, A]
}

func newSeveralPlans[S comparable, A any](s *Search[S, A]) *severalPlans[S, A] {
	p := &severalPlans[S, A]{search: s, kernel: newGraphSearch(s, s.row, testAndExpand)}
	filter := tightSteps
	if s.options.Best > 0 {
		filter = distinctSteps
	}
	p.edges = recordEdges(p.kernel, filter)
	p.replayed = map[string]Plan[S, A]{}
	return p
}

func (p *severalPlans[S, A]) start(starts []S) {
	p.kernel.start(starts)
	for id := range p.kernel.nodes.Len() {
		p.starts = append(p.starts, id)
	}
}

func (p *severalPlans[S, A]) advance() {
	s, k := p.search, p.kernel
	id := k.peek()
	lowest := math.Inf(1)
	if id != none {
		lowest = k.nodes.At(id).g + k.nodes.At(id).h
	}
	s.prove(lowest)
	isListed := s.isPlanProved() && p.listIfDue(lowest)
	if isListed || id == none {
		k.noteCostCuts()
		s.finish()
		return
	}
	if s.halted || !k.visit(id) {
		return
	}
	p.goals = append(p.goals, id)
	if s.couldImprove(k.nodes.At(id).g) {
		s.adopt(k.route(id))
		p.first = p.routeTo(id)
	}
}

// listIfDue lists the plans if it is time to, given the lowest total that waits. It reports whether that is all.
func (p *severalPlans[S, A]) listIfDue(lowest float64) (isDone bool) {
	s := p.search
	if s.options.AllPlans > 0 {
		isDone = s.rounding.Below(s.planLoss(), lowest)
		if isDone {
			p.listAll()
		}
		return isDone
	}
	expanded := s.result.Expanded
	if s.rounding.Below(lowest, p.nextLoss) && expanded < p.nextExpanded {
		return false
	}
	p.nextExpanded = expanded + expanded/4 + 1
	if s.options.MaxNodes > expanded {
		p.nextExpanded = min(p.nextExpanded, s.options.MaxNodes)
	}
	s.options.Observer = Observer[S, A]{Progress: s.options.Observer.Progress}
	p.listBest(lowest)
	return len(s.result.Plans) == s.options.Best
}

func (p *severalPlans[S, A]) listBest(lowest float64) {
	s := p.search
	graph := p.edges.graph()
	isGoal := make([]bool, graph.Size())
	for _, id := range p.goals {
		isGoal[id] = true
	}
	toGoal := graph.DistancesTo(func(id uint32) bool { return isGoal[id] })
	if toGoal.Cycle != nil {
		s.fail(p.kernel.rewardCycle(toGoal.Cycle))
	}
	if s.halted {
		return
	}
	var plans []Plan[S, A]
	found := 0
	p.nextLoss = math.Inf(1)
	for route := range graph.BestRoutes(p.starts, toGoal, p.first) {
		if s.isTooDear(route.Loss()) {
			break
		}
		if !s.rounding.Below(lowest, route.Loss()) {
			plans = append(plans, p.replay(route))
		}
		found++
		if found == s.options.Best {
			p.nextLoss = route.Loss()
			break
		}
	}
	if !s.halted && plans != nil {
		s.result.Plan, s.result.Plans = plans[0], plans
	}
}

func (p *severalPlans[S, A]) listAll() {
	s, k := p.search, p.kernel
	goals := slices.DeleteFunc(p.goals, func(id uint32) bool { return s.rounding.Below(s.planLoss(), k.nodes.At(id).g) })
	goals = withoutRepeats(goals)
	tight := p.edges.graph().Filter(p.edges.isTight)
	isOnPlan := tight.Leading(goals)
	for id := range tight.Size() {
		if isOnPlan[id] {
			s.result.OnBestPlans = append(s.result.OnBestPlans, k.states.At(id))
		}
	}
	isStart := func(id uint32) bool { return int(id) < len(p.starts) && !s.rounding.Below(k.nodes.At(id).g, 0) }
	for route := range tight.RoutesTo(goals, isStart) {
		if len(s.result.Plans) == s.options.AllPlans {
			onPlans := tight.Filter(func(_ uint32, e digraph.Edge) bool { return isOnPlan[e.To] })
			s.result.PlanCount = sumOf(onPlans.CountRoutes(isStart), goals)
			return
		}
		plan := p.replay(route)
		if !s.halted {
			s.result.Plans = append(s.result.Plans, plan)
		}
	}
	if !s.halted {
		s.result.PlanCount = big.NewInt(int64(len(s.result.Plans)))
	}
}

func withoutRepeats(ids []uint32) []uint32 {
	seen := map[uint32]bool{}
	return slices.DeleteFunc(ids, func(id uint32) bool {
		isRepeat := seen[id]
		seen[id] = true
		return isRepeat
	})
}

// sumOf is nil if one of the counts is.
func sumOf(counts []*big.Int, ids []uint32) *big.Int {
	sum := new(big.Int)
	for _, id := range ids {
		if counts[id] == nil {
			return nil
		}
		sum.Add(sum, counts[id])
	}
	return sum
}

// routeTo finds the kernel's route to a node among the recorded edges. It is nil if one of them was not recorded.
func (p *severalPlans[S, A]) routeTo(id uint32) (route digraph.Route) {
	k := p.kernel
	for ; !p.search.halted && !k.isStart(id); id = k.nodes.At(id).parent {
		edges := slices.Collect(p.edges.Edges(k.nodes.At(id).parent))
		at := slices.IndexFunc(edges, func(e digraph.Edge) bool { return int(e.Place) == k.nodes.At(id).edge() })
		if at < 0 {
			return nil
		}
		route = append(route, edges[at])
	}
	route = append(route, digraph.Edge{To: id})
	slices.Reverse(route)
	return route
}

func (p *severalPlans[S, A]) replay(route digraph.Route) Plan[S, A] {
	name := binary.AppendUvarint(nil, uint64(route[0].To))
	waypoints := make([]waypoint[S], len(route))
	for i, e := range route {
		name = binary.AppendUvarint(name, uint64(e.Place))
		waypoints[i] = waypoint[S]{p.kernel.states.At(e.To), int(e.Place)}
	}
	plan, isKnown := p.replayed[string(name)]
	if !isKnown {
		plan = p.search.replay(waypoints)
		p.replayed[string(name)] = plan
	}
	return plan
}

func (p *severalPlans[S, A]) waiting() iter.Seq[Node[S]] { return p.kernel.waiting() }
