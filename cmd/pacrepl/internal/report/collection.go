package report

import (
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// statuses are those that a row tells apart, the worst first. Any other is an error.
var statuses = []result.Status{result.Failed, result.Mismatch, result.Unsolvable, result.Limited, result.Solved}

// row is all that is kept of a line. It has no pointers, since there may be millions.
type row struct {
	cost, expected    result.Number
	expanded, seconds float64
	// These are numbers that the collection gave out, but for configuration, which is settled last.
	instance, search, conditions, file, reason, configuration int32

	// status indexes statuses.
	status                         uint8
	hasHitLimit, isRetry, isReward bool
}

func (r row) isSolved() bool { return statuses[r.status] == result.Solved }

func (r row) hasPlan() bool { return r.isSolved() || statuses[r.status] == result.Mismatch }

// numbering gives each distinct value a number, counting from 0.
type numbering[T comparable] struct {
	values  []T
	numbers map[T]int32
}

func (n *numbering[T]) of(value T) int32 {
	number, isKnown := n.numbers[value]
	if isKnown {
		return number
	}
	if n.numbers == nil {
		n.numbers = map[T]int32{}
	}
	number = int32(len(n.values))
	n.numbers[value] = number
	n.values = append(n.values, value)
	return number
}

// searchKey is a search with its defaults spelled out, so that equal searches compare equal.
type searchKey struct {
	result.Search
	// others are the rest of its settings, as JSON.
	others string
}

// collection is the lines read so far, in order.
type collection struct {
	rows       []row
	instances  *instances
	searches   numbering[searchKey]
	conditions numbering[string]
	reasons    numbering[string]
	// scripts go by digest.
	scripts map[string]result.Script
	// settings are kept by their text, which few lines differ in.
	settings map[string]settings

	files    int32
	skipped  int
	warnings []string
}

func newCollection(isOneScript bool) *collection {
	return &collection{
		instances: newInstances(isOneScript),
		scripts:   map[string]result.Script{},
		settings:  map[string]settings{},
		warnings:  []string{},
	}
}

func (c *collection) add(text []byte) error {
	l := line{Expected: noAmount, Cost: noAmount}
	err := batchfile.Parse(text, &l)
	if err != nil {
		return err
	}
	given, isKnown := c.settings[string(l.Settings)]
	if !isKnown {
		given, err = parseSettings(l.Settings)
		if err != nil {
			return err
		}
		c.settings[string(l.Settings)] = given
	}
	instance, err := c.instances.identify(&l, given.Set)
	if err != nil {
		return err
	}
	if c.scripts[l.ScriptDigest].Name == "" {
		c.scripts[l.ScriptDigest] = result.Script{Name: l.Script, With: l.With, Digest: l.ScriptDigest}
	}
	l.Tuning = given.Or(l.Tuning).Or(result.DefaultTuning(search.Algorithm(l.Algorithm)))
	l.Ties = string(given.Ties)
	c.rows = append(c.rows, row{
		cost:        l.Cost,
		expected:    l.Expected,
		expanded:    float64(l.Expanded),
		seconds:     max(l.Seconds, result.LeastSeconds),
		instance:    instance,
		search:      c.searches.of(searchKey{l.Search, given.others}),
		conditions:  c.conditions.of(given.conditions),
		file:        c.files,
		reason:      c.reasons.of(reasonOf(&l)),
		status:      uint8(max(slices.Index(statuses, l.Status), 0)),
		hasHitLimit: l.HitLimit(),
		isRetry:     l.Retry != nil,
		isReward:    l.IsReward(),
	})
	return nil
}
