package suggest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
)

// preference is which values of a place are never worse.
type preference int

const (
	anyValue preference = iota
	more
	less
)

// resource is a place that need not be equal for one state to drop another.
type resource struct {
	at      *place
	prefers preference
	// isClock says that it rises by the cost of each step.
	isClock bool
}

func (f *finder) suggestDominance(ctx context.Context) {
	f.judgeRules(ctx, func(suspects map[string]bool) (rule, []*place) {
		f.resources = f.findResources(ctx, suspects)
		if f.resources == nil {
			return rule{}, nil
		}
		return dominanceRule(f.sample.root, f.resources), mapped(f.resources, func(r resource) *place { return r.at })
	}, "Dominance: every field matters, and of no number is more or less always as good.")
}

// findResources adds one resource at a time, since some hold only beside others. A few hold only as a pair.
func (f *finder) findResources(ctx context.Context, suspects map[string]bool) (found []resource) {
	const mostForPairs = 16
	root := f.surveySample()
	var candidates []resource
	for _, p := range root.all() {
		if p.varies() && !suspects[p.String()] {
			candidates = append(candidates, f.resourcesAt(ctx, p)...)
		}
	}
	try := func(added ...resource) bool {
		all := slices.Clone(found)
		for _, r := range added {
			overlaps := func(old resource) bool { return r.at.isWithin(old.at) || old.at.isWithin(r.at) }
			if slices.ContainsFunc(all, overlaps) {
				return false
			}
			all = append(all, r)
		}
		together := dominanceRule(root, all)
		together.variations = together.variations[len(found):]
		holds := f.seemsToHold(ctx, together)
		if holds {
			found = all
		}
		return holds
	}
	for count := -1; count != len(found) && ctx.Err() == nil; {
		count = len(found)
		for _, r := range candidates {
			try(r)
		}
		for i := 0; i < len(candidates) && len(candidates) <= mostForPairs && count == len(found); i++ {
			for _, other := range candidates[:i] {
				try(other, candidates[i])
			}
		}
	}
	return found
}

func (f *finder) resourcesAt(ctx context.Context, p *place) (candidates []resource) {
	if p.parent != nil {
		candidates = append(candidates, resource{at: p, prefers: anyValue})
	}
	if p.is(packed.KindNumber) || p.is(packed.KindBool) {
		candidates = append(candidates, resource{at: p, prefers: more}, resource{p, less, f.isClock(ctx, p)})
	}
	return candidates
}

func (f *finder) isClock(ctx context.Context, p *place) bool {
	const tried = 200
	if !p.is(packed.KindNumber) || f.hasRewards {
		return false
	}
	defer f.bench.Begin(ctx)()
	states := f.sample.order()
	for _, state := range states[:min(len(states), tried)] {
		if f.bench.IsGoalState(state) {
			continue
		}
		before, _ := p.in(state).Number()
		for _, step := range f.stepsOf(state) {
			after, _ := p.in(step.State).Number()
			if !(tolerance.Rounding{}).Equal(before+step.Loss, after) {
				return false
			}
		}
	}
	return true
}

func dominanceRule(root *place, resources []resource) rule {
	r := rule{kind: Dominance}
	var amounts, better, idle []string
	for _, resource := range resources {
		r.variations = append(r.variations, resource.at.vary)
		if resource.isClock {
			r.clock = resource.at
		}
		if resource.prefers == anyValue {
			idle = append(idle, resource.at.String())
		} else {
			amounts = append(amounts, resource.amount())
			better = append(better, resource.phrase())
		}
	}
	statements, key := keyOf(root, mapped(resources, func(r resource) edit { return edit{at: r.at} }))
	returned := wrapped("return " + strings.Join(slices.Insert(amounts, 0, key), ", "))
	r.lua = function("getDominance(state)", append(statements, returned)...)
	var sentences []string
	if better != nil {
		sentences = append(sentences, capitalized(inWords(better))+agreeing(better, " is", " are")+" never worse.")
	}
	if idle != nil {
		sentences = append(sentences, "It does not matter what "+inWords(idle)+agreeing(idle, " is.", " are."))
	}
	r.sentence = strings.Join(sentences, " ")
	return r
}

func agreeing(subjects []string, singular, plural string) string {
	if len(subjects) == 1 {
		return singular
	}
	return plural
}

// wrapped breaks a long list at its commas.
func wrapped(line string) string {
	const width = 100
	at := strings.LastIndex(line[:min(len(line), width)], ", ")
	if len(line) <= width || at < 0 {
		return line
	}
	return line[:at] + ",\n  " + wrapped(line[at+2:])
}

// amount is Lua for a number of which more is better.
func (r resource) amount() string {
	field := r.at.of("state")
	switch {
	case r.at.kind == packed.KindBool && r.prefers == more:
		return field + " and 1 or 0"
	case r.at.kind == packed.KindBool:
		return field + " and 0 or 1"
	case r.at.isOptional:
		field = "(" + field + " or 0)"
	}
	if r.prefers == less {
		return "-" + field
	}
	return field
}

func (r resource) phrase() string {
	switch {
	case r.at.kind == packed.KindBool:
		return fmt.Sprintf("a %[2]t %[1]s", r.at, r.prefers == more)
	case r.prefers == more:
		return "more " + r.at.String()
	}
	return "less " + r.at.String()
}
