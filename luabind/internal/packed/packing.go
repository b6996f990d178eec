package packed

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func hasNil(fields []vm.Value) bool {
	for _, field := range fields {
		if field.IsNil() {
			return true
		}
	}
	return false
}

// packingOf says how to pack a table's fields. It is nil if one has a key that is no name.
func (c *Codec) packingOf(t *vm.Table) *vm.Packing {
	const maskBits = 64
	shape, fields := t.Shape(), t.Fields()
	var nils uint64
	for i, field := range fields {
		if field.IsNil() {
			nils |= 1 << (i % maskBits)
		}
	}
	switch {
	case nils == 0 && shape.Packing != nil:
		return shape.Packing
	case nils == 0 && !shape.IsOwned():
		shape.Packing = c.newPacking(t)
		return shape.Packing
	case nils == 0:
		// Wide states that are built key by key come with the same keys again and again.
		if !slices.Equal(c.lastKeys, shape.Keys()) {
			c.lastKeys = append(c.lastKeys[:0], shape.Keys()...)
			c.lastPacking = c.newPacking(t)
		}
		return c.lastPacking
	case shape.IsOwned() || len(fields) > maskBits:
		return c.newPacking(t)
	}
	const mostRemembered = 64
	packing, isKnown := shape.PackingWithout[nils]
	if !isKnown {
		packing = c.newPacking(t)
		if shape.PackingWithout == nil {
			shape.PackingWithout = map[uint64]*vm.Packing{}
		}
		if len(shape.PackingWithout) < mostRemembered {
			shape.PackingWithout[nils] = packing
		}
	}
	return packing
}

func (c *Codec) newPacking(t *vm.Table) *vm.Packing {
	keys := t.Shape().Keys()
	for position, field := range t.Fields() {
		if !field.IsNil() && !keys[position].IsText() {
			return nil
		}
	}
	packing := &vm.Packing{Order: make([]int, 0, len(keys)), Places: make([]uint8, 0, len(keys))}
	for position, field := range t.Fields() {
		if !field.IsNil() {
			packing.Order = append(packing.Order, position)
		}
	}
	slices.SortFunc(packing.Order, func(a, b int) int { return vm.CompareNames(keys[a], keys[b]) })
	c.names = c.names[:0]
	for _, position := range packing.Order {
		c.names = appendName(c.names, keys[position])
		packing.Places = append(packing.Places, placeOf(keys[position]))
	}
	packing.ID = layoutID(c.names)
	packing.IsOrdinary = uint(packing.ID) <= longestOrdinary && !t.HasNeighbourShape()
	return packing
}
