package host

import (
	"math"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Guarded runs a Go function of the host's that sees no gopher-lua. A panic becomes a Lua error.
func Guarded(rt *vm.Runtime, name string, run func()) {
	rt.BeginHostCall(name)
	hasReturned := false
	defer func() {
		rt.EndHostCall()
		if hasReturned {
			return
		}
		raised := recover()
		if raised != nil { // Otherwise the goroutine is exiting.
			raisePanic(rt, raised)
		}
	}()
	run()
	hasReturned = true
	rt.PollNow()
}

type scalar interface {
	bool | int | float64 | string
}

// Hasten gives a builtin a way to call its Go function with neither a frame nor reflection, if that takes up to
// three scalars of one type and returns one scalar. A wrong argument is left to the builtin's Run.
func Hasten(builtin *vm.Builtin, function any) {
	hastenTaking(builtin, function, vm.Value.Int)
	hastenTaking(builtin, function, vm.Value.Number)
	hastenTaking(builtin, function, vm.Value.Text)
	hastenTaking(builtin, function, boolOf)
}

func hastenTaking[A scalar](builtin *vm.Builtin, function any, read func(vm.Value) (A, bool)) {
	hasten(builtin, function, read, func(_ *vm.Runtime, _ string, b bool) vm.Value { return vm.Bool(b) })
	hasten(builtin, function, read, func(_ *vm.Runtime, _ string, s string) vm.Value { return vm.Text(s) })
	hasten(builtin, function, read, exactInt)
	hasten(builtin, function, read, exactFloat)
}

func hasten[A, R scalar](
	builtin *vm.Builtin, function any, read func(vm.Value) (A, bool), write func(*vm.Runtime, string, R) vm.Value,
) {
	name := builtin.Name
	switch call := function.(type) {
	case func() R:
		builtin.Quick[0] = func(rt *vm.Runtime, _, _, _ vm.Value) vm.Value {
			var result R
			Guarded(rt, name, func() { result = call() })
			return write(rt, name, result)
		}
	case func(A) R:
		builtin.Quick[1] = func(rt *vm.Runtime, a, _, _ vm.Value) vm.Value {
			x, fits := read(a)
			if !fits {
				return vm.Declined
			}
			var result R
			Guarded(rt, name, func() { result = call(x) })
			return write(rt, name, result)
		}
	case func(A, A) R:
		builtin.Quick[2] = func(rt *vm.Runtime, a, b, _ vm.Value) vm.Value {
			x, xFits := read(a)
			y, yFits := read(b)
			if !xFits || !yFits {
				return vm.Declined
			}
			var result R
			Guarded(rt, name, func() { result = call(x, y) })
			return write(rt, name, result)
		}
	case func(A, A, A) R:
		builtin.Quick[3] = func(rt *vm.Runtime, a, b, c vm.Value) vm.Value {
			x, xFits := read(a)
			y, yFits := read(b)
			z, zFits := read(c)
			if !xFits || !yFits || !zFits {
				return vm.Declined
			}
			var result R
			Guarded(rt, name, func() { result = call(x, y, z) })
			return write(rt, name, result)
		}
	}
}

func boolOf(v vm.Value) (value, ok bool) { return v.Truthy(), v.Type() == vm.TypeBool }

func exactInt(rt *vm.Runtime, name string, n int) vm.Value {
	if int(float64(n)) != n || float64(n) >= 1<<63 {
		rt.Fail("bad result #1 from '%s' (the int %d has no exact value in a Lua state)", name, n)
	}
	return vm.Int(n)
}

func exactFloat(rt *vm.Runtime, name string, n float64) vm.Value {
	if math.IsNaN(n) {
		rt.Fail("bad result #1 from '%s' (the float64 NaN has no exact value in a Lua state)", name)
	}
	return vm.Number(n)
}
