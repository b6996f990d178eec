package text

import (
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind/suggest"
)

// Suggestions prints each with its Lua, its gain and its evidence, and then what else was tried.
func (p *Printer) Suggestions(s *result.Suggestions) {
	if s.Status == result.Limited {
		p.sayIn(notable, "%s", Stop(s.Outcome))
		return
	}
	if s.Refuted != "" {
		p.sayIn(bad, "%s is inadmissible, so the gains below are over a search with no heuristic.\n", s.Refuted)
	}
	for i, one := range s.Suggestions {
		p.sayIn(bold, "%d. %s", i+1, one.Sentence)
		p.Verbatim(strings.ReplaceAll("\n    "+strings.ReplaceAll(one.Lua, "\n", "\n    ")+"\n", "\n    \n", "\n\n"))
		before := effort(one.ExpandedBefore, one.SecondsBefore, one.FinishedBefore)
		p.Say("   From %s to %s.", before, effort(one.ExpandedAfter, one.SecondsAfter, true))
		p.Say("   %s", evidence(one))
		p.write("")
	}
	if len(s.Tried) > 0 {
		p.Say("Tried in vain:")
	}
	for _, sentence := range s.Tried {
		p.Say("  %s", sentence)
	}
	if s.Limit != "" {
		p.Say("Some ideas were left untried. %s", Stop(s.Outcome))
	}
	p.sayIn(styleOf(s.Status), "%s", suggestionsHeadline(s))
	p.Warnings(s.Warnings)
}

func suggestionsHeadline(s *result.Suggestions) string {
	start := effort(s.Start.Expanded, s.Start.Elapsed.Seconds(), s.Start.IsFinished)
	switch {
	case len(s.Suggestions) == 0 && s.Status == result.Interrupted:
		return "Found nothing so far."
	case len(s.Suggestions) == 0 && !s.Start.IsFinished:
		return "Found nothing. The search takes " + start + ", and no idea made it end in time. " +
			"Try a smaller instance, or a longer --timeout."
	case len(s.Suggestions) == 0:
		return "Found nothing that makes the search clearly quicker. It takes " + start + "."
	}
	last := s.Suggestions[len(s.Suggestions)-1]
	return fmt.Sprintf("Found %s: from %s to %s.",
		words.Plural(len(s.Suggestions), "suggestion"), start, effort(last.ExpandedAfter, last.SecondsAfter, true))
}

func effort(expanded int64, seconds float64, isFinished bool) string {
	text := words.Plural(expanded, "expansion") + " in " + words.Seconds(seconds)
	if !isFinished {
		return "over " + text
	}
	return text
}

func evidence(s result.Suggestion) string {
	switch {
	case s.Kind == suggest.Option:
		return "The guarantee stays the same."
	case s.Evidence == suggest.Proved:
		return "Proved on all " + words.Plural(s.States, "reachable state") + " of this instance."
	}
	tried := words.Plural(s.States, "sampled state")
	if s.Instances > 0 {
		tried += ", nor on " + words.Plural(s.Instances, "random instance")
	}
	return "Not refuted on " + tried + ". That is no proof: the space is too large to explore."
}
