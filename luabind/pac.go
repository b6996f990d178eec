package luabind

import (
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (w *world) openPac() {
	pac := vm.NewLastingTable(0)
	stdlib.Register(w.rt, pac, stdlib.Functions{
		"copy":            w.copy,
		"costs":           stdlib.Outside(w.costs),
		"equal":           w.equal,
		"format":          func(f *vm.Frame) vm.Value { return vm.Text(w.inspect(f.AnyArg(1))) },
		"graph":           stdlib.Outside(w.graph),
		"key":             func(f *vm.Frame) vm.Value { return vm.Text(string(w.bytesOf(f, f.Arg(1), "value"))) },
		"layout":          stdlib.Outside(w.openLayout),
		"levels":          stdlib.Outside(w.levels),
		"lines":           stdlib.Outside(w.lines),
		"matching":        new(assignment).match,
		"memoize":         w.memoize,
		"mst":             new(spanningTree).weigh,
		"param":           stdlib.Outside(w.param),
		"patternDatabase": w.patternDatabase,
		"range":           w.rangeSet,
		"set":             w.newSet,
		"solve":           stdlib.Outside(w.solve),
	})
	w.openSets()
	w.rt.SetField(w.rt.Globals, "pac", pac.Value())
}

// bytesOf packs a value into a buffer that the next packing reuses.
func (w *world) bytesOf(f *vm.Frame, v vm.Value, what string) []byte {
	bytes, fault := w.codec.Bytes(v)
	if fault != nil {
		f.Fail("bad argument to '%s' (%s)", f.Name(), fault.Describe(what))
	}
	return bytes
}

func (w *world) equal(f *vm.Frame) vm.Value {
	a, b := f.AnyArg(1), f.AnyArg(2)
	if _, isSet := packed.SetOf(a); a.Type() != b.Type() || (a.Table() == nil && !isSet) {
		return vm.Bool(vm.RawEqual(a, b))
	}
	first := append(make([]byte, 0, 128), w.bytesOf(f, a, "a")...)
	return vm.Bool(string(first) == string(w.bytesOf(f, b, "b")))
}

func (w *world) copy(f *vm.Frame) vm.Value {
	w.bytesOf(f, f.Arg(1), "value") // Refuses cycles.
	return w.codec.Copy(f.Arg(1))
}

func (w *world) memoize(f *vm.Frame) vm.Value {
	function, known := f.FunctionArg(1), map[string]vm.Value{}
	// A remembered result carries whatever was read from outside to make it.
	hasReadOutside := false
	run := func(f *vm.Frame) vm.Value {
		key := make([]byte, 0, 128)
		for _, arg := range f.Args {
			if arg.IsNil() {
				key = append(key, 0xFF) // No packed value begins so.
			} else if t := arg.Table(); t != nil && f.Field(t, "heuristicInfo").Table() != nil {
				continue // A memoized heuristic is also given the problem.
			} else {
				key = append(key, w.bytesOf(f, arg, "argument")...)
			}
		}
		result, ok := known[string(key)]
		if !ok {
			reads := f.OutsideReads
			result = f.CallOne(function, f.Args...)
			f.Keep(result)
			known[string(key)], hasReadOutside = result, hasReadOutside || f.OutsideReads != reads
		}
		if hasReadOutside {
			f.OutsideReads++
		}
		return result
	}
	return f.NewBuiltin(vm.Builtin{Name: "memoized", Run: run, Captures: []vm.Value{function}}).Value()
}
