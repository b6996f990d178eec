package luabind

import (
	"crypto/sha256"
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// lookup is what stands behind a function from pac.patternDatabase, which captures the two callbacks.
type lookup struct {
	world   *world
	watcher *vm.Watcher
	*database
	// madeFrom is the digest of the callbacks when the table was built.
	madeFrom [sha256.Size]byte
	rebuilds int
}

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
	builtin := &vm.Builtin{Name: "patternDatabase", Run: l.distance, Twin: l.twin}
	builtin.Quick[1] = l.quickDistance
	return builtin
}

// twin shares the table, which never changes.
func (l *lookup) twin(*vm.Cloner) *vm.Builtin {
	twin := &lookup{world: l.world.cloning.world}
	if l.database != nil && (l.watcher == nil || !l.watcher.HasChanged()) {
		twin.database = l.database
	}
	return twin.builtin()
}

func (l *lookup) quickDistance(_ *vm.Runtime, state, _, _ vm.Value) vm.Value {
	n, isNumber := state.Number()
	isPlain := l.watcher != nil && l.database != nil && l.general == nil && !l.hasReadOutside
	if !isNumber || math.IsNaN(n) || !isPlain || l.watcher.HasChanged() {
		return vm.Declined
	}
	return vm.Number(l.ofNumber(n))
}

func (l *lookup) distance(f *vm.Frame) vm.Value {
	if l.watcher == nil {
		l.watcher = f.NewWatcher()
		l.watcher.DependOn(f.Captures()...)
	}
	if l.watcher.HasChanged() || l.database == nil {
		l.refresh(f.Captures()[0], f.Captures()[1])
	}
	if l.hasReadOutside {
		f.OutsideReads++
	}
	state := Value{string(l.world.pac.BytesOf(f, f.Arg(1), "state"))}
	n, isNumber := state.Number()
	if isNumber && l.general == nil {
		return vm.Number(l.ofNumber(n))
	}
	if l.general != nil {
		distance, isReached := l.general.Cost(state)
		if isReached {
			return vm.Number(distance)
		}
	}
	return vm.Number(math.Inf(1))
}

// refresh builds the table, unless what has changed has come back to what it was.
func (l *lookup) refresh(goals, predecessors vm.Value) {
	w := l.world
	w.leaveToOriginal()
	defer w.effects.excuse()()
	key := w.rt.Fingerprint(goals, predecessors)
	if l.database != nil && key == l.madeFrom && !l.hasReadOutside {
		l.watcher.Reset()
		return
	}
	if w.rt.InCallback() {
		l.rebuilds++
	}
	const manyRebuilds = 10
	if l.rebuilds == manyRebuilds {
		w.warn(predecessors.Definition().Prefix() +
			"this pattern database is built again and again, since a callback changes what its functions read")
	}
	l.database = nil // A build that fails must be tried again.
	l.watcher.Work(func() { l.database = w.database(key, goals, predecessors) })
	l.madeFrom = w.rt.Fingerprint(goals, predecessors) // Building may have filled a cache.
}
