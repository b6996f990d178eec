package repl

import (
	"strings"
	"testing"
)

func TestBannerCountsHeuristics(t *testing.T) {
	for names, want := range map[string]string{
		"":          "",
		"heuristic": ", with its heuristic",
		"gap":       ", with the heuristic gap",
		"gap tour":  ", with the heuristics gap, tour",
	} {
		got := withHeuristics(strings.Fields(names))
		if got != want {
			t.Errorf("%q: %q", names, got)
		}
	}
}
