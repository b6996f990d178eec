package vm

// These serve the builtins' Quick forms.

// ReturnTwo is Return for two values.
func (rt *Runtime) ReturnTwo(first, second Value) Value {
	rt.results = append(rt.results[:0], first, second)
	return several
}

// NewIterator is NewBuiltin for three captures, in one allocation. It is only for a running script.
func (rt *Runtime) NewIterator(builtin *Builtin, a, b, c Value) Value {
	rt.charge(functionBytes + 3*valueBytes)
	made := &struct {
		Function
		captures [3]Value
	}{Function{builtin: builtin, header: header{owner: rt.owner}}, [3]Value{a, b, c}}
	made.upvalues = made.captures[:]
	return made.Value()
}
