package pac

import (
	"bytes"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// sorted is pac.sorted(list, positions): a copy of the list, with the items at those positions in the order of their
// pac.key.
func (lib *Library) sorted(f *vm.Frame) vm.Value {
	type entry struct {
		item       vm.Value
		start, end int
	}
	items := ListArg(f, 1)
	positions := sortedPositions(f, len(items), make([]int, 0, 32))
	entries := make([]entry, 0, 32)
	keys := make([]byte, 0, 512)
	for _, at := range positions {
		start := len(keys)
		keys = packed.AppendCanonical(keys, lib.StateBytesOf(f, items[at], "item"))
		entries = append(entries, entry{items[at], start, len(keys)})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(keys[a.start:a.end], keys[b.start:b.end]) })
	list := f.NewTable(len(items))
	for at, item := range items {
		if len(positions) > 0 && positions[0] == at {
			item = entries[0].item
			positions, entries = positions[1:], entries[1:]
		}
		f.Append(list, item)
	}
	for key, value := range f.TableArg(1).All {
		if !key.IsNumber() {
			f.Set(list, key, value)
		}
	}
	return list.Value()
}

// sortedPositions appends the second argument's positions, from 0 and in rising order, or else all of them.
func sortedPositions(f *vm.Frame, length int, positions []int) []int {
	if f.Arg(2).IsNil() {
		for at := range length {
			positions = append(positions, at)
		}
		return positions
	}
	for _, item := range ListArg(f, 2) {
		at, isWhole := item.Int()
		if !isWhole || at < 1 || at > length {
			f.BadArg(2, "the list has no position "+item.String())
		}
		positions = append(positions, at-1)
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}
