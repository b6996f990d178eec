package vm

import "math/bits"

// watcherSet has a bit for each Watcher. Those past the first 31 share the last, which costs only false alarms.
type watcherSet uint32

const sharedWatcherBit = 31

type watching struct {
	// MemoHits and SharedDatabases count the work saved, so that tests can tell that it was.
	MemoHits, SharedDatabases int

	watcherCount int
	// changes counts, for each bit, the stores into what its watchers depend on.
	changes [sharedWatcherBit + 1]uint64
	// followers are, for each bit, the watchers that have used an answer of its watchers.
	followers [sharedWatcherBit + 1]watcherSet
	// working are the watchers whose function is running, and watchingHost those that reach a foreign table.
	working, watchingHost watcherSet
	// Globals are watched name by name.
	watchedNames   keyList
	watchedGlobals []header
	// modules is package.loaded. Its entries alone are watched, by moduleReaders, since it reaches every global.
	modules       *Table
	moduleReaders watcherSet
	// isEdited is indexed by Results, less one.
	isEdited []bool
	// watchingResults are the watchers that depend on the results of every memo.
	watchingResults watcherSet
}

// Watcher tells a cache when anything that its functions can reach has changed.
//
// It marks all those objects, so a store into one is noticed at no cost to any other store.
type Watcher struct {
	rt    *Runtime
	bit   int
	depth int
}

// NewWatcher makes one that depends on nothing yet.
func (rt *Runtime) NewWatcher() *Watcher {
	w := &Watcher{rt: rt, bit: min(rt.watcherCount, sharedWatcherBit)}
	rt.watcherCount++
	return w
}

// DependOn adds all that some values reach, now and later.
func (w *Watcher) DependOn(roots ...Value) {
	for _, root := range append(w.rt.commonRoots(), roots...) {
		w.rt.Keep(root)
		w.rt.watch(root, 1<<w.bit)
	}
}

// Reaches reports whether the watcher depends on an object.
func (w *Watcher) Reaches(v Value) bool {
	h := v.header()
	return h != nil && h.watchers&(1<<w.bit) != 0
}

// Changes rises with each store into what the watcher depends on. Ask before each answer.
func (w *Watcher) Changes() uint64 {
	w.rt.followers[w.bit] |= w.rt.working
	return w.rt.changes[w.bit]
}

// IsAtWork reports whether its functions are running.
func (w *Watcher) IsAtWork() bool { return w.depth > 0 }

// IsWatching reports whether some watcher is at Work.
func (rt *Runtime) IsWatching() bool { return rt.working != 0 }

// NoteUse makes the watchers at Work depend on a value that Go code has found for them.
func (rt *Runtime) NoteUse(value Value) {
	if rt.IsWatching() {
		rt.Keep(value)
		rt.watch(value, rt.working)
	}
}

// Global is a raw global, for Go code. The watchers at Work depend on it.
func (rt *Runtime) Global(name string) Value {
	if !rt.IsWatching() {
		return rt.Globals.Field(name)
	}
	value := rt.watchGlobal(name, rt.working)
	rt.NoteUse(value)
	return value
}

// WatchModules makes a store into package.loaded a change for each watcher that has read from outside.
func (rt *Runtime) WatchModules(loaded *Table) {
	loaded.owner = special
	rt.modules = loaded
}

// Work is what the watched functions did besides reading what is watched.
type Work struct {
	// HasChanged says that they stored into it, and HasDrawn that they drew a random number.
	HasChanged, HasDrawn bool
	// IsUnseen says that they read what no watcher sees, and IsUndigested what no Fingerprint holds.
	IsUnseen, IsUndigested bool
}

