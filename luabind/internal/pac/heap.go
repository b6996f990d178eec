package pac

import (
	"cmp"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// entry is one push into a priority queue, as a Lua list.
type entry struct{ *vm.Table }

// The fields of an entry.
const (
	itemField = iota + 1
	priorityField
	// turnField counts the pushes before this one, and settles ties.
	turnField
	// positionField is where the entry is in the queue's own heap.
	positionField
)

func (e entry) item() vm.Value { return e.At(itemField) }

func (e entry) number(field int) float64 {
	n, _ := e.At(field).Number()
	return n
}

func (e entry) compare(other entry) int {
	order := cmp.Compare(e.number(priorityField), other.number(priorityField))
	if order != 0 {
		return order
	}
	return cmp.Compare(e.number(turnField), other.number(turnField))
}

func sortedEntries(list *vm.Table) []entry {
	entries := make([]entry, list.Len())
	for i, value := range list.Items() {
		entries[i] = entry{value.Table()}
	}
	slices.SortFunc(entries, entry.compare)
	return entries
}

// heap is a binary heap of entries in a Lua list, with the lowest first.
type heap struct {
	rt   *vm.Runtime
	list *vm.Table
	// keepsPositions makes it write each entry's positionField.
	keepsPositions bool
}

func (h heap) at(position int) entry { return entry{h.list.At(position).Table()} }

func (h heap) put(position int, e entry) {
	h.rt.Set(h.list, vm.Int(position), e.Value())
	if h.keepsPositions {
		h.rt.Set(e.Table, vm.Int(positionField), vm.Int(position))
	}
}

func (h heap) push(e entry) {
	h.rt.Append(h.list, e.Value())
	h.siftUp(h.list.Len(), e)
}

func (h heap) siftUp(position int, e entry) {
	for position > 1 && e.compare(h.at(position/2)) < 0 {
		h.put(position, h.at(position/2))
		position /= 2
	}
	h.put(position, e)
}

func (h heap) pop() entry {
	lowest := h.at(1)
	last := entry{h.rt.Remove(h.list, h.list.Len()).Table()}
	count := h.list.Len()
	if count == 0 {
		return lowest
	}
	position := 1
	for child := 2; child <= count; child = 2 * position {
		if child < count && h.at(child+1).compare(h.at(child)) < 0 {
			child++
		}
		if last.compare(h.at(child)) < 0 {
			break
		}
		h.put(position, h.at(child))
		position = child
	}
	h.put(position, last)
	return lowest
}
