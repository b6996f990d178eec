package pac

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// A priority queue is a heap of entries. From its first update it also has an index, which gives for each waiting item
// a heap of that item's entries, since an item may be pushed many times. Only the first of those is ever popped or
// lowered, so it stays the first.

func (c container) entries() heap { return heap{c.Runtime, c.table(frontSlot), true} }

func (c container) priorityArg() float64 {
	priority, isNumber := c.Arg(2).Number()
	switch {
	case len(c.Args) < 2:
		c.BadArg(2, "a priority is needed, as in queue:"+c.Name()+"(item, priority)")
	case !isNumber:
		c.BadArg(2, "the priority must be a number, not a "+c.Arg(2).Type().String()+" value")
	case math.IsNaN(priority):
		c.BadArg(2, "the priority is NaN")
	}
	refuseMore(c.Frame, 2, "one item and its priority; put several values in a table")
	return priority
}

func (c container) pushWithPriority() vm.Value {
	c.add(c.itemArg(), c.priorityArg())
	return c.Return()
}

func (c container) add(item vm.Value, priority float64) {
	turn, _ := c.slots.At(pushesSlot).Number()
	c.Set(c.slots, vm.Int(pushesSlot), vm.Number(turn+1))
	e := entry{listWith(c.Frame, item, vm.Number(priority), vm.Number(turn), vm.Int(0))}
	index := c.takeIndex()
	c.entries().push(e)
	if index != nil {
		c.enter(index, e)
		c.Set(c.slots, vm.Int(indexSlot), index.Value())
	}
}

// takeIndex leaves the queue with no index while it grows. So if memory runs out midway, update makes a new one.
func (c container) takeIndex() *vm.Table {
	index := c.table(indexSlot)
	if index != nil {
		c.Set(c.slots, vm.Int(indexSlot), vm.False)
	}
	return index
}

func (c container) popLowest() vm.Value {
	c.checkPop()
	item := c.entries().pop().item()
	byKey, key := placeIn(c.table(indexSlot), item)
	if byKey == nil {
		return item
	}
	same := heap{rt: c.Runtime, list: byKey.Get(key).Table()}
	same.pop()
	if same.list.Len() == 0 {
		c.Set(byKey, key, vm.Nil)
	}
	return item
}

func (c container) update() vm.Value {
	item, priority := c.itemArg(), c.priorityArg()
	e := c.firstEntryOf(item)
	switch {
	case e.Table == nil:
		c.add(item, priority)
	case c.entries().at(int(e.number(positionField))) != e:
		c.Fail("an item's __eq popped from the priority queue, or gave answers that disagree")
	case priority < e.number(priorityField):
		c.Set(e.Table, vm.Int(priorityField), vm.Number(priority))
		c.entries().siftUp(int(e.number(positionField)), e)
	}
	return c.Return()
}

// firstEntryOf finds, of the entries whose item is == to this one, the first to be popped. It has no table if none is.
func (c container) firstEntryOf(item vm.Value) entry {
	isEqual := c.Metamethod(item, "__eq")
	if !isEqual.IsNil() && (item.Table() != nil || item.Userdata() != nil) {
		return c.scanFor(item, isEqual)
	}
	byKey, key := placeIn(c.index(), item)
	if byKey == nil || byKey.Get(key).IsNil() {
		return entry{}
	}
	return heap{list: byKey.Get(key).Table()}.at(1)
}

// scanFor asks an item's __eq about each entry, as no index can know what it will say.
func (c container) scanFor(item, isEqual vm.Value) (first entry) {
	entries := c.entries()
	for position := 1; position <= entries.list.Len(); position++ {
		c.Poll()
		e := entries.at(position)
		if first.Table != nil && first.compare(e) < 0 {
			continue
		}
		other := e.item()
		isComparable := other.Type() == item.Type() && vm.RawEqual(c.Metamethod(other, "__eq"), isEqual)
		if vm.RawEqual(other, item) || (isComparable && c.CallOne(isEqual, other, item).Truthy()) {
			first = e
		}
	}
	return first
}

// index is a list of two dictionaries. The first is keyed by items, and the second by what stands for an item.
func (c container) index() *vm.Table {
	index := c.table(indexSlot)
	if index != nil {
		return index
	}
	index = listWith(c.Frame, c.NewTable(0).Value(), c.NewTable(0).Value())
	entries := c.entries()
	for position := 1; position <= entries.list.Len(); position++ {
		c.Poll()
		c.enter(index, entries.at(position))
	}
	c.Set(c.slots, vm.Int(indexSlot), index.Value())
	return index
}

// placeIn says where an index keeps an item's entries. The table is nil if there is no index, and for NaN.
func placeIn(index *vm.Table, item vm.Value) (byKey *vm.Table, key vm.Value) {
	if index == nil || !vm.RawEqual(item, item) {
		return nil, vm.Nil
	}
	members, isSet := item.Set()
	n, isNumber := item.Number()
	switch {
	case isSet: // == compares sets by their members.
		return index.At(2).Table(), vm.Text(members)
	case isNumber && n > 0: // Rising whole numbers would make a list, which never gives back the room of its holes.
		return index.At(2).Table(), vm.Number(-n)
	}
	return index.At(1).Table(), item
}

func (c container) enter(index *vm.Table, e entry) {
	byKey, key := placeIn(index, e.item())
	switch {
	case byKey == nil:
	case byKey.Get(key).IsNil():
		c.Set(byKey, key, listWith(c.Frame, e.Value()).Value())
	default:
		heap{rt: c.Runtime, list: byKey.Get(key).Table()}.push(e)
	}
}
