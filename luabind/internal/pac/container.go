package pac

import (
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// container is the contents of a stack, a queue or a priority queue: a Lua list that each method captures. A script
// cannot reach it, but pools, clones, memos, fingerprints and the memory budget treat it as they do any table.
type container struct {
	*vm.Frame
	slots *vm.Table
}

// The slots of a container.
const (
	// kindSlot has what messages call it. It also tells the kinds apart in a fingerprint.
	kindSlot = iota + 1
	// frontSlot is a list with the next item last. In a priority queue it is a heap of entries.
	frontSlot
	// backSlot is a list of a queue's later items, oldest first.
	backSlot
	// pushesSlot counts the pushes into a priority queue, and indexSlot has its index, or false.
	pushesSlot
	indexSlot
)

const priorityKind = "priority queue"

var (
	isEmptyMethod = method("isEmpty", func(c container) vm.Value { return vm.Bool(c.count() == 0) })
	popMethod     = method("pop", container.pop)
	lengthMethod  = method("__len", func(c container) vm.Value { return vm.Int(c.count()) })
	indexMethod   = method("__index", container.refuseIndex)

	stackMethods    = []*vm.Builtin{isEmptyMethod, popMethod, pushMethod(frontSlot)}
	queueMethods    = []*vm.Builtin{isEmptyMethod, popMethod, pushMethod(backSlot)}
	priorityMethods = []*vm.Builtin{
		isEmptyMethod, method("pop", container.popLowest), method("push", container.pushWithPriority),
		method("update", container.update),
	}
)

// method makes a function that may be called with either . or :. It captures the script's table, and then the slots.
func method(name string, run func(container) vm.Value) *vm.Builtin {
	return vm.Shared(&vm.Builtin{Name: name, Run: func(f *vm.Frame) vm.Value {
		self := f.Captures()[0]
		c := container{f, f.Captures()[1].Table()}
		if f.Arg(1) == self {
			f.Args = f.Args[1:]
		}
		if self.Table().Len() > 0 {
			f.Fail("this %s was given an item by table.insert or by index; use push", c.kind())
		}
		return run(c)
	}})
}

// containerMaker gives each container its own methods and metatable, so a script that makes none pays for none.
func (lib *Library) containerMaker(kind string, methods []*vm.Builtin) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
		refuseMore(f, 0, "no arguments; push the items one by one")
		self := f.NewTable(0)
		slots := listWith(f, vm.Text(kind), f.NewTable(0).Value(), f.NewTable(0).Value(), vm.Int(0), vm.False)
		captures := []vm.Value{self.Value(), slots.Value()}
		for _, builtin := range methods {
			f.SetField(self, builtin.Name, f.NewBuiltin(builtin, captures...))
		}
		metatable := f.NewTable(0)
		f.SetField(metatable, "__name", vm.Text(kind))
		for _, builtin := range [...]*vm.Builtin{lengthMethod, indexMethod, lib.toStringMethod()} {
			f.SetField(metatable, builtin.Name, f.NewBuiltin(builtin, captures...))
		}
		f.SetMetatable(self, metatable)
		return self.Value()
	}
}

func (lib *Library) toStringMethod() *vm.Builtin {
	if lib.toString == nil {
		lib.toString = &vm.Builtin{
			Name:  "__tostring",
			Run:   func(f *vm.Frame) vm.Value { return vm.Text(lib.Inspect(f.Captures()[0])) },
			Clone: func(*vm.Cloner) *vm.Builtin { return lib.clone.toStringMethod() },
		}
	}
	return lib.toString
}

func listWith(f *vm.Frame, items ...vm.Value) *vm.Table {
	list := f.NewList(len(items))
	copy(list.Items(), items)
	return list
}

func (c container) kind() string { return c.slots.At(kindSlot).String() }

func (c container) table(slot int) *vm.Table { return c.slots.At(slot).Table() }

func (c container) count() int { return c.table(frontSlot).Len() + c.table(backSlot).Len() }

func (c container) refuseIndex() vm.Value {
	if c.Arg(1).IsNumber() {
		c.Fail("a %s has no index; take its items with pop", c.kind())
	}
	return vm.Nil
}

func (c container) itemArg() vm.Value {
	if c.Arg(1).IsNil() {
		c.BadArg(1, "a "+c.kind()+" cannot hold nil")
	}
	return c.Arg(1)
}

func pushMethod(slot int) *vm.Builtin {
	return method("push", func(c container) vm.Value {
		item := c.itemArg()
		if !c.Arg(2).IsNil() {
			c.Fail("a %s's push takes one item and no priority; put several values in a table, "+
				"or use pac.priorityQueue()", c.kind())
		}
		c.Append(c.table(slot), item)
		return c.Return()
	})
}

func (c container) checkPop() {
	refuseMore(c.Frame, 0, "no arguments")
	if c.count() == 0 {
		c.Fail("pop from an empty %s; ask isEmpty() first", c.kind())
	}
}

func (c container) pop() vm.Value {
	c.checkPop()
	if c.table(frontSlot).Len() == 0 {
		c.bringBackToFront()
	}
	front := c.table(frontSlot)
	return c.Remove(front, front.Len())
}

// bringBackToFront moves each item of a queue once, so a pop takes constant time on average.
func (c container) bringBackToFront() {
	front, back := c.table(frontSlot), c.table(backSlot)
	for i, j := 1, back.Len(); i < j; i, j = i+1, j-1 {
		first, last := back.At(i), back.At(j)
		c.Set(back, vm.Int(i), last)
		c.Set(back, vm.Int(j), first)
	}
	c.Set(c.slots, vm.Int(frontSlot), back.Value())
	c.Set(c.slots, vm.Int(backSlot), front.Value())
}

// asContainer recognises the table that a script holds. The result has no frame, and is only for reading.
func asContainer(t *vm.Table) (container, bool) {
	if t.Metatable() == nil {
		return container{}, false
	}
	length := t.Metatable().Field("__len").Function()
	if length == nil || length.Builtin() != lengthMethod {
		return container{}, false
	}
	return container{slots: length.Captures()[1].Table()}, true
}

// container shows the first items, in the order in which they would be popped.
func (in *inspector) container(c container) string {
	const mostShown = 20
	if c.count() == 0 {
		return "<empty " + c.kind() + ">"
	}
	wasFlat := in.isFlat
	in.isFlat = true
	defer func() { in.isFlat = wasFlat }()
	front, back := c.table(frontSlot), c.table(backSlot)
	var entries []entry
	if c.kind() == priorityKind {
		entries = sortedEntries(front)
	}
	var parts []string
	for i := range c.count() {
		in.budget--
		if i == mostShown || in.budget < 0 {
			parts = append(parts, "...")
			break
		}
		switch {
		case entries != nil:
			parts = append(parts, in.value(entries[i].item())+" at "+in.value(entries[i].At(priorityField)))
		case i < front.Len():
			parts = append(parts, in.value(front.At(front.Len()-i)))
		default:
			parts = append(parts, in.value(back.At(i-front.Len()+1)))
		}
	}
	return fmt.Sprintf("<%s of %d, next first: %s>", c.kind(), c.count(), strings.Join(parts, ", "))
}
