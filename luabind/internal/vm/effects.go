package vm

import "slices"

// EffectKind is a way in which Lua reaches outside the callback that is running.
type EffectKind uint8

const (
	// ChangesTable and ChangesVariable are stores into something that outlives the callback.
	ChangesTable EffectKind = iota + 1
	ChangesVariable
	// Prints is output.
	Prints
	// ReadsOutside is a call whose result depends on more than Lua's values: math.random, a file, the host.
	ReadsOutside
)

// Effect is one such reach. Name is the variable or the function, where that is known.
type Effect struct {
	Kind EffectKind
	Name string
}

// reads are counted in callbacks and out of them.
type reads struct {
	// UnseenReads counts ReadsOutside, and Draws the random numbers among them.
	UnseenReads, Draws uint64
	// OutsideReads counts those and every other read of what no Fingerprint holds.
	OutsideReads uint64
}

type effects struct {
	// OnEffect, if set, hears of each effect of a callback, before it happens.
	OnEffect func(Effect)
	reads
	// LastUnseen names the function of the latest ReadsOutside.
	LastUnseen string
	// Entries counts the times that the host has begun to run Lua.
	Entries uint64
	// IsGuarding makes a store into a guarded table an error.
	IsGuarding bool

	guarded    []*Table
	guardFault error
}

// NoteEffect is for builtins. Stores are noted without it.
func (rt *Runtime) NoteEffect(kind EffectKind, name string) {
	if kind == ReadsOutside {
		rt.OutsideReads++
		rt.UnseenReads++
		rt.LastUnseen = name
		rt.moduleReaders |= rt.working
		if name == "random" {
			rt.Draws++
		}
	}
	if rt.OnEffect != nil && rt.InCallback() {
		rt.OnEffect(Effect{kind, name})
	}
}

// Guard makes a store into a table raise fault, while IsGuarding.
func (rt *Runtime) Guard(t *Table, fault error) {
	rt.Keep(t.Value())
	t.owner = special
	rt.guarded = append(rt.guarded, t)
	rt.guardFault = fault
}

// noteStore must precede every change to a table. The key is nil for a change that has none.
func (rt *Runtime) noteStore(t *Table, key, value Value) {
	if t.owner != rt.owner {
		rt.noteOuterStore(t, key, value)
	}
}

func (rt *Runtime) noteOuterStore(t *Table, key, value Value) {
	if t.owner == special && rt.IsGuarding && slices.Contains(rt.guarded, t) {
		rt.FailWith(rt.guardFault)
	}
	if t.isScratch() {
		rt.isTouched = rt.isTouched || t.isArgument()
	} else if rt.InCallback() {
		rt.noteLastingStore(t, key)
	}
	rt.Keep(key)
	rt.Keep(value)
	if t.owner != special {
		return
	}
	rt.noteReliedStore(key)
	rt.noteChange(&t.header, key, value)
	if t == rt.modules {
		rt.alarmWatchers(rt.moduleReaders)
	}
	if t == rt.Globals {
		rt.noteGlobalChange(key, value)
	}
}

func (rt *Runtime) noteLastingStore(t *Table, key Value) {
	switch {
	case rt.OnEffect == nil:
	case t == rt.Globals && key.IsText():
		rt.NoteEffect(ChangesVariable, key.String())
	default:
		rt.NoteEffect(ChangesTable, "")
	}
}

// noteAssignment must precede a change to a cell or a function that the running region does not own.
func (rt *Runtime) noteAssignment(h *header, name string, value Value) {
	if !h.isScratch() {
		rt.NoteEffect(ChangesVariable, name)
	}
	rt.Keep(value)
	if h.owner == special {
		rt.noteChange(h, Nil, value)
	}
}
