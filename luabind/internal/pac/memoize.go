package pac

import (
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (lib *Library) memoize(f *vm.Frame) vm.Value {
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
				key = append(key, lib.BytesOf(f, arg, "argument")...)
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
