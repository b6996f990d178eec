package gofunc

import (
	"math"
	"reflect"

	"github.com/pacrepl/pacrepl/luabind/internal/host"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Builtin fails unless function is a function whose parameters and results can convert.
func Builtin(name string, function reflect.Value, codec *packed.Codec, values packed.Converter) (*vm.Builtin, error) {
	signature, err := signatureOf(function, values)
	if err != nil {
		return nil, err
	}
	bound := &boundFunc{signature: signature, function: function, codec: codec, values: values}
	for _, param := range signature.params {
		bound.scalars = append(bound.scalars, reflect.New(param).Elem())
	}
	builtin := &vm.Builtin{Name: name, Run: bound.call}
	host.SetQuick(builtin, function.Interface())
	return builtin, nil
}

// boundFunc is a Go function in one runtime.
type boundFunc struct {
	signature
	function reflect.Value
	codec    *packed.Codec
	values   packed.Converter
	// scalars are room for each parameter, which serves again since reflect.Call copies it.
	scalars []reflect.Value
}

func (b *boundFunc) call(f *vm.Frame) vm.Value {
	const usualArgs = 8
	in := make([]reflect.Value, 0, usualArgs)
	if b.takesContext {
		in = append(in, reflect.ValueOf(f.Context()))
	}
	for i, param := range b.params {
		argument := b.scalars[i]
		if !setScalar(argument, f.Arg(i+1)) {
			argument = b.argument(f, i+1, param)
		}
		in = append(in, argument)
	}
	for n := len(b.params) + 1; b.rest != nil && n <= len(f.Args); n++ {
		in = append(in, b.argument(f, n, b.rest))
	}
	var out []reflect.Value
	host.Guarded(f.Runtime, f.Name(), func() { out = b.function.Call(in) })
	if b.returnsError && !out[b.results].IsNil() {
		f.FailWith(out[b.results].Interface().(error))
	}
	if b.results == 1 {
		return b.result(f, 1, out[0])
	}
	results, several := f.ReturnMany(b.results)
	for i := range results {
		results[i] = b.result(f, i+1, out[i])
	}
	return several
}

func (b *boundFunc) argument(f *vm.Frame, n int, t reflect.Type) reflect.Value {
	target := reflect.New(t).Elem()
	if setScalar(target, f.Arg(n)) {
		return target
	}
	var value packed.View
	if !f.Arg(n).IsNil() {
		bytes, fault := b.codec.Bytes(f.Arg(n))
		if fault != nil {
			f.BadArg(n, fault.Describe("value"))
		}
		value = packed.View(bytes)
	}
	if err := b.values.ToGo(value, target); err != nil {
		f.BadArg(n, err.Error())
	}
	return target
}

// setScalar does what Converter.ToGo would for a scalar that fits, without packing it.
func setScalar(target reflect.Value, v vm.Value) bool {
	number, isNumber := v.Number()
	whole, isWhole := v.Int()
	switch {
	case isWhole && target.CanInt() && !target.OverflowInt(int64(whole)):
		target.SetInt(int64(whole))
	case isWhole && whole >= 0 && target.CanUint() && !target.OverflowUint(uint64(whole)):
		target.SetUint(uint64(whole))
	case isNumber && target.CanFloat():
		target.SetFloat(number)
	case v.IsText() && target.Kind() == reflect.String:
		target.SetString(v.String())
	case v.Type() == vm.TypeBool && target.Kind() == reflect.Bool:
		target.SetBool(v.Truthy())
	default:
		return false
	}
	return true
}

func (b *boundFunc) result(f *vm.Frame, n int, result reflect.Value) vm.Value {
	const largestExact = 1 << 53
	if result.Kind() == reflect.Interface {
		result = result.Elem()
	}
	switch {
	case !result.IsValid():
		return vm.Nil
	case result.Kind() == reflect.Bool:
		return vm.Bool(result.Bool())
	case result.Kind() == reflect.String:
		return vm.Text(result.String())
	case result.CanInt() && -largestExact <= result.Int() && result.Int() <= largestExact:
		return vm.Number(float64(result.Int()))
	case result.CanUint() && result.Uint() <= largestExact:
		return vm.Number(float64(result.Uint()))
	case result.CanFloat() && !math.IsNaN(result.Float()):
		return vm.Number(result.Float())
	}
	view, err := b.values.FromGo(result)
	if err != nil {
		f.Fail("bad result #%d from '%s' (%v)", n, f.Name(), err)
	}
	f.Reserve(len(view))
	return b.codec.Unpack(string(view), nil)
}
