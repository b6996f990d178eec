package vm

// Reuse is where a function changes a table that it has made the first item of a list, if it does.
func (v Value) Reuse() (Position, bool) {
	fn := v.Function()
	if fn == nil || fn.proto == nil {
		return Position{}, false
	}
	line := fn.proto.scope.ReuseLine()
	return Position{fn.proto.chunk, line}, line > 0
}
