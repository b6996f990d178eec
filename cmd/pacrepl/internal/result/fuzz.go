package result

import (
	"maps"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Trials counts the random instances of a check. Instances are those that were not skipped.
type Trials struct {
	Instances int   `json:"instances"`
	Skipped   int   `json:"skipped"`
	Skips     Skips `json:"skips"`
}

// Skips says why instances were skipped. Refusal is the script's first error.
type Skips struct {
	Refused    int    `json:"refused"`
	Unsolvable int    `json:"unsolvable"`
	TooLarge   int    `json:"tooLarge"`
	Refusal    string `json:"refusal,omitempty"`
}

// TrialsOf converts the library's account.
func TrialsOf(found *luabind.FuzzResult, refusal error) *Trials {
	skips := Skips{Refused: found.Refused, Unsolvable: found.Unsolvable, TooLarge: found.TooLarge}
	if refusal != nil {
		skips.Refusal = refusal.Error()
	}
	return &Trials{found.Checked, skips.Refused + skips.Unsolvable + skips.TooLarge, skips}
}

// AreMostlySkipped reports whether too few instances were checked to say anything. Others were drawn in the place of
// those with no plan, so they count only if no instance had one.
func (t *Trials) AreMostlySkipped() bool {
	return t.Skips.Refused+t.Skips.TooLarge > t.Instances || (t.Instances == 0 && t.Skipped > 0)
}

// Outcome is that of trials none of which failed.
func (t *Trials) Outcome(limit search.Limit) Outcome {
	switch {
	case limit == search.LimitInterrupt:
		return Outcome{Status: Interrupted, Limit: limit}
	case limit != "" || t.AreMostlySkipped():
		return Outcome{Status: Inconclusive, Limit: limit}
	}
	return Outcome{Status: Passed}
}

// Instance is one that some work fails on.
type Instance struct {
	Graph  string            `json:"graph,omitempty"`
	Layout string            `json:"layout,omitempty"`
	Set    map[string]string `json:"set"`
	// Condition says what more it takes, if one plain run on the graph does not fail.
	Condition string `json:"condition,omitempty"`

	// IsSmallest is false if a limit stopped the shrinking.
	IsSmallest bool `json:"-"`
	// Arguments, LayoutFlag and Set make the command that checks it. NeedsTyped says that typed lines count too.
	Arguments  []string `json:"-"`
	LayoutFlag string   `json:"-"`
	NeedsTyped bool     `json:"-"`
	// IsForRun says that the command runs the work on it instead.
	IsForRun bool `json:"-"`
}

// Command is a line for the shell.
func (i *Instance) Command() string {
	words := append([]string{"pacrepl"}, i.Arguments...)
	for _, name := range slices.Sorted(maps.Keys(i.Set)) {
		words = append(words, "--set", name+"="+i.Set[name])
	}
	if i.LayoutFlag != "" {
		words = append(words, "-l", i.LayoutFlag)
	}
	return shellquote.Join(words...)
}

// Together is the worst of the checks of several layouts, holding them all.
func Together(checks []*Check) *Check {
	worseLast := []Status{Proved, Passed, Inconclusive, Violated, Failed, Interrupted}
	worst := *slices.MaxFunc(checks, func(a, b *Check) int {
		return slices.Index(worseLast, a.Status) - slices.Index(worseLast, b.Status)
	})
	worst.Checks = checks
	return &worst
}
