package console

import (
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// pointToSuggest follows a search that was long, or that ran out of time, nodes or memory.
// A missed expectation keeps the last word.
func (c *Console) pointToSuggest(run *result.Run) {
	const longSeconds = 3
	ranOut := slices.Contains([]search.Limit{search.LimitTime, search.LimitNodes, search.LimitMemory}, run.Limit)
	if run.Expanded > 0 && run.Reason == "" && (ranOut || run.Seconds > longSeconds) {
		c.Out.Verbatim("To look for a smaller search: " + c.suggestCommand())
	}
}

func (c *Console) suggestCommand() string {
	if c.IsREPL {
		return ":suggest"
	}
	return shellquote.Join(append([]string{"pacrepl", "suggest"}, c.Lab.Source().Arguments()...)...)
}
