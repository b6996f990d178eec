package packed

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Copy is a deep copy that keeps metatables. It reports false for a value that cannot be packed, as Bytes explains.
func (c *Codec) Copy(v vm.Value) (vm.Value, bool) {
	t := v.Table()
	if t == nil {
		return v, isPackable(v)
	}
	k := copier{rt: c.rt, valuesLeft: MaxSize}
	t = k.copyTable(t, 0)
	return t.OrNil(), t != nil
}

type copier struct {
	rt *vm.Runtime
	// valuesLeft ends the copying of shared tables, which may be far more than they seem.
	valuesLeft int
}

// copyTable gives nil for a table that cannot be packed.
func (k *copier) copyTable(original *vm.Table, depth int) *vm.Table {
	rt := k.rt
	if !rt.HasOwnContents(original) {
		original = rt.Local(withInherited(rt, original))
	}
	items, fields, _ := original.Contents()
	k.valuesLeft -= 1 + len(items) + len(fields)
	if depth >= MaxDepth || k.valuesLeft < 0 {
		return nil
	}
	if original.HasObjectKeys() {
		return k.copyEntries(original, depth)
	}
	t := rt.NewLike(original)
	newItems, newFields, _ := t.Contents()
	done := copyPlain(newItems, items)
	if done < len(items) && !k.copyValues(newItems[done:], items[done:], depth) {
		return nil
	}
	done = copyPlain(newFields, fields)
	if done < len(fields) && !k.copyValues(newFields[done:], fields[done:], depth) {
		return nil
	}
	return t
}

// copyPlain copies values up to the first that needs a closer look, and counts them.
func copyPlain(to, from []vm.Value) int {
	to = to[:len(from)]
	for i, v := range from {
		if !v.IsPlainData() {
			return i
		}
		to[i] = v
	}
	return len(from)
}

func isPackable(v vm.Value) bool {
	if n, isNumber := v.Number(); isNumber {
		return !math.IsNaN(n)
	}
	_, isSet := v.Set()
	return isSet || v.IsText() || v.Type() == vm.TypeBool
}

// copyValues copies the contents of a table that is at some depth.
func (k *copier) copyValues(to, from []vm.Value, depth int) bool {
	k.rt.Poll()
	to = to[:len(from)]
	for i, v := range from {
		t := v.Table()
		switch {
		case t != nil:
			t = k.copyTable(t, depth+1)
			if t == nil {
				return false
			}
			v = t.Value()
		case !v.IsPlainData() && !isPackable(v):
			return false
		}
		to[i] = v
	}
	return true
}

func (k *copier) copyEntries(original *vm.Table, depth int) *vm.Table {
	t := k.rt.NewTable(original.Len())
	for key, value := range original.All {
		pair := [...]vm.Value{key, value}
		if !k.copyValues(pair[:], pair[:], depth) {
			return nil
		}
		k.rt.Set(t, pair[0], pair[1])
	}
	k.rt.SetMetatable(t, original.Metatable())
	return t
}
