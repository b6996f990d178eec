package stdlib

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

var (
	unaryMath = map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt, "exp": math.Exp, "log10": log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"deg": func(x float64) float64 { return x * 180 / math.Pi },
		"rad": func(x float64) float64 { return x * math.Pi / 180 },
	}
	unaryNames = slices.Sorted(maps.Keys(unaryMath))
)

func (l *library) openMath() {
	module := l.module("math", Functions{
		"log":       logarithm,
		"modf":      wholeAndFraction,
		"tointeger": toInteger,
		"type":      numberType,
		"frexp": func(f *vm.Frame) vm.Value {
			fraction, exponent := math.Frexp(f.NumberArg(1))
			return f.Return(vm.Number(fraction), vm.Int(exponent))
		},
	})
	for _, name := range unaryNames {
		l.unary(module, name, unaryMath[name])
	}
	l.binary(module, "atan2", math.Atan2)
	l.binary(module, "fmod", math.Mod)
	l.binary(module, "ldexp", func(x, exponent float64) float64 { return math.Ldexp(x, int(exponent)) })
	l.binary(module, "mod", math.Mod)
	l.binary(module, "pow", math.Pow)
	itself := func(x float64) float64 { return x }
	l.folding(module, "max", itself, larger)
	l.folding(module, "min", itself, smaller)
	for name, which := range map[string]vm.Intrinsic{"abs": vm.Abs, "floor": vm.Floor, "min": vm.Min, "max": vm.Max} {
		module.Field(name).Function().Builtin().Intrinsic = which
	}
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

//go:noinline
func (l *library) unary(module *vm.Table, name string, apply func(float64) float64) {
	builtin := &vm.Builtin{Name: name, Run: func(f *vm.Frame) vm.Value { return vm.Number(apply(f.NumberArg(1))) }}
	builtin.Quick[1] = func(_ *vm.Runtime, a, _, _ vm.Value) vm.Value {
		x, ok := a.Number()
		if !ok {
			return vm.Declined
		}
		return vm.Number(apply(x))
	}
	l.rt.SetField(module, name, l.rt.NewBuiltin(builtin))
}

//go:noinline
func (l *library) withQuickPair(module *vm.Table, builtin *vm.Builtin, apply func(a, b float64) float64) {
	builtin.Quick[2] = func(_ *vm.Runtime, a, b, _ vm.Value) vm.Value {
		x, hasX := a.Number()
		y, hasY := b.Number()
		if !hasX || !hasY {
			return vm.Declined
		}
		return vm.Number(apply(x, y))
	}
	l.rt.SetField(module, builtin.Name, l.rt.NewBuiltin(builtin))
}

func (l *library) binary(module *vm.Table, name string, apply func(a, b float64) float64) {
	run := func(f *vm.Frame) vm.Value { return vm.Number(apply(f.NumberArg(1), f.NumberArg(2))) }
	l.withQuickPair(module, &vm.Builtin{Name: name, Run: run}, apply)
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
	l.withQuickPair(module, &vm.Builtin{Name: name, Run: run}, apply)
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

func (l *library) openRandom() {
	source := rand.NewPCG(0, 0)
	generator := rand.New(source)
	Register(l.rt, l.loaded.Field("math").Table(), Functions{
		"random": Outside(func(f *vm.Frame) vm.Value { return random(f, generator) }),
		"randomseed": Outside(func(f *vm.Frame) vm.Value {
			source.Seed(math.Float64bits(f.NumberArg(1)), 0)
			return f.Return()
		}),
	})
}

func random(f *vm.Frame, generator *rand.Rand) vm.Value {
	low := int64(1)
	switch len(f.Args) {
	case 0:
		return vm.Number(generator.Float64())
	case 1:
	case 2:
		low = f.Int64Arg(1)
	default:
		f.Fail("wrong number of arguments")
	}
	high := f.Int64Arg(len(f.Args))
	if high < low {
		f.BadArg(len(f.Args), "interval is empty")
	}
	return vm.Number(float64(low + generator.Int64N(high-low+1)))
}
