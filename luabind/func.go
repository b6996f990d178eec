package luabind

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/gofunc"
)

// Func is an ordinary Go function for a script to call. See [FuncOf] and [Options.Funcs].
type Func struct{ function any }

// FuncOf wraps any Go function, such as func(x, y int) bool.
//
// Arguments convert as in [As] and results as in [ValueOf], so both are copies; a [Value] passes as it is. The
// function may be variadic, and have any number of results. A first parameter of type [context.Context] gets the
// context of the load or search. A last result of type error, if it is not nil, raises a Lua error that wraps it,
// and so does a panic. Extra arguments are ignored, and missing ones are nil.
//
// [Script.Load] fails if a parameter or a result is of a type that cannot convert.
func FuncOf[F any](function F) Func { return Func{function} }

// defineFuncs makes globals of Options.Funcs.
func (w *world) defineFuncs() error {
	for _, name := range slices.Sorted(maps.Keys(w.options.Funcs)) {
		_, isValue := w.options.Values[name]
		_, isFunction := w.options.Functions[name]
		if isValue || isFunction {
			return fmt.Errorf("Options.Funcs[%q]: the name is also in Values or Functions", name)
		}
		builtin, err := gofunc.Builtin(name, reflect.ValueOf(w.options.Funcs[name].function), w.codec, converter)
		if err != nil {
			return fmt.Errorf("Options.Funcs[%q]: %w", name, err)
		}
		w.rt.SetField(w.rt.Globals, name, w.rt.NewBuiltin(builtin))
	}
	return nil
}
