package lab

import (
	"cmp"
	"context"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind/suggest"
	"github.com/pacrepl/pacrepl/search"
)

// Suggest looks for what would make a search smaller. Of the request, it takes the names, the ties and the limits.
func (l *Lab) Suggest(ctx context.Context, request Request) *result.Suggestions {
	began := time.Now()
	request.Timeout = cmp.Or(request.Timeout, suggest.DefaultTimeout)
	ctx, cancel := request.Apply(ctx)
	defer cancel()
	report, err := suggest.Find(ctx, l.program.script, l.program.options, suggest.Options{
		Algorithm: request.Algorithm, Heuristic: request.Heuristic, Ties: request.Ties, MaxNodes: request.MaxNodes,
		Prepare:  l.typedAgain(),
		Progress: func(doing string, nodes int64) { l.progress(doing, nodes, 0) },
	})
	if err != nil {
		return result.Unsuggested(result.Failure(ctx, l.program.asRefusal(err)))
	}
	s := result.Unsuggested(result.Outcome{Status: result.Suggested, Limit: report.Limit})
	if report.Limit == search.LimitInterrupt {
		s.Status = result.Interrupted
	}
	for _, found := range report.Suggestions {
		s.Suggestions = append(s.Suggestions, result.SuggestionOf(found))
	}
	s.Tried = append(s.Tried, report.Tried...)
	s.Warnings = append(s.Warnings, l.problem.Warnings()...)
	s.Start, s.Refuted, s.File = report.Start, report.Refuted, report.Lua
	s.Command = append([]string{"run"}, l.source.Arguments()...)
	s.Seconds = time.Since(began).Seconds()
	return s
}
