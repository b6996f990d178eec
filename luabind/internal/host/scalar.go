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

// reader and writer convert an argument and a result.
type (
	reader[T scalar] func(vm.Value) (value T, fits bool)
	writer[T scalar] func(rt *vm.Runtime, name string, result T) vm.Value
)

// SetQuick gives a builtin a way to call its Go function with neither a frame nor reflection, if that returns one
// scalar and takes up to three, of which only the last may differ in type. A wrong argument is left to Run.
func SetQuick(builtin *vm.Builtin, function any) {
	setQuickGiving(builtin, function, func(_ *vm.Runtime, _ string, b bool) vm.Value { return vm.Bool(b) })
	setQuickGiving(builtin, function, func(rt *vm.Runtime, _ string, s string) vm.Value {
		rt.Reserve(len(s))
		return vm.Text(s)
	})
	setQuickGiving(builtin, function, exactInt)
	setQuickGiving(builtin, function, exactFloat)
}

func setQuickGiving[R scalar](builtin *vm.Builtin, function any, write writer[R]) {
	name := builtin.Name
	call, takesNothing := function.(func() R)
	if takesNothing {
		builtin.Quick[0] = func(rt *vm.Runtime, _, _, _ vm.Value) vm.Value {
			var result R
			Guarded(rt, name, func() { result = call() })
			return write(rt, name, result)
		}
	}
	setQuickTaking(builtin, function, vm.Value.Int, write)
	setQuickTaking(builtin, function, vm.Value.Number, write)
	setQuickTaking(builtin, function, vm.Value.Text, write)
	setQuickTaking(builtin, function, boolOf, write)
}

func setQuickTaking[A, R scalar](builtin *vm.Builtin, function any, read reader[A], write writer[R]) {
	name := builtin.Name
	call, takesOne := function.(func(A) R)
	if takesOne {
		builtin.Quick[1] = func(rt *vm.Runtime, a, _, _ vm.Value) vm.Value {
			x, fits := read(a)
			if !fits {
				return vm.Declined
			}
			var result R
			Guarded(rt, name, func() { result = call(x) })
			return write(rt, name, result)
		}
	}
	setQuickSeveral(builtin, function, read, vm.Value.Int, write)
	setQuickSeveral(builtin, function, read, vm.Value.Number, write)
	setQuickSeveral(builtin, function, read, vm.Value.Text, write)
	setQuickSeveral(builtin, function, read, boolOf, write)
}

func setQuickSeveral[A, Z, R scalar](
	builtin *vm.Builtin, function any, read reader[A], readLast reader[Z], write writer[R],
) {
	name := builtin.Name
	switch call := function.(type) {
	case func(A, Z) R:
		builtin.Quick[2] = func(rt *vm.Runtime, a, b, _ vm.Value) vm.Value {
			x, xFits := read(a)
			y, yFits := readLast(b)
			if !xFits || !yFits {
				return vm.Declined
			}
			var result R
			Guarded(rt, name, func() { result = call(x, y) })
			return write(rt, name, result)
		}
	case func(A, A, Z) R:
		builtin.Quick[3] = func(rt *vm.Runtime, a, b, c vm.Value) vm.Value {
			x, xFits := read(a)
			y, yFits := read(b)
			z, zFits := readLast(c)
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
