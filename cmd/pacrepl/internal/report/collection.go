package report

import (
	"cmp"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// verdict is a line's status, in a byte.
type verdict uint8

const (
	failed verdict = iota
	solved
	mismatched
	unsolvable
	limited
)

var verdicts = map[result.Status]verdict{
	result.Solved: solved, result.Mismatch: mismatched, result.Unsolvable: unsolvable, result.Limited: limited,
}

// row is all that is kept of a line. It has no pointers, since there may be millions.
type row struct {
	cost, expected    amount
	expanded, seconds float64
	// These are numbers that the collection gave out, but for configuration, which is settled last.
	instance, search, conditions, file, configuration int32

	verdict                        verdict
	hasHitLimit, isRetry, isReward bool
}

func (r row) hasPlan() bool { return r.verdict == solved || r.verdict == mismatched }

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

// collection is the lines read so far, in order.
type collection struct {
	rows       []row
	instances  *instances
	searches   numbering[result.Search]
	conditions numbering[string]
	// settings are kept by their text, which few lines differ in.
	settings map[string]settings

	files    int32
	skipped  int
	warnings []string
}

func newCollection(isOneScript bool) *collection {
	return &collection{instances: newInstances(isOneScript), settings: map[string]settings{}, warnings: []string{}}
}

func (c *collection) add(text []byte) error {
	l, err := parseLine(text)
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
	instance, err := c.instances.identify(&l, given.parameters)
	if err != nil {
		return err
	}
	// A job that never began has its tuning only among the settings.
	l.Weight = cmp.Or(given.tuning.Weight, l.Weight)
	l.Width = cmp.Or(given.tuning.Width, l.Width)
	l.Ties = given.tuning.Ties
	c.rows = append(c.rows, row{
		cost:        l.Cost,
		expected:    l.Expected,
		expanded:    float64(max(l.Expanded, result.LeastExpanded)),
		seconds:     max(l.Seconds, result.LeastSeconds),
		instance:    instance,
		search:      c.searches.of(l.WithDefaults()),
		conditions:  c.conditions.of(given.conditions),
		file:        c.files,
		verdict:     verdicts[l.Status],
		hasHitLimit: l.Status == result.Limited || l.Limit != "",
		isRetry:     l.Retry != nil,
		isReward:    l.IsReward(),
	})
	return nil
}
