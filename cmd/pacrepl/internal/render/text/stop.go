package text

import (
	"cmp"
	"fmt"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// limitWords are each limit's name and flag.
var limitWords = map[search.Limit]struct{ name, flag string }{
	search.LimitNodes:  {"node", "--max-nodes"},
	search.LimitTime:   {"time", "--timeout"},
	search.LimitMemory: {"memory", "--max-memory"},
	search.LimitCost:   {"cost", "--max-cost"},
}

func stopText(limit search.Limit) string {
	if said, isKnown := limitWords[limit]; isKnown {
		return fmt.Sprintf("Stopped at the %s limit (%s).", said.name, said.flag)
	} else if limit == search.LimitWidth {
		return "The beam ran out of states at its width limit (--width)."
	}
	return "Interrupted."
}

// Stop says what ended the work, and where the script was.
func Stop(outcome result.Outcome) string {
	place := outcome.StoppedAt
	if place == nil {
		return stopText(outcome.Limit)
	}
	where := "It was"
	if place.IsLoading {
		where += " still loading"
	}
	if fault := place.Fault; fault != nil {
		where += placeText(fault)
	}
	return stopText(outcome.Limit) + " " + where + "."
}

func placeText(fault *luabind.Error) (text string) {
	if fault.Callback != "" {
		text = " in " + fault.Callback
	}
	if fault.Line > 0 {
		text += fmt.Sprintf(" at %s:%d", fault.File, fault.Line)
	}
	if fault.State != (luabind.Value{}) {
		text += ", with the state " + StateText(fault.State)
	}
	return cmp.Or(text, " in the script")
}

// hindrance tells of what kept long work on one thread.
func (p *Printer) hindrance(threading result.Threading, seconds float64) {
	const long = 1
	if threading.Hindrance != "" && seconds >= long {
		part := "This"
		if threading.Threads > 1 {
			part = "Part of this"
		}
		p.Say("%s ran on one thread. %s.", part, threading.Hindrance)
	}
}

// nextTry says how a check that was inconclusive could get further.
func nextTry(limit search.Limit) string {
	return "The count takes in the states next to those expanded, and long walks beyond them.\n" +
		"To prove it, try a smaller instance (-l or --set), or a higher " + cmp.Or(limitWords[limit].flag, "limit") + "."
}
