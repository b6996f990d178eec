package vm

// BeginHostCall precedes a call of the embedding program's code, which no yield may cross.
func (rt *Runtime) BeginHostCall(name string) {
	rt.NoteEffect(ReadsOutside, name)
	rt.yieldBarriers++
}

// EndHostCall follows it, however it ended.
func (rt *Runtime) EndHostCall() {
	rt.yieldBarriers--
	rt.NoteHostRan()
}

// PollNow is Poll for when the host may have seen the context end before the alarm has rung.
func (rt *Runtime) PollNow() {
	if rt.ctx.Err() != nil {
		rt.CheckContext()
	}
}

// NewForeign makes a table of a store that has its contents already.
func (rt *Runtime) NewForeign(store Store, length int) *Table {
	shape := &Shape{isOwned: true, foreign: &foreign{Store: store, border: length}}
	return &Table{shape: shape, metatable: foreignMark, header: header{owner: special}}
}

// Address tells apart the tables, functions, userdata, sets and coroutines that are alive.
func (v Value) Address() uintptr { return uintptr(v.pointer) }

// CalledAs is how a builtin's caller spells it, such as "global 'f'", or empty if that is not known.
func (f *Frame) CalledAs() string {
	if f.caller.Position().Chunk == nil {
		return ""
	}
	return f.caller.step.calleeName()
}

// SetIndex is object[key] = value, with metamethods.
func (rt *Runtime) SetIndex(object, key, value Value) {
	rt.top.setIndex(object, key, value, "")
}
