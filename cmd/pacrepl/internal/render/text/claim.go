package text

import (
	"fmt"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/search"
)

// RunHeadline is the outcome in a sentence or two: what the run claims, and what that rests on or is refuted by.
func RunHeadline(r *result.Run) string {
	spell := r.Digits().Format
	switch {
	case r.Cost != nil && r.Limit != "":
		return fmt.Sprintf("Solved: %s %s, %s. %s", r.Total(), spell(*r.Cost), planClaim(r), runStop(r))
	case r.Cost != nil:
		return fmt.Sprintf("Solved: %s %s, %s.", r.Total(), spell(*r.Cost), planClaim(r))
	case r.Refuted != "" && r.IsUnfinished():
		return "No plan found. " + runStop(r) + " It gives no bound, since " + r.Refuted + "."
	case r.Refuted != "" && r.BetterPlan != nil:
		return fmt.Sprintf("No plan found, but there is one of %s %s: %s.", r.Total(), spell(*r.BetterPlan), r.Refuted)
	case r.Refuted != "":
		return "No plan found, but there may be one: " + r.Refuted + "."
	case r.Status == result.Unsolvable && len(r.Premises()) == 0:
		return "Unsolvable: no plan reaches a goal."
	case r.Status == result.Unsolvable && r.IsWritten:
		return "No plan: " + r.Algorithm + " returned none. That is its word, and no proof."
	case r.Status == result.Unsolvable:
		return "No plan reaches a goal" + condition(r) + "."
	case r.Status == result.Failed:
		return "Error: " + r.Error
	case r.StoppedAt != nil && r.StoppedAt.IsLoading:
		return "The search never began. " + Stop(r.Outcome)
	case r.Limit == search.LimitCost:
		return "No plan is within the cost limit (--max-cost)" + condition(r) + "."
	case r.Limit == search.LimitMemory && r.Expanded > 0:
		return "No plan found. " + stopText(r.Limit) + " Of the algorithms, idastar, dfbnb and beam need little."
	}
	return "No plan found. " + runStop(r)
}

// bound says what a search that was stopped with no plan has ruled out.
func (p *Printer) bound(r *result.Run) {
	switch {
	case r.Cost != nil:
	case r.UpperBound != nil:
		p.Say("Upper bound: no plan earns more than %s%s.", r.UpperBound, condition(r))
	case r.LowerBound != nil:
		p.Say("Lower bound: no plan costs less than %s%s.", r.LowerBound, condition(r))
	}
}

func runStop(r *result.Run) string {
	if r.IsCutByPage {
		return "The page cut this replay short, after " + words.Plural(r.Expanded, "expansion") + "."
	}
	return Stop(r.Outcome)
}

func planClaim(r *result.Run) string {
	spell := r.Digits().Format
	better := "not optimal: there is a plan of " + r.Total() + " "
	switch {
	case r.BetterPlan != nil && r.Refuted != "":
		return better + spell(*r.BetterPlan) + ", and " + r.Refuted
	case r.BetterPlan != nil:
		return better + spell(*r.BetterPlan)
	case r.Refuted != "":
		return "with no guarantee, since " + r.Refuted
	case r.Guarantee == search.Optimal || r.Guarantee == search.OptimalIfAdmissible:
		return "optimal" + condition(r)
	case r.Guarantee == search.FewestSteps:
		return "in the fewest steps" + condition(r)
	case r.UpperBound != nil:
		return "bounded: no plan earns more than " + spell(*r.UpperBound) + condition(r)
	case r.LowerBound != nil:
		return "bounded: no plan costs less than " + spell(*r.LowerBound) + condition(r)
	case r.IsReward():
		return "with no guarantee that it is the most"
	}
	return "with no guarantee that it is the cheapest"
}

// condition ends a claim with what it rests on, if anything.
func condition(r *result.Run) string {
	premises := r.Premises()
	switch {
	case len(premises) == 0:
		return ""
	case r.IsConfirmed:
		return ", since " + result.Sound(r.Heuristic, premises...)
	}
	return " if " + result.Sound("the heuristic", premises...)
}

// Ending is a run's outcome in a word or two, for a table or a caption. Its total is given to so many digits.
func Ending(r *result.Run, digits result.Digits) string {
	ending := string(r.Status)
	if r.Cost != nil {
		ending = digits.Format(*r.Cost)
	}
	switch {
	case r.IsSuboptimal():
		return ending + " (not optimal)"
	case r.Limit != "" && !r.IsCutByPage:
		return ending + " (" + string(r.Limit) + ")"
	case r.Status == result.Violated:
		return "no plan (refuted)"
	case r.Status == result.Unsolvable && len(r.Premises()) > 0:
		return "no plan"
	}
	return ending
}

// TotalDigits is enough to tell apart the totals of the runs, and of the plans that beat them.
func TotalDigits(runs []*result.Run) result.Digits {
	var totals []result.Number
	for _, run := range runs {
		for _, total := range []*result.Number{run.Cost, run.BetterPlan} {
			if total != nil {
				totals = append(totals, *total)
			}
		}
	}
	return result.DigitsFor(totals...)
}
