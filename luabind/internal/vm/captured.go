package vm

// Captured is where a Lua function keeps each local that it captured, by name. Copying
// one such place to another shares the variable, if both locals are marked as assigned.
func (v Value) Captured() map[string]*Value {
	fn := v.Function()
	places := map[string]*Value{}
	for i, local := range fn.proto.scope.Upvalues {
		places[local.Name] = &fn.upvalues[i]
	}
	return places
}

// Variable is the value now of a shared variable from Captured.
func (v Value) Variable() Value { return v.cell().value }
