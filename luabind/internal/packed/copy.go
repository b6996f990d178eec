package packed

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Copy is a deep copy that keeps metatables. It reports false for a value that cannot be packed, as Bytes explains.
func (c *Codec) Copy(v vm.Value) (vm.Value, bool) {
	k := copier{rt: c.rt, valuesLeft: MaxSize}
	return k.copy(v, 0)
}

type copier struct {
	rt *vm.Runtime
	// valuesLeft ends the copying of shared tables, which may be far more than they seem.
	valuesLeft int
}

func (k *copier) copy(v vm.Value, depth int) (vm.Value, bool) {
	original := v.Table()
	if original == nil {
		return v, isPackable(v)
	}
	k.rt.Poll()
	if original.Metatable() != nil {
		original = withInherited(k.rt, original)
	}
	original = k.rt.Local(original)
	k.valuesLeft -= 1 + len(original.Items()) + len(original.Fields())
	if depth >= MaxDepth || k.valuesLeft < 0 {
		return v, false
	}
	if original.HasObjectKeys() {
		return k.copyEntries(original, depth)
	}
	t := k.rt.ShallowCopy(original)
	return t.Value(), k.deepen(t.Items(), depth) && k.deepen(t.Fields(), depth)
}

func isPackable(v vm.Value) bool {
	if n, isNumber := v.Number(); isNumber {
		return !math.IsNaN(n)
	}
	_, isSet := v.Set()
	return isSet || v.IsText() || v.Type() == vm.TypeBool
}

// deepen replaces each table among some values with its copy.
func (k *copier) deepen(values []vm.Value, depth int) (ok bool) {
	for i, v := range values {
		n, isNumber := v.Number()
		if (isNumber && !math.IsNaN(n)) || v.IsSimple() {
			continue
		}
		values[i], ok = k.copy(v, depth+1)
		if !ok {
			return false
		}
	}
	return true
}

func (k *copier) copyEntries(original *vm.Table, depth int) (vm.Value, bool) {
	t := k.rt.NewTable(original.Len())
	for key, value := range original.All {
		pair := [...]vm.Value{key, value}
		if !k.deepen(pair[:], depth) {
			return vm.Nil, false
		}
		k.rt.Set(t, pair[0], pair[1])
	}
	k.rt.SetMetatable(t, original.Metatable())
	return t.Value(), true
}
