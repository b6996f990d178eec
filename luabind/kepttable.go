package luabind

import (
	"crypto/sha256"

	"github.com/pacrepl/pacrepl/luabind/internal/patterndb"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// TableCache keeps the tables of pac.patternDatabase and pac.relaxed that were used most recently. Each is filed
// under a digest of all the code and data that its simpler problem can reach,
// so none is ever stale. The zero value is ready, for many goroutines at once.
type TableCache struct{ cache patterndb.Cache[Value] }

// keptTable is the table behind a look-up function. It is built on first use, so that a script pays only for the
// heuristic that is chosen, and again when anything that the function's captures reach has changed.
type keptTable struct {
	world   *world
	watcher *vm.Watcher
	table   *patterndb.Table[Value]
	// checked is when the table was last known to be right.
	checked moment
	// isUnseen says that its functions read what no watcher sees, so the table serves one search or typed line.
	isUnseen bool
	// madeFrom is the digest of the recipe's inputs when the table was built.
	madeFrom [sha256.Size]byte
	rebuilds int
}

// tableRecipe says how to make a keptTable's table.
type tableRecipe struct {
	// subject names the table in messages.
	subject string
	// inputs, with all that they reach, decide the table. Warnings are placed at the first, a function.
	inputs []vm.Value
	build  func() *patterndb.Table[Value]
}

// moment has the counts that rise when a table may have gone out of date.
type moment struct{ changes, entries uint64 }

func (k *keptTable) now() moment {
	now := moment{changes: k.watcher.Changes()}
	if k.isUnseen && !k.world.effects.IsFork {
		now.entries = k.world.rt.Entries
	}
	return now
}

func (k *keptTable) isCurrent() bool { return k.table != nil && k.checked == k.now() }

// clone shares the table, which never changes.
func (k *keptTable) clone(c *vm.Cloner) keptTable {
	clone := keptTable{world: k.world.cloning.world}
	if k.isCurrent() {
		clone.table, clone.watcher = k.table, c.Watcher(k.watcher)
		clone.isUnseen = k.isUnseen
		clone.checked = k.checked
		clone.checked.entries = 0
	}
	return clone
}

// use returns the table, and counts what its build read as read by the look-up f.
func (k *keptTable) use(f *vm.Frame, recipe func(*vm.Frame) tableRecipe) *patterndb.Table[Value] {
	if k.watcher == nil {
		k.watcher = f.NewWatcher()
		k.watcher.DependOn(f.Captures()...)
	}
	if !k.isCurrent() {
		k.world.effects.LeaveToOriginal()
		k.refresh(recipe(f))
	}
	if k.table.HasReadOutside {
		f.OutsideReads++
	}
	if k.isUnseen {
		f.UnseenReads++
	}
	return k.table
}

// refresh builds the table, unless what has changed has come back to what it was.
func (k *keptTable) refresh(recipe tableRecipe) {
	w := k.world
	if k.watcher.IsAtWork() {
		w.rt.Fail("%s is looked up by one of the functions that build it", recipe.subject)
	}
	defer w.effects.IgnoreHindrances()()
	key := w.rt.Fingerprint(recipe.inputs...)
	if k.table != nil && key == k.madeFrom && !k.table.HasReadOutside {
		k.checked = k.now()
		return
	}
	if w.rt.InCallback() && k.checked.entries == k.now().entries {
		k.rebuilds++
	}
	const manyRebuilds = 10
	if k.rebuilds == manyRebuilds {
		w.warn(recipe.inputs[0].Definition().Prefix() + recipe.subject +
			" is built again and again, since a callback changes what its functions read")
	}
	k.table = w.options.Tables.cache.Find(key)
	k.isUnseen, k.madeFrom = false, key
	if k.table != nil {
		w.rt.SharedDatabases++
		k.watcher.DependOnAllResults() // It did not see which of them the build used.
	} else {
		work := k.watcher.Work(func() { k.table = recipe.build() })
		k.table.Key, k.table.HasReadOutside, k.isUnseen = key, work.IsUndigested, work.IsUnseen
		k.madeFrom = w.rt.Fingerprint(recipe.inputs...) // Building may have filled a cache.
		if !work.IsUndigested && !work.HasChanged {
			w.options.Tables.cache.Add(k.table)
		}
	}
	k.checked = k.now()
}

// tableOptions make a build report its progress.
func (w *world) tableOptions() (options SearchOptions) {
	if progress := w.options.TableProgress; progress != nil {
		options.Observer.Progress = func(stats search.Stats, _ float64) { progress(stats.Expanded) }
	}
	return options
}
