package result

import (
	"cmp"
	"encoding/json"
	"strings"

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
	// Common is for how many instances every configuration found a plan. The means are over these.
	Common         int             `json:"common"`
	Ratios         RatioBasis      `json:"ratios"`
	Configurations []Configuration `json:"configurations"`
	// Winners are the best configuration, or those that tie, by their numbers in the table, which begin at 1.
	Winners []int `json:"winners"`
	// Pair is the two configurations of the scatter, if there are two.
	Pair []Side `json:"pair,omitempty"`
	// Failed counts the instances that some configuration ran and did not solve. Failures are the first of them.
	Failed   int              `json:"failed"`
	Failures []FailedInstance `json:"failures"`
	// Files are the batch output, and DataFiles what its jobs read.
	Scripts   []Script `json:"scripts"`
	Files     []string `json:"files"`
	DataFiles []string `json:"dataFiles"`
	// Shared are the cells and parameters that every instance has, each as name=value.
	Shared []string `json:"shared"`
	// Replaced counts the lines that gave way to a later one, and Skipped those that were torn or foreign.
	Replaced int      `json:"replaced"`
	Skipped  int      `json:"skipped"`
	Warnings []string `json:"warnings"`

	// Scatter is nil unless there are plots to draw, and two configurations.
	Scatter *Scatter `json:"-"`
}

// Numbered is a configuration by its number in the table.
func (r *Report) Numbered(number int) Configuration { return r.Configurations[number-1] }

// Script is what a batch ran. Output from the first release has only the digest.
type Script struct {
	Name   string   `json:"name,omitempty"`
	With   []string `json:"with,omitempty"`
	Digest string   `json:"digest"`
}

func (s Script) String() string {
	name := cmp.Or(s.Name, "an unnamed script with the digest "+s.Digest)
	return strings.Join(append([]string{name}, s.With...), " --with ")
}

// Wins are the instances that a configuration solved with fewer expansions than any rival. Alone counts those among
// them that no rival solved.
type Wins struct {
	Count   int   `json:"count"`
	Alone   int   `json:"alone"`
	Largest []Win `json:"largest"`
}

// Win is an instance, what its winner expanded, and the next best job.
type Win struct {
	Instance string `json:"instance"`
	Expanded int64  `json:"expanded"`
	Rival    Job    `json:"rival"`
}

// Side is one of two configurations, by its number, and its wins over the other.
type Side struct {
	Configuration int  `json:"configuration"`
	Wins          Wins `json:"wins"`
}

// Job is how a configuration, by its number, fared on an instance.
type Job struct {
	Configuration int    `json:"configuration"`
	Status        Status `json:"status"`
	Expanded      int64  `json:"expanded"`
	Reason        string `json:"reason,omitempty"`
}

// FailedInstance has the jobs that did not solve an instance.
type FailedInstance struct {
	Instance string `json:"instance"`
	Jobs     []Job  `json:"jobs"`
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

	// Jobs is the sum of the five counts under it.
	Jobs       int `json:"jobs"`
	Solved     int `json:"solved"`
	Mismatched int `json:"mismatched"`
	Unsolvable int `json:"unsolvable"`
	Limited    int `json:"limited"`
	Errors     int `json:"errors"`

	// The means are geometric, and nil if there is nothing to take them over.
	MeanExpanded *Number `json:"meanExpanded"`
	MeanSeconds  *Number `json:"meanSeconds"`
	MeanRatio    *Number `json:"meanRatio"`

	// Wins are over all the other configurations.
	Wins Wins `json:"wins"`

	// Times are the seconds of the solved jobs, in rising order. They are kept only for plots.
	Times []float64 `json:"-"`
}

// Scatter sets two configurations against each other, on the instances that both ran.
type Scatter struct {
	// X and Y are indexes of configurations.
	X, Y   int
	Points []Expansions
}

// Expansions are two configurations' counts on one instance. One that did not solve it has +Inf.
type Expansions struct{ X, Y float64 }
