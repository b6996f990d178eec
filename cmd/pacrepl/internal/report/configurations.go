package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// runsOf yields each stretch of neighbouring rows that have one key.
func runsOf[K comparable](rows []row, key func(row) K) iter.Seq[[]row] {
	return func(yield func([]row) bool) {
		for start, end := 0, 0; start < len(rows); start = end {
			for end < len(rows) && key(rows[end]) == key(rows[start]) {
				end++
			}
			if !yield(rows[start:end]) {
				return
			}
		}
	}
}

func byInstance(rows []row) iter.Seq[[]row] {
	return runsOf(rows, func(r row) int32 { return r.instance })
}

// settle leaves one row for each job, in order of instance, and returns the configurations that the rows now name.
func (c *collection) settle() []result.Configuration {
	slices.SortStableFunc(c.rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.instance, b.instance), cmp.Compare(a.search, b.search))
	})
	configurations := c.assignConfigurations()
	last := make([]int, len(configurations))
	kept := c.rows[:0]
	for rows := range byInstance(c.rows) {
		for i, r := range rows {
			last[r.configuration] = i
		}
		for i, r := range rows {
			if last[r.configuration] == i {
				kept = append(kept, r)
			}
		}
	}
	c.rows = kept
	return configurations
}

// splitSearches finds the searches that were tried on one instance under different conditions, as an experiment.
// A job that hit a limit and was run again into the same file is no such case: that is a retry by hand.
func (c *collection) splitSearches() map[int32]bool {
	isSplit := map[int32]bool{}
	for tries := range runsOf(c.rows, func(r row) [2]int32 { return [2]int32{r.instance, r.search} }) {
		final := tries[len(tries)-1]
		for i, r := range tries[:len(tries)-1] {
			wasRetried := r.hasHitLimit && tries[i+1].file == r.file
			if !wasRetried && r.conditions != final.conditions {
				isSplit[r.search] = true
			}
		}
	}
	return isSplit
}

// assignConfigurations sorts them by name, since lines come in whatever order jobs finished.
func (c *collection) assignConfigurations() []result.Configuration {
	type key struct{ search, conditions int32 }
	isSplit := c.splitSearches()
	keyOf := func(r row) key {
		if isSplit[r.search] {
			return key{r.search, r.conditions}
		}
		return key{r.search, none}
	}
	places := map[key]int32{}
	for _, r := range c.rows {
		places[keyOf(r)] = none
	}
	keys := slices.SortedFunc(maps.Keys(places), func(a, b key) int {
		if a.search != b.search {
			return compareSearches(c.searches.values[a.search], c.searches.values[b.search])
		}
		if a.conditions == b.conditions {
			return 0
		}
		return compareSettings(c.conditions.values[a.conditions], c.conditions.values[b.conditions])
	})
	configurations := make([]result.Configuration, len(keys))
	for i, k := range keys {
		places[k] = int32(i)
		search := c.searches.values[k.search]
		configurations[i].Search = search.Search
		// Both texts are the collection's own JSON.
		_ = json.Unmarshal([]byte(search.others), &configurations[i].Settings)
		if k.conditions != none {
			_ = json.Unmarshal([]byte(c.conditions.values[k.conditions]), &configurations[i].Settings)
		}
	}
	for i, r := range c.rows {
		c.rows[i].configuration = places[keyOf(r)]
	}
	return configurations
}

func compareSearches(a, b searchKey) int {
	return cmp.Or(
		cmp.Compare(a.Algorithm, b.Algorithm),
		cmp.Compare(a.Heuristic, b.Heuristic),
		cmp.Compare(a.Weight, b.Weight),
		cmp.Compare(a.Width, b.Width),
		cmp.Compare(a.Ties, b.Ties),
		compareSettings(a.others, b.others),
	)
}

// compareSettings puts the shorter first, so that a limit of 20 comes before one of 100.
func compareSettings(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// retryWarnings name each configuration that is called by limits which --retry changed for some of its jobs.
func (c *collection) retryWarnings(configurations []result.Configuration) (warnings []string) {
	retried := make([]int, len(configurations))
	for _, r := range c.rows {
		if r.isRetry {
			retried[r.configuration]++
		}
	}
	for i, count := range retried {
		settings := configurations[i].Settings
		namesLimits := settings["timeout"] != nil || settings["maxNodes"] != nil || settings["maxMemory"] != nil
		if count > 0 && namesLimits {
			const warning = "configuration %d is named by the limits of its first run, but --retry changed them for %s"
			warnings = append(warnings, fmt.Sprintf(warning, i+1, words.Plural(count, "job")))
		}
	}
	return warnings
}
