package text

import (
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// JudgedHeadline is RunHeadline, less any claim that the subject's checks or other runs have settled.
func JudgedHeadline(subject result.Subject, r *result.Run) string {
	if r.Cost == nil {
		return RunHeadline(r)
	}
	solved := fmt.Sprintf("Solved: %s %s, ", r.Total(), r.Cost)
	check := subject.CheckOf(r)
	restsOnHeuristic := r.Guarantee == search.OptimalIfAdmissible || r.Guarantee == search.Bounded
	isSettled := restsOnHeuristic && check != nil && check.Admissible != nil
	switch {
	case subject.BetterPlan != nil:
		return solved + fmt.Sprintf("not optimal: there is a plan of %s %s.", r.Total(), subject.BetterPlan)
	case subject.IsSuboptimal(r):
		return solved + "not optimal."
	case check != nil && check.Status == result.Violated && check.Violations[0].Message != "":
		return solved + fmt.Sprintf("with no guarantee, since the check failed (%s).", check.Summary())
	case isSettled && !*check.Admissible:
		return solved + fmt.Sprintf("with no guarantee, since %s is inadmissible.", r.Heuristic)
	case isSettled && r.Guarantee == search.OptimalIfAdmissible:
		return solved + fmt.Sprintf("optimal, since %s is admissible.", r.Heuristic)
	}
	return RunHeadline(r)
}

// VerdictLine is a row of a comparison's verdicts, as a sentence.
func VerdictLine(v result.Verdict) string {
	line := v.Heuristic + ": " + v.Summary()
	if len(v.Dominates) > 0 {
		line += "; dominates " + strings.Join(v.Dominates, ", ")
	}
	return line + "."
}
