package vm

// header is nil for a value that cannot change.
func (v Value) header() *header {
	if v.IsNumber() {
		return nil
	}
	switch v.bits {
	case tagTable:
		return &v.Table().header
	case tagFunction:
		return &v.Function().header
	case tagCell:
		return &v.cell().header
	case tagUserdata:
		return &v.Userdata().header
	}
	return nil
}

// walk offers enter each object that root reaches, and goes on only through those that it accepts. It must refuse
// any that it has seen. The globals that a function names are not followed.
func (rt *Runtime) walk(root Value, enter func(Value, *header) bool) {
	pending := rt.pending
	rt.pending = nil // enter may walk too.
	meet := func(v Value) {
		h := v.header()
		if h != nil && enter(v, h) {
			pending = append(pending, v)
		}
	}
	meet(root)
	for len(pending) > 0 {
		last := len(pending) - 1
		v := pending[last]
		pending = pending[:last]
		rt.eachPart(v, meet)
	}
	rt.pending = pending
}

// ReachesTable reports whether the globals lead to a table that is wanted.
func (rt *Runtime) ReachesTable(isWanted func(*Table) bool) (isFound bool) {
	seen := map[*header]bool{}
	rt.walk(rt.Globals.Value(), func(v Value, h *header) bool {
		if isFound || seen[h] {
			return false
		}
		seen[h] = true
		isFound = v.Table() != nil && isWanted(v.Table())
		return true
	})
	return isFound
}

// eachPart visits what an object points at.
func (rt *Runtime) eachPart(v Value, visit func(Value)) {
	switch v.bits {
	case tagTable:
		t := v.Table()
		for key, value := range t.All {
			visit(key)
			visit(value)
		}
		visit(t.Metatable().OrNil())
	case tagFunction:
		fn := v.Function()
		for _, upvalue := range fn.upvalues {
			visit(upvalue)
		}
		if fn.env != rt.Globals {
			visit(fn.env.OrNil())
		}
	case tagCell:
		visit(v.cell().value)
	case tagUserdata:
		visit(v.Userdata().metatable.OrNil())
	}
}
