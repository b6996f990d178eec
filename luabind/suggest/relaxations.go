package suggest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
)

// relaxation is a simpler problem, whose exact costs may be a heuristic.
type relaxation struct {
	edits []edit
	// phrase ends the sentence "Solve the problem in which".
	phrase string
	// share is that of the best search's expansions which it would have saved.
	share float64
	// heuristic is the larger of it and the chosen one.
	heuristic estimate
}

// suggestRelaxation sifts relaxations by what they would have saved, and times the best few.
func (f *finder) suggestRelaxation(ctx context.Context) {
	const siftingShare, leastShare, mostTimed = 0.4, 0.2, 3
	root := f.surveySample()
	all := slices.Concat(f.holdingResources(), f.holdingAtGoal(root), leavingOut(root))
	sifting, cancel := budget.WithTimeLimit(ctx, timeLeft(ctx, siftingShare))
	defer cancel()
	var promising []relaxation
	sifted := 0
	for ; sifted < len(all) && sifting.Err() == nil; sifted++ {
		r := all[sifted]
		r.heuristic = f.atLeast(f.newEstimate("relaxed(state)", f.relaxedLua(r)))
		r.share = f.shareSaved(sifting, r.heuristic)
		if r.share >= leastShare {
			promising = append(promising, r)
		}
	}
	slices.SortStableFunc(promising, func(a, b relaxation) int { return cmp.Compare(b.share, a.share) })
	for _, r := range promising[:min(len(promising), mostTimed)] {
		i := f.ideaOfHeuristic(r.heuristic, "Estimate by solving the simpler problem in which "+r.phrase+".")
		i.isForThisInstance = true
		if f.judgeHeuristic(ctx, i) == accepted {
			return
		}
	}
	switch {
	case all == nil && f.best.States == nil:
		f.noteTried("No relaxed problems, since most are made from a goal, and none was reached.")
	case all == nil:
		f.noteTried("Relaxed problems: a state has no parts that could be held or left out.")
	case promising == nil:
		f.noteTried("Relaxed problems: of " + words.Count(sifted) + " tried, none gave a sound and better heuristic.")
	}
}

// relaxedLua lets the build take a part of the expansions that it is meant to save.
func (f *finder) relaxedLua(r relaxation) string {
	const part, fewest = 3, 100
	maxNodes := int64(fewest)
	for step := 0; 2*maxNodes <= f.best.Effort.Expanded/part; step++ {
		maxNodes = []int64{maxNodes * 2, maxNodes * 5 / 2, maxNodes * 2}[step%3] // 100, 200, 500, 1000 and so on.
	}
	simplify := function("(state)", append(onCopy("simpler", r.edits), "return simpler")...)
	simplify = strings.ReplaceAll(strings.Replace(simplify, "function (", "function(", 1), "\n", "\n  ")
	relaxed := fmt.Sprintf("local relaxed = pac.relaxed {\n  simplify = %s,\n  maxNodes = %d,\n}", simplify, maxNodes)
	return paragraphs(helpersOf(r.edits), relaxed)
}

// shareSaved counts the sampled expansions that a heuristic would lift past the highest f. It is 0 for a wrong one.
func (f *finder) shareSaved(ctx context.Context, e estimate) float64 {
	const mostNodes, attacked = 500, 200
	heuristic, done, err := f.benchHeuristic(ctx, e)
	if err != nil {
		return 0
	}
	defer done()
	f.progress("building a relaxed problem", 0)
	states := f.sample.order()
	p := f.profileOn(heuristic, states[:min(len(states), attacked)], timeLeft(ctx, 1))
	if !p.isConsistent() || p.overestimates {
		return 0
	}
	highest, saved := f.best.Cost, 0
	nodes := f.best.expanded
	for _, node := range nodes {
		highest = max(highest, node.G+node.H)
	}
	tried := min(len(nodes), mostNodes)
	for i := range tried {
		node := nodes[i*len(nodes)/tried]
		h := heuristic(node.State)
		if h > node.H && node.G+h >= highest {
			saved++
		}
	}
	return float64(saved) / float64(max(tried, 1))
}

func holding(p *place, v value) edit {
	return edit{at: p, change: func(string) string { return v.String() }}
}

