package result

import (
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// The JSON carries a few sentences: warnings, a reason, a message. They are all worded here.

// Warnings that take no details.
const (
	WarnNoHeuristic = "the script has no heuristic, so null was checked; " +
		"define a global function named heuristic or somethingHeuristic"
	WarnPlansUncounted = "the search stopped before the optimal plans were counted"
)

// NotReplayed is the message of a violation whose steps could not be taken again.
const NotReplayed = "The counterexample could not be replayed."

// NoGoalAmong is the message of a space with no goal.
func NoGoalAmong(states int) string {
	return fmt.Sprintf("None of the %s is a goal.", words.Plural(states, "reachable state"))
}

// Unsound is the message of a violation by the key or the dominance. In a tie, the two states have equal totals.
func Unsound(kind search.ViolationKind, isTie bool) string {
	other := "a better one"
	if isTie {
		other = "one that it needs"
	}
	if kind == search.UnsoundKey {
		return "getStateKey gives the same key to a state and " + other
	}
	return "getDominance lets a state drop " + other
}

// WarnNoneChosen is for a script with several heuristics and no default.
func WarnNoneChosen(names []string) string {
	return "no heuristic was chosen, so null was used; choose with -H from " + strings.Join(names, ", ")
}

// WarnOwnChosen is for heuristics from --with that were passed over.
func WarnOwnChosen(chosen string, others []string) string {
	flags := "-H " + strings.Join(others, " or -H ")
	return fmt.Sprintf("the script's own %s was used; to use one from --with, add %s", chosen, flags)
}

// WarnReopened is for an A* that had to expand states again.
func WarnReopened(states int64) string {
	count := words.Plural(states, "state")
	return fmt.Sprintf("the heuristic is inconsistent: A* reopened %s; check shows where", count)
}

// WarnUndrawn is for a drawing hook that failed.
func WarnUndrawn(fault *luabind.Error) string { return "states cannot be drawn: " + fault.Message }

// WarnUnplaced is for the state that keeps a graph from being a map.
func WarnUnplaced(state luabind.Value) string {
	return fmt.Sprintf("no map is drawn, since %.200s has no position", state)
}

// WarnTypedFails is for a line of the prompt that fails when it is entered again.
func WarnTypedFails(fault *luabind.Error) string {
	return "something typed earlier now fails: " + fault.Message
}

// Expect gives a Reason to a run that found no plan, or whose cost is further from cost than a relative tolerance.
func (r *Run) Expect(cost, relative float64) {
	expected := "expected " + r.Total() + " " + Number(cost).String()
	switch {
	case r.Status == Failed || r.Status == Interrupted:
	case r.Limit == search.LimitNodes && r.Cost == nil:
		r.Reason = expected + " within " + words.Plural(r.Expanded, "expansion") + ", but that many found no plan"
	case r.Cost == nil:
		r.Reason = expected + ", but no plan was found"
	case tolerance.Differs(float64(*r.Cost), cost, relative):
		r.Status = Mismatch
		verb := "costs"
		if r.IsReward() {
			verb = "earns"
		}
		wanted, found := Contrast(Number(cost), *r.Cost)
		r.Reason = fmt.Sprintf("expected %s %s, but the plan %s %s", r.Total(), wanted, verb, found)
	}
}
