package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Settings are what the search flags say, apart from the algorithm, the heuristic and the limits.
// A new flag is a field here, a line in copyTo, and a line in console's bindSettings. Every command then takes it.
//
// Their JSON is stored in batch output, where it identifies a job. So keep the names and the order, and let a new
// field be omitted when it is not given.
type Settings struct {
	Ties search.Ties `json:"ties,omitempty"`
	result.Tuning
	// MaxCost, if set, is the most that a plan may cost.
	MaxCost *float64 `json:"maxCost,omitempty"`
	// AllPlans and Best are how many plans to list.
	AllPlans int `json:"all,omitempty"`
	Best     int `json:"best,omitempty"`
}

// copyTo overrides the script's defaults.
func (s Settings) copyTo(options *luabind.SearchOptions) {
	options.Ties = cmp.Or(s.Ties, options.Ties)
	options.Weight = s.Weight
	options.Width = s.Width
	options.MaxCost = s.MaxCost
	options.AllPlans = s.AllPlans
	options.Best = s.Best
}

// checkTuning refuses a weight or a width that none of the chosen algorithms takes.
func checkTuning(tuning result.Tuning, chosen ...search.Algorithm) error {
	check := func(flag string, isGiven bool, takes func(search.Algorithm) bool) error {
		if !isGiven || slices.ContainsFunc(chosen, takes) {
			return nil
		}
		return fmt.Errorf("%s is for -a %s", flag, strings.Join(namesOf(takes), " or "))
	}
	return errors.Join(
		check("--weight", tuning.Weight != 0, search.Algorithm.TakesWeight),
		check("--width", tuning.Width != 0, search.Algorithm.TakesWidth),
	)
}

// AlgorithmNames lists the algorithms.
func AlgorithmNames() []string { return namesOf(func(search.Algorithm) bool { return true }) }

func namesOf(isWanted func(search.Algorithm) bool) (names []string) {
	for _, algorithm := range search.Algorithms() {
		if isWanted(algorithm) {
			names = append(names, string(algorithm))
		}
	}
	return names
}
