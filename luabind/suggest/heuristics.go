package suggest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/pacrepl/pacrepl/search"
)

const (
	// quickStates is how many are enough to sift heuristics, and attackShare the time for a serious attack on one.
	quickStates = 1000
	attackShare = 0.08
)

func (f *finder) canChangeHeuristic() bool { return isExact(f.chosen.algorithm) && !f.hasRewards }

func (f *finder) quickProfile(ctx context.Context, e estimate) profile {
	states := f.sample.order()
	return f.profileOf(ctx, e, states[:min(len(states), quickStates)], time.Second)
}

// judgeGiven tests what the script itself asserts, since every suggestion must keep its answer. If the heuristic
// overestimates, the search goes on without it, and mend is how to suggest a sound one in its place.
func (f *finder) judgeGiven(ctx context.Context) (mend func(context.Context), err error) {
	given := f.given.heuristic
	isWrong := given.name != "" && !f.hasRewards && f.quickProfile(ctx, given).overestimates
	traits := f.bench.Traits()
	assertsSomething := given.name != "" || traits.Key != nil || traits.Dominance != nil
	if f.canProve() && assertsSomething {
		verdict := f.check(ctx, "", given.shortName())
		if verdict != nil && hasViolation(verdict, search.UnsoundKey, search.UnsoundDominance) {
			return nil, errors.New("the script's own key or dominance rule is unsound; check shows where")
		}
		isWrong = isWrong || (verdict != nil && verdict.Admissible == search.Refuted)
	}
	if !isWrong || !isExact(f.given.algorithm) {
		return nil, f.timeAgain(ctx)
	}
	const share = 0.3
	f.report.Refuted = given.name
	f.chosen = f.chosen.withHeuristic(estimate{})
	f.best, err = f.run(ctx, f.chosen, "the search with no heuristic", timeLeft(ctx, share), 0)
	f.report.Start = f.best.Effort
	f.learnFrom(ctx, f.best)
	return func(ctx context.Context) { f.mend(ctx, given) }, err
}

// timeAgain repeats a short first search, which shared the machine with the exploring.
func (f *finder) timeAgain(ctx context.Context) error {
	const short, share = time.Second, 0.1
	if !f.best.Effort.IsFinished || f.best.Effort.Elapsed > short {
		return nil
	}
	again, err := f.run(ctx, f.given, "the search as it is", timeLeft(ctx, share), 0)
	if again.Effort.IsFinished {
		f.best.Effort.Elapsed = min(f.best.Effort.Elapsed, again.Effort.Elapsed)
		f.report.Start = f.best.Effort
	}
	return err
}

// mend scales down a heuristic that overestimates. An edge that the checker then finds joins the sample.
func (f *finder) mend(ctx context.Context, wrong estimate) {
	const mostRounds = 6
	for round := 0; round < mostRounds && f.canChangeHeuristic(); round++ {
		p := f.profileOf(ctx, wrong, f.sample.order(), timeLeft(ctx, attackShare))
		if p.factor == 0 {
			break
		}
		above, below := fractionUnder(min(p.factor, 1))
		scaled := wrong.expression + " / " + below
		if above != "1" {
			scaled = wrong.expression + " * " + above + " / " + below
		}
		sentence := fmt.Sprintf("%s overestimates. The largest simple factor that makes it consistent is %s/%s.",
			wrong.name, above, below)
		if f.sample.hasWholeCosts {
			scaled = roundedUp(scaled, p.areWhole)
			sentence += " " + roundingSentence
		}
		i := f.ideaOfHeuristic(f.newEstimate(scaled, ""), sentence)
		i.isMending = true
		verdict, violations := f.judge(ctx, i)
		if verdict == accepted {
			return
		}
		if violations == nil {
			break
		}
		f.sample.telling = append(mapped(violations, func(v violation) value { return v.State }), f.sample.telling...)
	}
	f.noteTried("Scaling " + wrong.name + " down: no factor was found that makes it consistent, and 0 at every goal.")
}

