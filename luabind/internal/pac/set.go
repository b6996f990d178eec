package pac

import (
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// maxMember keeps one set, at a bit a number, well inside the size of a state.
const maxMember = 1<<26 - 1

func (lib *Library) openSets() {
	methods := lib.rt.NewLibrary(8)
	stdlib.Register(lib.rt, methods, stdlib.Functions{
		"has":          has,
		"with":         func(f *vm.Frame) vm.Value { return lib.toggle(f, true) },
		"without":      func(f *vm.Frame) vm.Value { return lib.toggle(f, false) },
		"subset":       isSubset,
		"list":         members,
		"union":        func(f *vm.Frame) vm.Value { return lib.combine(f, func(a, b byte) byte { return a | b }) },
		"intersection": func(f *vm.Frame) vm.Value { return lib.combine(f, func(a, b byte) byte { return a & b }) },
		"difference":   func(f *vm.Frame) vm.Value { return lib.combine(f, func(a, b byte) byte { return a &^ b }) },
	})
	stdlib.Register(lib.rt, lib.rt.MetatableOfSets, stdlib.Functions{
		"__len":      func(f *vm.Frame) vm.Value { return vm.Int(setArg(f, 1).Len()) },
		"__eq":       func(f *vm.Frame) vm.Value { return vm.Bool(setArg(f, 1) == setArg(f, 2)) },
		"__tostring": func(f *vm.Frame) vm.Value { return vm.Text(lib.Inspect(f.Arg(1))) },
	})
	stdlib.SetQuick(methods, "has", quickHas, 2)
	stdlib.SetQuick(methods, "with", quickToggle(true), 2)
	stdlib.SetQuick(methods, "without", quickToggle(false), 2)
	misuse := lib.rt.NewLibrary(1)
	stdlib.Register(lib.rt, misuse, stdlib.Functions{"__index": func(f *vm.Frame) vm.Value {
		if _, isNumber := f.Arg(2).Number(); isNumber {
			f.Fail("a set has no index; ask set:has(n), or take set:list()")
		}
		return vm.Nil
	}})
	lib.rt.SetMetatable(methods, misuse)
	lib.rt.SetField(lib.rt.MetatableOfSets, "__index", methods.Value())
}

func setArg(f *vm.Frame, n int) packed.Set {
	set, ok := packed.SetOf(f.Arg(n))
	if !ok && n == 1 && len(f.Args) < 2 {
		f.BadArg(n, "set expected; call it with a colon, as in set:"+f.Name()+"(...)")
	} else if !ok {
		f.WrongType(n, "set")
	}
	return set
}

// refuseMore is for a function whose further arguments would look as if they counted.
func refuseMore(f *vm.Frame, count int, usage string) {
	if !f.Arg(count + 1).IsNil() {
		f.Fail("'%s' takes %s", f.Name(), usage)
	}
}

func asMember(v vm.Value) (int, bool) {
	n, isNumber := v.Number()
	return int(n), isNumber && n >= 0 && n <= maxMember && n == float64(int(n))
}

func (lib *Library) member(f *vm.Frame, n int, v vm.Value) int {
	member, ok := asMember(v)
	if !ok {
		f.BadArg(n, fmt.Sprintf("a set holds whole numbers from 0 to %d, not %s", maxMember, lib.Brief(v)))
	}
	return member
}

// withRoom lengthens bits to hold member.
func withRoom(bits []byte, member int) []byte {
	return append(bits, make([]byte, max(0, member/8+1-len(bits)))...)
}

func (lib *Library) newSet(f *vm.Frame) vm.Value {
	bits := make([]byte, 0, 64)
	if !f.Arg(1).IsNil() {
		for _, item := range ListArg(f, 1) {
			member := lib.member(f, 1, item)
			bits = withRoom(bits, member)
			bits[member/8] |= 1 << (member % 8)
		}
	}
	return packed.SetValue(f.Runtime, bits)
}

// rangeSet is pac.range(n), the set of 1 to n.
func (lib *Library) rangeSet(f *vm.Frame) vm.Value {
	refuseMore(f, 1, "one number, n, and gives the set of 1 to n")
	last := lib.member(f, 1, f.Arg(1))
	bits := withRoom(nil, last)
	for member := 1; member <= last; member++ {
		bits[member/8] |= 1 << (member % 8)
	}
	return packed.SetValue(f.Runtime, bits)
}

func quickHas(_ *vm.Runtime, v, n, _ vm.Value) vm.Value {
	set, isSet := packed.SetOf(v)
	if !isSet {
		return vm.Declined
	}
	member, isWhole := n.Int()
	return vm.Bool(isWhole && set.Has(member))
}

//go:noinline
func quickToggle(wanted bool) vm.Quick {
	return func(rt *vm.Runtime, v, n, _ vm.Value) vm.Value {
		set, isSet := packed.SetOf(v)
		member, isMember := asMember(n)
		switch {
		case isSet && n.IsNil():
			return v
		case !isSet || !isMember:
			return vm.Declined
		case set.Has(member) == wanted:
			return v
		}
		return flipped(rt, set, member)
	}
}

func flipped(rt *vm.Runtime, set packed.Set, member int) vm.Value {
	bits := withRoom(append(make([]byte, 0, 64), set...), member)
	bits[member/8] ^= 1 << (member % 8)
	return packed.SetValue(rt, bits)
}

func has(f *vm.Frame) vm.Value {
	member, ok := asMember(f.Arg(2))
	return vm.Bool(setArg(f, 1).Has(member) && ok)
}

// toggle takes nil for no member, so that set:without(maze:foodAt(p)) needs no test.
func (lib *Library) toggle(f *vm.Frame, wanted bool) vm.Value {
	set := setArg(f, 1)
	refuseMore(f, 2, "one member; for several, use union or difference")
	if f.Arg(2).IsNil() {
		return f.Arg(1)
	}
	member := lib.member(f, 2, f.Arg(2))
	if set.Has(member) == wanted {
		return f.Arg(1)
	}
	return flipped(f.Runtime, set, member)
}

func isSubset(f *vm.Frame) vm.Value {
	part, whole := setArg(f, 1), setArg(f, 2)
	refuseMore(f, 2, "one other set")
	for i := range len(part) {
		var allowed byte
		if i < len(whole) {
			allowed = whole[i]
		}
		if part[i]&^allowed != 0 {
			return vm.Bool(false)
		}
	}
	return vm.Bool(true)
}

func members(f *vm.Frame) vm.Value {
	set := setArg(f, 1)
	list := f.NewList(set.Len())
	items := list.Items()
	for member := range set.All() {
		items[0], items = vm.Int(member), items[1:]
	}
	return list.Value()
}

func (lib *Library) combine(f *vm.Frame, merge func(a, b byte) byte) vm.Value {
	a, b := setArg(f, 1), setArg(f, 2)
	refuseMore(f, 2, "one other set")
	bits := withRoom(append(make([]byte, 0, 64), a...), 8*len(b))
	for i := range bits {
		var other byte
		if i < len(b) {
			other = b[i]
		}
		bits[i] = merge(bits[i], other)
	}
	return packed.SetValue(f.Runtime, bits)
}
