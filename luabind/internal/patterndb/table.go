// Package patterndb stores pattern databases compactly, and lets runtimes share them.
package patterndb

import (
	"crypto/sha256"
	"math"
	"slices"
	"sync"

	"github.com/pacrepl/pacrepl/search"
)

// State is an abstract state, which may be a number.
type State interface {
	comparable
	Number() (float64, bool)
}

const cachedTables = 16

// Cache keeps the tables used most recently. The zero value is ready, for many goroutines at once.
type Cache[S State] struct {
	mutex  sync.Mutex
	tables []*Table[S]
}

// Find is nil if no table has the key.
func (c *Cache[S]) Find(key [sha256.Size]byte) *Table[S] {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	at := slices.IndexFunc(c.tables, func(d *Table[S]) bool { return d.Key == key })
	if at < 0 {
		return nil
	}
	found := c.tables[at]
	c.tables = append(slices.Delete(c.tables, at, at+1), found)
	return found
}

// Add keeps a table, and may drop the one least recently used.
func (c *Cache[S]) Add(d *Table[S]) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.tables = append(c.tables, d)
	if len(c.tables) > cachedTables {
		c.tables = slices.Delete(c.tables, 0, 1)
	}
}

// Table holds each abstract state's distance to a goal. If the states are
// whole numbers that lie close together and there are few distinct distances,
// it is a byte for each number; otherwise it is the search's own table.
type Table[S State] struct {
	// Key is a digest of all the code and data that the abstract problem can reach.
	Key [sha256.Size]byte
	// HasReadOutside says that the build read what is not in the key, so the table must not be shared.
	HasReadOutside bool

	// Relaxed, if set, is a table that was explored from the start. It then stands in for the methods.
	Relaxed *search.GoalTable[S]

	general *search.CostTable[S]
	codes   []byte
	// distances is indexed by code. Code 0 is a state that reaches no goal.
	distances []float64
}

// maxBytesPerState is about what the general table takes.
const maxBytesPerState = 32

// New stores the result of a backward search.
func New[S State](table *search.CostTable[S]) *Table[S] {
	d := &Table[S]{distances: []float64{math.Inf(1)}}
	codeOf, size := map[float64]byte{}, 0.0
	for state, distance := range table.All() {
		n, isNumber := state.Number()
		if _, known := codeOf[distance]; !known {
			codeOf[distance], d.distances = byte(len(d.distances)), append(d.distances, distance)
		}
		size = max(size, n+1)
		isIndex := isNumber && n >= 0 && n == math.Trunc(n)
		if !isIndex || len(d.distances) > 256 || size > float64(maxBytesPerState*table.Expanded) {
			return &Table[S]{general: table}
		}
	}
	d.codes = make([]byte, int(size))
	for state, distance := range table.All() {
		n, _ := state.Number()
		d.codes[int(n)] = codeOf[distance]
	}
	return d
}

// OfNumber is Distance for a table that IsDense.
func (d *Table[S]) OfNumber(n float64) float64 {
	if i := int(n); uint(i) < uint(len(d.codes)) && float64(i) == n {
		return d.distances[d.codes[i]]
	}
	return math.Inf(1)
}

// IsDense reports whether the table is a byte for each number.
func (d *Table[S]) IsDense() bool { return d.general == nil }

// Distance is +Inf for a state that reaches no goal.
func (d *Table[S]) Distance(state S) float64 {
	if d.IsDense() {
		n, isNumber := state.Number()
		if isNumber {
			return d.OfNumber(n)
		}
	} else if distance, isReached := d.general.Cost(state); isReached {
		return distance
	}
	return math.Inf(1)
}
