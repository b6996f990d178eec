package result

import (
	"cmp"
	"encoding/json"

	"github.com/pacrepl/pacrepl/search"
)

// The least that a job counts for in a geometric mean and on a logarithmic axis, neither of which can take a zero.
const (
	LeastExpanded = 1
	LeastSeconds  = 1e-6
)

// Report sums up batch output.
type Report struct {
	Outcome
	Instances int `json:"instances"`
	// Common is how many instances every configuration solved. The means are over these.
	Common         int             `json:"common"`
	Ratios         RatioBasis      `json:"ratios"`
	Configurations []Configuration `json:"configurations"`
	// Replaced counts the lines that gave way to a later one, and Skipped those that were torn or foreign.
	Replaced int      `json:"replaced"`
	Skipped  int      `json:"skipped"`
	Warnings []string `json:"warnings"`

	// Scatter is nil unless there are plots to draw, and two configurations.
	Scatter *Scatter `json:"-"`
}

// RatioBasis counts the common instances by what their costs were divided by.
type RatioBasis struct {
	Expected  int `json:"expected"`
	BestFound int `json:"bestFound"`
	// Undefined are left out of every configuration's mean ratio.
	Undefined int `json:"undefined"`
	// Rewards are those, of any basis, where a worse plan has a ratio below 1.
	Rewards int `json:"rewards"`
}

// Tuning holds the settings that only some algorithms take. Each is zero unless it was given.
type Tuning struct {
	Weight float64 `json:"weight,omitempty"`
	Width  int     `json:"width,omitempty"`
}

// For leaves out what an algorithm does not take.
func (t Tuning) For(algorithm search.Algorithm) Tuning {
	if !algorithm.TakesWeight() {
		t.Weight = 0
	}
	if !algorithm.TakesWidth() {
		t.Width = 0
	}
	return t
}

// Or fills in from another tuning what was not given.
func (t Tuning) Or(other Tuning) Tuning {
	return Tuning{cmp.Or(t.Weight, other.Weight), cmp.Or(t.Width, other.Width)}
}

// DefaultTuning is what an algorithm uses when none is given.
func DefaultTuning(algorithm search.Algorithm) Tuning {
	return Tuning{Weight: 2, Width: 100}.For(algorithm)
}

// Search is an algorithm and a heuristic, with the tuning that was given.
type Search struct {
	Algorithm string `json:"algorithm"`
	Heuristic string `json:"heuristic"`
	Tuning
	Ties string `json:"ties,omitempty"`
}

// Configuration is one row of a report.
type Configuration struct {
	Search
	// Settings are the search's other settings, and its limits if only they tell two configurations apart.
	Settings map[string]json.RawMessage `json:"settings,omitempty"`

	Jobs int `json:"jobs"`
	// Solved counts the jobs that found a plan, the Mismatched among them.
	Solved     int `json:"solved"`
	Mismatched int `json:"mismatched"`
	Unsolvable int `json:"unsolvable"`
	Limited    int `json:"limited"`
	Errors     int `json:"errors"`

	// The means are geometric, and nil if there is nothing to take them over.
	MeanExpanded *Number `json:"meanExpanded"`
	MeanSeconds  *Number `json:"meanSeconds"`
	MeanRatio    *Number `json:"meanRatio"`

	// Times are the seconds of the solved jobs, in rising order. They are kept only for plots.
	Times []float64 `json:"-"`
}

// Scatter sets two configurations against each other, on the instances that both ran.
type Scatter struct {
	// X and Y are indexes of configurations.
	X, Y   int
	Points []Expansions
}

// Expansions are two configurations' counts on one instance. One that found no plan has +Inf.
type Expansions struct{ X, Y float64 }
