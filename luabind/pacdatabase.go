package luabind

import (
	"crypto/sha256"
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/patterndb"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// TableCache keeps the pattern databases used most recently. Each is filed
// under a digest of all the code and data that its abstract problem can reach,
// so none is ever stale. The zero value is ready, for many goroutines at once.
type TableCache struct{ cache patterndb.Cache[Value] }

// lookup is what stands behind a function from pac.patternDatabase, which captures the two callbacks.
type lookup struct {
	world    *world
	watcher  *vm.Watcher
	database *patterndb.Table[Value]
	// checked is when the table was last known to be right.
	checked moment
	// isUnseen says that its functions read what no watcher sees, so the table serves one search or typed line.
	isUnseen bool
	// madeFrom is the digest of the callbacks when the table was built.
	madeFrom [sha256.Size]byte
	rebuilds int
}

// moment has the counts that rise when a table may have gone out of date.
type moment struct{ changes, entries uint64 }

func (l *lookup) now() moment {
	now := moment{changes: l.watcher.Changes()}
	if l.isUnseen && !l.world.effects.IsFork {
		now.entries = l.world.rt.Entries
	}
	return now
}

func (l *lookup) isCurrent() bool { return l.database != nil && l.checked == l.now() }

// patternDatabase is pac.patternDatabase. It builds on first use, so that a
// script pays only for the heuristic that is chosen.
func (w *world) patternDatabase(f *vm.Frame) vm.Value {
	if err := w.checkKeys(f.TableArg(1), "the table", "getGoalStates", "getPredecessors"); err != nil {
		f.BadArg(1, err.Error())
	}
	goals, predecessors := f.TableArg(1).Field("getGoalStates"), f.TableArg(1).Field("getPredecessors")
	if goals.Function() == nil || predecessors.Function() == nil {
		f.BadArg(1, "it needs the functions getGoalStates and getPredecessors")
	}
	l := &lookup{world: w}
	return f.NewBuiltin(l.builtin(), goals, predecessors)
}

func (l *lookup) builtin() *vm.Builtin {
	builtin := &vm.Builtin{Name: "patternDatabase", Run: l.distance, Clone: l.clone}
	builtin.Quick[1] = l.quickDistance
	return builtin
}

// clone shares the table, which never changes.
func (l *lookup) clone(c *vm.Cloner) *vm.Builtin {
	clone := &lookup{world: l.world.cloning.world}
	if l.isCurrent() {
		clone.database, clone.watcher = l.database, c.Watcher(l.watcher)
		clone.isUnseen = l.isUnseen
		clone.checked = l.checked
		clone.checked.entries = 0
	}
	return clone.builtin()
}

func (l *lookup) quickDistance(_ *vm.Runtime, state, _, _ vm.Value) vm.Value {
	n, isNumber := state.Number()
	isPlain := l.isCurrent() && l.database.IsDense() && !l.database.HasReadOutside
	if !isNumber || math.IsNaN(n) || !isPlain {
		return vm.Declined
	}
	return vm.Number(l.database.OfNumber(n))
}

func (l *lookup) distance(f *vm.Frame) vm.Value {
	if l.watcher == nil {
		l.watcher = f.NewWatcher()
		l.watcher.DependOn(f.Captures()...)
	}
	if !l.isCurrent() {
		l.refresh(f.Captures()[0], f.Captures()[1])
	}
	if l.database.HasReadOutside {
		f.OutsideReads++
	}
	if l.isUnseen {
		f.UnseenReads++
	}
	return vm.Number(l.database.Distance(Value{string(l.world.pac.StateBytesOf(f, f.Arg(1), "state"))}))
}

// refresh builds the table, unless what has changed has come back to what it was.
func (l *lookup) refresh(goals, predecessors vm.Value) {
	w := l.world
	w.effects.LeaveToOriginal()
	defer w.effects.IgnoreHindrances()()
	key := w.rt.Fingerprint(goals, predecessors)
	if l.database != nil && key == l.madeFrom && !l.database.HasReadOutside {
		l.checked = l.now()
		return
	}
	if w.rt.InCallback() && l.checked.entries == l.now().entries {
		l.rebuilds++
	}
	const manyRebuilds = 10
	if l.rebuilds == manyRebuilds {
		w.warn(predecessors.Definition().Prefix() +
			"this pattern database is built again and again, since a callback changes what its functions read")
	}
	l.database = w.options.Tables.cache.Find(key)
	l.isUnseen, l.madeFrom = false, key
	if l.database != nil {
		w.rt.SharedDatabases++
		l.watcher.DependOnAllResults() // It did not see which of them the build used.
	} else {
		work := l.watcher.Work(func() { l.database = w.database(goals, predecessors) })
		l.database.Key, l.database.HasReadOutside, l.isUnseen = key, work.IsUndigested, work.IsUnseen
		l.madeFrom = w.rt.Fingerprint(goals, predecessors) // Building may have filled a cache.
		if !work.IsUndigested && !work.HasChanged {
			w.options.Tables.cache.Add(l.database)
		}
	}
	l.checked = l.now()
}

func (w *world) database(goals, predecessors vm.Value) *patterndb.Table[Value] {
	rt := w.rt
	backward := newProblem(w)
	backward.tabulator = "a pattern database"
	backward.hooks[getStartStates] = callback{name: getGoalStates.String(), function: goals}
	backward.hooks[getSuccessors] = callback{name: getPredecessors.String(), function: predecessors}
	var options SearchOptions
	if progress := w.options.TableProgress; progress != nil {
		options.Observer.Progress = func(stats search.Stats, _ float64) { progress(stats.Expanded) }
	}
	explore := func() (*search.CostTable[Value], error) { return search.Costs(rt.Context(), backward, options) }
	return patterndb.New(nested(w, explore))
}