// holdingResources holds each resource at its best, and then all but each, and then all.
func (f *finder) holdingResources() (all []relaxation) {
	var edits []edit
	for _, r := range f.resources {
		best := r.at.values[0]
		switch {
		case r.isClock || r.at.parent == nil:
			continue
		case r.prefers == anyValue:
		case r.at.kind == packed.KindBool:
			best = valueOf(r.prefers == more)
		case r.prefers == more:
			best = valueOf(r.at.most)
		default:
			best = valueOf(r.at.least)
		}
		edits = append(edits, holding(r.at, best))
	}
	if edits == nil {
		return nil
	}
	subsets := [][]edit{edits}
	for i := 0; i < len(edits) && len(edits) > 1; i++ {
		subsets = append(subsets, slices.Delete(slices.Clone(edits), i, i+1))
	}
	for i := 0; i < len(edits) && len(edits) > 2; i++ {
		subsets = append(subsets, edits[i:i+1])
	}
	return mapped(subsets, func(held []edit) relaxation {
		names := placesOf(held)
		phrase := inWords(names) + agreeing(names, " stays at its best", " stay at their best")
		return relaxation{edits: held, phrase: phrase}
	})
}

func placesOf(edits []edit) []string {
	return mapped(edits, func(e edit) string { return e.at.String() })
}

// partsOf are ways to choose some of several things: a half, a third or two thirds, from either end.
func partsOf[T any](things []T) (parts [][]T) {
	sizes := slices.Compact([]int{len(things) / 3, len(things) / 2, 2 * len(things) / 3})
	for _, size := range slices.Backward(sizes) {
		if size > 0 {
			parts = append(parts, things[:size], things[len(things)-size:])
		}
	}
	return parts
}

// holdingAtGoal leaves out some fields or items of a table, by taking them to be as they are at a goal.
func (f *finder) holdingAtGoal(root *place) (all []relaxation) {
	const deepest = 1
	if f.best.States == nil {
		return nil
	}
	goal := f.best.States[len(f.best.States)-1]
	for _, p := range root.all() {
		varying := slices.DeleteFunc(slices.Clone(p.children), func(child *place) bool { return !child.varies() })
		if depthOf(p) > deepest || len(varying) < 2 {
			continue
		}
		parts := partsOf(varying)
		if p.longest == 0 {
			parts = slices.Collect(slices.Chunk(varying, 1)) // Fields have no order, so each is tried alone.
		}
		for _, part := range parts {
			edits := mapped(part, func(child *place) edit { return holding(child, child.in(goal)) })
			names := placesOf(edits)
			phrase := inWords(names) + agreeing(names, " is", " are") + " already as at the goal"
			all = append(all, relaxation{edits: edits, phrase: phrase})
		}
	}
	return all
}

const onlyHelper = `local function only(list, wanted)
  local kept = {}
  for _, item in ipairs(list) do
    if wanted[item] then kept[#kept + 1] = item end
  end
  return kept
end`

// leavingOut keeps only some members of a set, or some items of a list that grows or shrinks.
func leavingOut(root *place) (all []relaxation) {
	const mostMembers = 64
	for _, p := range root.all() {
		isSet := p.is(packed.KindSet)
		if p.isOptional || !p.varies() || (!isSet && (!p.is(packed.KindTable) || p.shortest == p.longest)) {
			continue
		}
		members := membersOf(p)
		isCompound := func(v value) bool { return kindOf(v) > packed.KindText }
		if len(members) > mostMembers || slices.ContainsFunc(members, isCompound) {
			continue
		}
		for _, part := range partsOf(mapped(members, value.String)) {
			e := edit{at: p, change: func(old string) string {
				return old + ":intersection(pac.set { " + strings.Join(part, ", ") + " })"
			}}
			if !isSet {
				e.helper = onlyHelper + "\nlocal wanted = { [" + strings.Join(part, "] = true, [") + "] = true }"
				e.change = func(old string) string { return "only(" + old + ", wanted)" }
			}
			all = append(all, relaxation{edits: []edit{e}, phrase: p.String() + " keeps only " + inWords(part)})
		}
	}
	return all
}

func membersOf(p *place) (members []value) {
	for _, v := range p.values {
		for member := range v.Items() {
			if !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	return members
}