// fractionUnder is the largest simple fraction that is no more than a factor.
func fractionUnder(factor float64) (above, below string) {
	const simplest, slack = 100, 1 + 1e-12
	top, bottom := 1.0, math.Ceil(1/factor/slack)
	for d := 1.0; d <= simplest; d++ {
		n := math.Floor(factor * slack * d)
		if n*bottom > top*d {
			top, bottom = n, d
		}
	}
	return strconv.FormatFloat(top, 'f', 0, 64), strconv.FormatFloat(bottom, 'f', 0, 64)
}

const roundingSentence = "Costs are whole, so the estimate can be rounded up."

// roundedUp allows for rounding errors, unless the value is a quotient of whole numbers.
func roundedUp(expression string, isQuotient bool) string {
	if isQuotient {
		return "math.ceil(" + expression + ")"
	}
	return "math.ceil(" + expression + " - 1e-9)"
}

func (f *finder) newEstimate(expression, setup string) estimate {
	name := "suggested"
	for n := 2; slices.Contains(f.bench.Heuristics(), name); n++ {
		name = "suggested" + strconv.Itoa(n)
	}
	return estimate{name: name, expression: expression, setup: setup, isNew: true}
}

// atLeast is the larger of the chosen heuristic and another.
func (f *finder) atLeast(other estimate) estimate {
	chosen := f.chosen.heuristic
	if chosen.name == "" {
		return other
	}
	return f.newEstimate("math.max("+chosen.expression+", "+other.expression+")", paragraphs(chosen.setup, other.setup))
}

func (f *finder) ideaOfHeuristic(e estimate, sentence string) idea {
	i := idea{kind: Heuristic, sentence: sentence, choices: f.chosen.withHeuristic(e)}
	i.lua = paragraphs(e.lua(), i.choices.settings(defaults{heuristic: e.name}))
	i.attack = func(ctx context.Context) (int, bool) {
		p := f.profileOf(ctx, e, f.sample.order(), timeLeft(ctx, attackShare))
		return len(p.estimates), p.isConsistent() && !p.overestimates
	}
	return i
}

func (f *finder) suggestHeuristics(ctx context.Context) {
	if !f.canChangeHeuristic() {
		f.noteTried("No heuristics, which are suggested only for a search for the least cost.")
		return
	}
	for _, name := range f.bench.Heuristics() {
		if name != f.given.heuristic.name {
			f.suggestOwn(ctx, own(name))
		}
	}
	chosen := f.chosen.heuristic
	if chosen.name != "" && f.sample.hasWholeCosts && !f.quickProfile(ctx, chosen).areWhole {
		rounded := f.newEstimate(roundedUp(chosen.expression, false), chosen.setup)
		f.judgeHeuristic(ctx, f.ideaOfHeuristic(rounded, roundingSentence))
	}
	f.suggestRelaxation(ctx)
}

// suggestOwn tries another of the script's heuristics, alone if it is nowhere lower than the chosen one.
func (f *finder) suggestOwn(ctx context.Context, other estimate) {
	its, chosen := f.quickProfile(ctx, other), f.quickProfile(ctx, f.chosen.heuristic)
	var isHigher, isLower bool
	for i := range min(len(its.estimates), len(chosen.estimates)) {
		isHigher = isHigher || its.estimates[i] > chosen.estimates[i]
		isLower = isLower || its.estimates[i] < chosen.estimates[i]
	}
	switch {
	case !its.isConsistent() || its.overestimates || !isHigher:
	case isLower:
		sentence := other.name + " is higher on some states and lower on others, so take the larger of the two."
		f.judgeHeuristic(ctx, f.ideaOfHeuristic(f.atLeast(other), sentence))
	default:
		f.judgeHeuristic(ctx, f.ideaOfHeuristic(other, "The script's heuristic "+other.name+" is better informed."))
	}
}

func (f *finder) judgeHeuristic(ctx context.Context, i idea) ruling {
	verdict, _ := f.judge(ctx, i)
	if verdict != accepted {
		f.noteRuling(i.sentence, verdict)
	}
	return verdict
}
