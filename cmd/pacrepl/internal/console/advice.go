package console

import (
	"maps"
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
	source := c.Lab.Source()
	words := []string{"pacrepl", "suggest", source.Script}
	if source.Layout != "" {
		words = append(words, "-l", source.Layout)
	}
	for _, file := range source.With {
		words = append(words, "--with", file)
	}
	for _, name := range slices.Sorted(maps.Keys(source.Params)) {
		words = append(words, "--set", name+"="+source.Params[name])
	}
	if source.Sandbox {
		words = append(words, "--sandbox")
	}
	return shellquote.Join(words...)
}
