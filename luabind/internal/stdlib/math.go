package stdlib

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openMath() {
	source := rand.NewPCG(0, 0)
	generator, gopher := rand.New(source), l.gopher(lua.OpenMath)
	module := l.module("math", Functions{
		"log":       logarithm,
		"modf":      wholeAndFraction,
		"tointeger": toInteger,
		"type":      numberType,
		"random":    Outside(func(f *vm.Frame) vm.Value { return random(f, generator) }),
		"randomseed": func(f *vm.Frame) vm.Value {
			source.Seed(math.Float64bits(f.NumberArg(1)), 0)
			return f.Return()
		},
	}.borrowMath(gopher, 1, "acos", "asin", "atan", "cos", "cosh", "deg", "exp", "frexp", "rad", "sin", "sinh", "tan", "tanh").
		borrowMath(gopher, 2, "atan2", "ldexp"))
	l.unary(module, "abs", func(x float64) float64 { return math.Abs(x) })
	l.unary(module, "ceil", func(x float64) float64 { return math.Ceil(x) })
	l.unary(module, "floor", func(x float64) float64 { return math.Floor(x) })
	l.unary(module, "log10", log10)
	l.unary(module, "sqrt", math.Sqrt)
	l.binary(module, "fmod", math.Mod)
	l.binary(module, "mod", math.Mod)
	l.binary(module, "pow", math.Pow)
	itself := func(x float64) float64 { return x }
	l.folding(module, "max", itself, larger)
	l.folding(module, "min", itself, smaller)
	l.rt.SetField(module, "huge", vm.Number(math.Inf(1)))
	l.rt.SetField(module, "pi", vm.Number(math.Pi))
	l.rt.SetField(module, "maxinteger", vm.Number(maxInteger))
	l.rt.SetField(module, "mininteger", vm.Number(minInteger))
}

// Every number is a float64, so the integers are the whole numbers whose successors are exact.
const (
	maxInteger = 1<<53 - 1
	minInteger = -1 << 53
)

func isInteger(x float64) bool { return x == math.Trunc(x) && x >= minInteger && x <= maxInteger }

func toInteger(f *vm.Frame) vm.Value {
	x, isNumber := f.AnyArg(1).AsNumber()
	if !isNumber || !isInteger(x) {
		return vm.Nil
	}
	return vm.Number(float64(int64(x))) // An integer has no negative zero.
}

func numberType(f *vm.Frame) vm.Value {
	x, isNumber := f.AnyArg(1).Number()
	switch {
	case !isNumber:
		return vm.Nil
	case isInteger(x):
		return vm.Text("integer")
	}
	return vm.Text("float")
}

func (l *library) unary(module *vm.Table, name string, apply func(float64) float64) {
	run := func(f *vm.Frame) vm.Value { return vm.Number(apply(f.NumberArg(1))) }
	l.rt.SetField(module, name, l.rt.NewBuiltin(vm.Builtin{Name: name, Run: run, Unary: apply}).Value())
}

func (l *library) binary(module *vm.Table, name string, apply func(a, b float64) float64) {
	run := func(f *vm.Frame) vm.Value { return vm.Number(apply(f.NumberArg(1), f.NumberArg(2))) }
	l.rt.SetField(module, name, l.rt.NewBuiltin(vm.Builtin{Name: name, Run: run, Binary: apply}).Value())
}

// folding defines a function of one or more numbers.
func (l *library) folding(module *vm.Table, name string, begin func(float64) float64, apply func(a, b float64) float64) {
	run := func(f *vm.Frame) vm.Value {
		result := begin(f.NumberArg(1))
		for n := 2; n <= len(f.Args); n++ {
			result = apply(result, f.NumberArg(n))
		}
		return vm.Number(result)
	}
	l.rt.SetField(module, name, l.rt.NewBuiltin(vm.Builtin{Name: name, Run: run, Binary: apply}).Value())
}

// larger and smaller keep the first of two that do not compare, unlike Go's max and min.
func larger(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

func smaller(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

// log10 is exact on powers of ten, where Go's can fall just short.
func log10(x float64) float64 {
	logarithm := math.Log10(x)
	if whole := math.Round(logarithm); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return logarithm
}

func logarithm(f *vm.Frame) vm.Value {
	x := f.NumberArg(1)
	if f.Arg(2).IsNil() {
		return vm.Number(math.Log(x))
	}
	switch base := f.NumberArg(2); base {
	case 2:
		return vm.Number(math.Log2(x))
	case 10:
		return vm.Number(log10(x))
	default:
		return vm.Number(math.Log(x) / math.Log(base))
	}
}

func wholeAndFraction(f *vm.Frame) vm.Value {
	whole, fraction := math.Modf(f.NumberArg(1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return f.Return(vm.Number(whole), vm.Number(fraction))
}

func random(f *vm.Frame, generator *rand.Rand) vm.Value {
	low := 1
	switch len(f.Args) {
	case 0:
		return vm.Number(generator.Float64())
	case 1:
	case 2:
		low = f.IntArg(1)
	default:
		f.Fail("wrong number of arguments")
	}
	high := f.IntArg(len(f.Args))
	if high < low {
		f.BadArg(len(f.Args), "interval is empty")
	}
	return vm.Int(low + generator.IntN(high-low+1))
}
