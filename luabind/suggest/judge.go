package suggest

import (
	"context"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search"
)

// idea is a change to the search, ready to be judged.
type idea struct {
	kind     Kind
	sentence string
	// choices are the search with the change, and lua is the change alone.
	choices choices
	lua     string
	// attack is the serious attempt to refute it. It counts the states that it tried.
	attack func(context.Context) (tried int, holds bool)
	// isMending says that it stands in for something wrong, and so need not save time.
	isMending bool
	// isForThisInstance says that it holds numbers of this instance, so that others are no test of it.
	isForThisInstance bool
}

// ruling is what became of an idea, as the end of a sentence.
type ruling string

const (
	accepted     ruling = "it was suggested"
	savedNothing ruling = "it saved no time"
	unfinished   ruling = "even with it the search did not end in time"
	refuted      ruling = "it was refuted"
	outOfTime    ruling = "there was no time to test it"
)

// judge adds an idea to the suggestions if it earns that. If the checker refutes it, it returns the violations.
func (f *finder) judge(ctx context.Context, i idea) (ruling, []violation) {
	after, isBetter := f.race(ctx, i)
	if after.States != nil {
		f.learnFrom(ctx, after)
	}
	switch {
	case ctx.Err() != nil:
		return outOfTime, nil
	case after.Effort.IsFinished && !f.hasSameAnswer(after):
		return refuted, nil
	case !isBetter && !f.best.Effort.IsFinished:
		return unfinished, nil
	case !isBetter:
		return savedNothing, nil
	}
	s := Suggestion{Kind: i.kind, Sentence: i.sentence, Lua: i.lua, Before: f.best.Effort, After: after.Effort}
	verdict, violations := f.weigh(ctx, i, &s)
	if verdict != accepted {
		return verdict, violations
	}
	f.chosen, f.best = i.choices, after
	// A heuristic builds on the one before it, and so takes its place.
	earlier := slices.IndexFunc(f.report.Suggestions, func(old Suggestion) bool { return old.Kind == Heuristic })
	if i.kind == Heuristic && earlier == len(f.report.Suggestions)-1 && earlier >= 0 {
		s.Before = f.report.Suggestions[earlier].Before
		s.Sentence = f.report.Suggestions[earlier].Sentence + " " + s.Sentence
		f.report.Suggestions = f.report.Suggestions[:earlier]
	}
	f.report.Suggestions = append(f.report.Suggestions, s)
	return accepted, nil
}

// race times an idea, and reports whether its search is clearly smaller and quicker than the best so far.
func (f *finder) race(ctx context.Context, i idea) (after race, isBetter bool) {
	const mostTime, mostNodes, share, slack = 0.85, 0.95, 0.5, 50 * time.Millisecond
	before := f.best.Effort
	limit, maxNodes := timeLeft(ctx, share), int64(0)
	if !i.isMending {
		maxNodes = max(before.Expanded, 1)
	}
	if !i.isMending && !f.ignoresTime {
		limit = min(limit, before.Elapsed+slack)
	}
	after, _ = f.run(ctx, i.choices, string(i.kind), limit, maxNodes) // One that fails is not finished.
	isSmaller := float64(after.Expanded) <= mostNodes*float64(before.Expanded)
	isQuicker := f.ignoresTime || after.Effort.Elapsed.Seconds() <= mostTime*before.Elapsed.Seconds()
	return after, after.Effort.IsFinished && (i.isMending || (isSmaller && isQuicker))
}

// hasSameAnswer reports whether a finished search keeps the guarantee, and the cost if that was the best.
func (f *finder) hasSameAnswer(after race) bool {
	switch {
	case after.Status != search.Solved:
		return false
	case !isExact(f.given.algorithm):
		return after.Guarantee == f.given.algorithm.Guarantee()
	case !f.best.Effort.IsFinished:
		return isOptimal(after.Guarantee)
	}
	rounding := tolerance.Rounding{Steps: len(after.Actions) + len(f.best.Actions)}
	return isOptimal(after.Guarantee) && rounding.Equal(after.Cost, f.best.Cost)
}

