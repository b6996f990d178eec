package result

import (
	"cmp"

	"github.com/pacrepl/pacrepl/search"
)

import "encoding/json"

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

// Search is an algorithm and a heuristic, with the tuning that was given.
type Search struct {
	Algorithm string  `json:"algorithm"`
	Heuristic string  `json:"heuristic"`
	Weight    float64 `json:"weight,omitempty"`
	Width     int     `json:"width,omitempty"`
	Ties      string  `json:"ties,omitempty"`
}

// DefaultWeight is wastar's, and defaultWidth is beam's.
const (
	DefaultWeight = 2
	defaultWidth  = 100
)

// WithDefaults spells out a weight or a width that was not given, so that equal searches compare equal.
func (s Search) WithDefaults() Search {
	if s.Algorithm == string(search.WeightedAStar) {
		s.Weight = cmp.Or(s.Weight, DefaultWeight)
	}
	if s.Algorithm == string(search.Beam) {
		s.Width = cmp.Or(s.Width, defaultWidth)
	}
	return s
}

// Configuration is one row of a report.
type Configuration struct {
	Search
	// Settings are the limits and the like, where only they tell two configurations apart.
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