// Work runs the watched functions.
func (w *Watcher) Work(run func()) Work {
	rt := w.rt
	outer, changes, before := rt.working, rt.changes[w.bit], rt.reads
	rt.working |= 1 << w.bit
	w.depth++
	defer func() {
		w.depth--
		rt.working = outer
	}()
	run()
	return Work{
		HasChanged: rt.changes[w.bit] != changes, HasDrawn: rt.Draws != before.Draws,
		IsUnseen: rt.UnseenReads != before.UnseenReads, IsUndigested: rt.OutsideReads != before.OutsideReads,
	}
}

// NoteReadsOf takes what a clone has read as read by this runtime, which has used its answers.
func (rt *Runtime) NoteReadsOf(clone *Runtime) {
	rt.OutsideReads += clone.OutsideReads
	for i, name := range clone.watchedNames.keys {
		if watchers := clone.watchedGlobals[i].watchers & rt.working; watchers != 0 {
			rt.watch(rt.watchGlobal(name.String(), watchers), watchers)
		}
	}
}

// commonRoots are what any function reaches through a value's type.
func (rt *Runtime) commonRoots() []Value {
	roots := []Value{rt.MetatableOfSets.Value()}
	for _, metatable := range rt.typeMetatables {
		roots = append(roots, metatable.OrNil())
	}
	return roots
}

func (rt *Runtime) watch(root Value, watchers watcherSet) {
	for roots := []Value{root}; len(roots) > 0; {
		last := len(roots) - 1
		root, roots = roots[last], roots[:last]
		rt.walk(root, func(v Value, h *header) bool {
			if h.watchers&watchers == watchers {
				return false
			}
			h.watchers |= watchers
			h.owner = special
			if t := v.Table(); t != nil && t.IsForeign() {
				rt.watchingHost |= watchers
			}
			if fn := v.Function(); fn != nil && fn.proto != nil && fn.env == rt.Globals {
				roots = append(roots, rt.Globals.Metatable().OrNil())
				for name := range fn.proto.scope.Globals {
					roots = append(roots, rt.watchGlobal(name, watchers))
				}
			}
			return true
		})
	}
}

// watchGlobal marks a global's name, and returns its value.
func (rt *Runtime) watchGlobal(name string, watchers watcherSet) Value {
	rt.Globals.owner = special
	key := Text(name)
	at := rt.watchedNames.find(key)
	if at == notFound {
		at = len(rt.watchedGlobals)
		rt.watchedNames.add(key)
		rt.watchedGlobals = append(rt.watchedGlobals, header{})
	}
	rt.watchedGlobals[at].watchers |= watchers
	return rt.Globals.field(key)
}

// noteChange precedes the store of a key and a value into a watched object.
func (rt *Runtime) noteChange(h *header, key, value Value) {
	if h.results != 0 {
		rt.noteEdit(h.results, key, value)
	}
	if h.watchers == 0 {
		return
	}
	watchers := h.watchers
	rt.alarmWatchers(watchers)
	for _, stored := range [...]Value{key, value} {
		if stored.header() != nil {
			rt.watch(stored, watchers)
		}
	}
}

func (rt *Runtime) noteGlobalChange(name, value Value) {
	if name.IsNil() { // A new metatable may answer for any name.
		for i := range rt.watchedGlobals {
			rt.noteChange(&rt.watchedGlobals[i], Nil, value)
		}
		return
	}
	at := rt.watchedNames.find(name)
	if at != notFound {
		rt.noteChange(&rt.watchedGlobals[at], Nil, value)
	}
}

// NoteHostRan follows any time in which the host may have changed a foreign table.
func (rt *Runtime) NoteHostRan() {
	if rt.top.function == nil {
		rt.Entries++
	}
	rt.alarmWatchers(rt.watchingHost)
}

func (rt *Runtime) alarmWatchers(watchers watcherSet) {
	for ; watchers != 0; watchers &= watchers - 1 {
		bit := bits.TrailingZeros32(uint32(watchers))
		rt.changes[bit]++
		followers := rt.followers[bit]
		rt.followers[bit] = 0 // Each follows again when it next asks.
		rt.alarmWatchers(followers)
	}
}
