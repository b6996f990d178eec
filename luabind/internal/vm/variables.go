package vm

import "github.com/pacrepl/pacrepl/luabind/internal/syntax"

// Variables finds the wanted locals in the functions that roots reach. Each is a shared variable, as from Captured;
// for a local that is never assigned, it is a new one with the same value.
func (rt *Runtime) Variables(wanted map[*syntax.Local]bool, roots ...Value) map[*syntax.Local]Value {
	found := map[*syntax.Local]Value{}
	seen := map[Value]bool{}
	var waiting []Value
	meet := func(v Value) {
		if v.header() != nil && !seen[v] {
			seen[v] = true
			waiting = append(waiting, v)
		}
	}
	for _, root := range roots {
		meet(root)
	}
	for i := 0; i < len(waiting) && len(found) < len(wanted); i++ {
		rt.eachPart(waiting[i], meet)
		fn := waiting[i].Function()
		if fn == nil || fn.proto == nil {
			continue
		}
		for at, local := range fn.proto.scope.Upvalues {
			switch {
			case !wanted[local]:
			case needsCell(local):
				found[local] = fn.upvalues[at]
			default:
				found[local] = (&cell{value: fn.upvalues[at], header: header{owner: rt.owner}}).holder()
			}
		}
	}
	return found
}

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