// weigh fills in the evidence for an idea: a proof if the space allows one, and else the attacks that it survived.
func (f *finder) weigh(ctx context.Context, i idea, s *Suggestion) (ruling, []violation) {
	s.Evidence = Proved
	if i.attack == nil {
		return accepted, nil // An algorithm's guarantee holds for every problem.
	}
	lua, heuristic := i.choices.lua(), nullHeuristic
	if i.kind == Heuristic {
		lua, heuristic = i.lua, i.choices.heuristic.shortName()
	}
	if f.canProve() {
		verdict := f.check(ctx, lua, heuristic)
		switch {
		case verdict == nil:
			return outOfTime, nil
		case len(verdict.Violations) > 0:
			return refuted, verdict.Violations
		}
		s.States = verdict.States
		return accepted, nil
	}
	s.Evidence = Sampled
	var holds bool
	s.States, holds = i.attack(ctx)
	holds = holds && f.passesPartOfCheck(ctx, lua, heuristic)
	if holds && !i.isForThisInstance {
		s.Instances, holds = f.fuzz(ctx, lua, heuristic)
	}
	switch {
	case ctx.Err() != nil:
		return outOfTime, nil
	case !holds:
		return refuted, nil
	}
	return accepted, nil
}

// judgeRules judges the rule that discover finds. After a refutation it asks again: the sample then has the
// counterexample, and suspects has the places in which the checker's two states differ.
func (f *finder) judgeRules(
	ctx context.Context, discover func(suspects map[string]bool) (rule, []*place), none string,
) {
	const mostRounds = 5
	suspects := map[string]bool{}
	var last rule
	var verdict ruling
	for range mostRounds {
		r, places := discover(suspects)
		if r.lua == "" || r.lua == last.lua {
			break
		}
		var violations []violation
		last = r
		verdict, violations = f.judge(ctx, f.ideaOf(r))
		if verdict != refuted {
			break
		}
		// An attack that finds a counterexample teaches more than a list of suspects does.
		_, holds := f.survives(ctx, r)
		if !holds || violations == nil {
			continue
		}
		differs := func(p *place) bool { return p.in(violations[0].State) != p.in(violations[0].Other) }
		differing := slices.DeleteFunc(slices.Clone(places), func(p *place) bool { return !differs(p) })
		if len(differing) > 0 {
			suspects[differing[len(differing)-1].String()] = true
		}
	}
	switch {
	case last.lua == "":
		f.noteTried(none)
	case verdict != accepted:
		f.noteRuling(last.sentence, verdict)
	}
}

func (f *finder) noteRuling(sentence string, verdict ruling) {
	f.noteTried(`"` + sentence + `" But ` + string(verdict) + ".")
}

func (f *finder) ideaOf(r rule) idea {
	i := idea{kind: r.kind, sentence: r.sentence, choices: f.chosen}
	i.lua = paragraphs(r.lua, f.chosen.settings(defaults{}))
	i.attack = func(ctx context.Context) (int, bool) { return f.survives(ctx, r) }
	if r.kind == Symmetry {
		i.choices.key = r.lua
	} else {
		i.choices.dominance = r.lua
	}
	return i
}

// suggestOptions tries what needs no Lua but a default.
func (f *finder) suggestOptions(ctx context.Context) {
	if !isExact(f.chosen.algorithm) {
		return
	}
	var vain []string
	try := func(name, sentence string, c choices, changed defaults) {
		verdict, _ := f.judge(ctx, idea{kind: Option, sentence: sentence, choices: c, lua: c.settings(changed)})
		if verdict == savedNothing || verdict == unfinished {
			vain = append(vain, name)
		} else if verdict != accepted {
			f.noteRuling(sentence, verdict)
		}
	}
	if f.chosen.heuristic.name != "" {
		deep := f.chosen
		deep.defaults.ties = string(search.Deep)
		const sentence = "Among equals, take the state with the lowest estimate."
		try("--ties deep", sentence, deep, defaults{ties: deep.defaults.ties})
	}
	for _, algorithm := range search.Algorithms() {
		other := f.chosen
		other.algorithm, other.switchesAlgorithm = algorithm, true
		_, err := f.bench.SearchOptions(string(algorithm), "")
		// It rests on the script's goals and predecessors, which only an equal cost can vouch for.
		isTwoSided := algorithm == search.Bidirectional && f.best.Effort.IsFinished
		losesHeuristic := !algorithm.UsesHeuristic() && !isTwoSided
		gainsNone := algorithm.UsesHeuristic() && f.chosen.heuristic.name == ""
		if err == nil && isExact(algorithm) && algorithm != f.chosen.algorithm && !losesHeuristic && !gainsNone {
			try(string(algorithm), "Use "+string(algorithm)+", which has the same guarantee.", other, defaults{})
		}
	}
	if vain != nil {
		f.noteTried("Options that saved nothing: " + inWords(vain) + ".")
	}
}
