package luabind

import (
	"crypto/sha256"
	"math"
	"slices"
	"sync"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

const cachedTables = 16

// TableCache keeps the pattern databases used most recently. Each is filed
// under a digest of all the code and data that its abstract problem can reach,
// so none is ever stale. The zero value is ready, for many goroutines at once.
type TableCache struct {
	mutex  sync.Mutex
	tables []*database
}

func (c *TableCache) find(key [sha256.Size]byte) *database {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	at := slices.IndexFunc(c.tables, func(d *database) bool { return d.key == key })
	if at < 0 {
		return nil
	}
	found := c.tables[at]
	c.tables = append(slices.Delete(c.tables, at, at+1), found)
	return found
}

func (c *TableCache) add(d *database) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.tables = append(c.tables, d); len(c.tables) > cachedTables {
		c.tables = slices.Delete(c.tables, 0, 1)
	}
}

// database holds each abstract state's distance to a goal. If the states are
// whole numbers that lie close together and there are few distinct distances,
// it is a byte for each number; otherwise it is the search's own table.
type database struct {
	key [sha256.Size]byte
	// What was read from outside is not in the key, so such a table is not shared.
	hasReadOutside bool

	general *search.CostTable[Value]
	codes   []byte
	// distances is indexed by code. Code 0 is a state that reaches no goal.
	distances []float64
}

// maxBytesPerState is about what the general table takes.
const maxBytesPerState = 32

func newDatabase(table *search.CostTable[Value]) *database {
	d := &database{distances: []float64{math.Inf(1)}}
	codeOf, size := map[float64]byte{}, 0.0
	for state, distance := range table.All() {
		n, isNumber := state.Number()
		if _, known := codeOf[distance]; !known {
			codeOf[distance], d.distances = byte(len(d.distances)), append(d.distances, distance)
		}
		if size = max(size, n+1); !isNumber || n < 0 || n != math.Trunc(n) || len(d.distances) > 256 || size > float64(maxBytesPerState*table.Expanded) {
			return &database{general: table}
		}
	}
	d.codes = make([]byte, int(size))
	for state, distance := range table.All() {
		n, _ := state.Number()
		d.codes[int(n)] = codeOf[distance]
	}
	return d
}

func (d *database) ofNumber(n float64) float64 {
	if i := int(n); uint(i) < uint(len(d.codes)) && float64(i) == n {
		return d.distances[d.codes[i]]
	}
	return math.Inf(1)
}

func (w *world) database(key [sha256.Size]byte, goals, predecessors vm.Value) *database {
	rt := w.rt
	if d := w.options.Tables.find(key); d != nil {
		return d
	}
	backward := newProblem(w)
	backward.tabulator = "a pattern database"
	backward.hooks[getStartStates] = callback{name: getGoalStates.String(), function: goals}
	backward.hooks[getSuccessors] = callback{name: getPredecessors.String(), function: predecessors}
	var options SearchOptions
	if progress := w.options.TableProgress; progress != nil {
		options.Observer.Progress = func(stats search.Stats, _ float64) { progress(stats.Expanded) }
	}
	outsideReads := rt.OutsideReads
	d := newDatabase(nested(w, func() (*search.CostTable[Value], error) { return search.Costs(rt.Context(), backward, options) }))
	if d.key, d.hasReadOutside = key, rt.OutsideReads != outsideReads; !d.hasReadOutside {
		w.options.Tables.add(d)
	}
	return d
}
