package packed

import (
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// longestChain bounds a walk along __index tables, as the runtime does.
const longestChain = 100

// parentOf is the table from which t inherits through __index, or nil.
func parentOf(t *vm.Table) *vm.Table {
	if t.Metatable() == nil {
		return nil
	}
	return t.Metatable().Field("__index").Table()
}

// withInherited is t, unless t inherits from a table of a state. Then it is a table that has those fields as its own.
func withInherited(rt *vm.Runtime, t *vm.Table) *vm.Table {
	if t.Metatable() == nil || !rt.Owns(t.Metatable()) || !rt.InCallback() {
		return t
	}
	var room [4]*vm.Table
	chain := append(room[:0], t)
	for last := t; last == t || !rt.IsOfState(last); {
		last = parentOf(last)
		if last == nil || len(chain) == longestChain {
			return t
		}
		chain = append(chain, last)
	}
	merged := rt.NewTable(0)
	for _, link := range chain {
		for key, value := range link.All {
			if merged.Get(key).IsNil() {
				rt.Set(merged, key, value)
			}
		}
	}
	rt.SetMetatable(merged, classAfter(rt, t.Metatable(), chain[len(chain)-1].Metatable()))
	return merged
}

// classAfter is the class of a state, with whatever else but __index is in the metatable that led to that state.
func classAfter(rt *vm.Runtime, link, class *vm.Table) *vm.Table {
	if len(link.Fields()) == 1 {
		return class
	}
	index := vm.Nil
	if class != nil {
		index = class.Field("__index")
	}
	both := rt.ShallowCopy(link)
	rt.SetField(both, "__index", index)
	return both
}

// inheritedDifference finds a field that two values, equal in their own fields, inherit differently. It is nil if
// there is none. A table with no metatable, such as a goal that is written out, goes with any class.
func inheritedDifference(a, b vm.Value) *Fault {
	first, second := a.Table(), b.Table()
	if first == nil || second == nil {
		return nil
	}
	if first.Metatable() != nil && second.Metatable() != nil && first.Metatable() != second.Metatable() {
		for _, pair := range [][2]*vm.Table{{first, second}, {second, first}} {
			name := differingField(pair[0], pair[1])
			if name != "" {
				return &Fault{problem: "differs from another state's only in what it inherits (" + name + "). " +
					"States are compared by their own fields, so store in the table what tells the two apart"}
			}
		}
	}
	for key, value := range first.All {
		fault := inheritedDifference(value, second.Get(key))
		if fault != nil {
			fault.within(first, key)
			return fault
		}
	}
	return nil
}

// differingField names something that a inherits, and that b lacks or has otherwise. It is empty if there is none.
func differingField(a, b *vm.Table) string {
	handler, other := a.Metatable().Field("__index"), b.Metatable().Field("__index")
	if handler.Function() != nil && other.Function() != nil && !handler.Function().IsSameClosure(other.Function()) {
		return "through an __index function"
	}
	parent := parentOf(a)
	for links := 0; parent != nil && links < longestChain; links++ {
		for key := range parent.All {
			name := key.String()
			if !strings.HasPrefix(name, "__") && a.Get(key).IsNil() && !areAlikeFields(fieldOf(a, key), fieldOf(b, key)) {
				return name
			}
		}
		parent = parentOf(parent)
	}
	return ""
}

// fieldOf is t[key], through __index tables alone.
func fieldOf(t *vm.Table, key vm.Value) vm.Value {
	for links := 0; t != nil && links < longestChain; links++ {
		value := t.Get(key)
		if !value.IsNil() {
			return value
		}
		t = parentOf(t)
	}
	return vm.Nil
}

func areAlikeFields(a, b vm.Value) bool {
	bitsA, isSetA := a.Set()
	bitsB, isSetB := b.Set()
	switch {
	case vm.RawEqual(a, b):
		return true
	case a.Function() != nil && b.Function() != nil:
		return a.Definition() == b.Definition()
	case a.Table() != nil && b.Table() != nil:
		return vm.SameContents(a.Table(), b.Table())
	}
	return isSetA && isSetB && bitsA == bitsB
}
