// Package gofunc lets Lua call an ordinary Go function, whose arguments and results it converts by reflection.
package gofunc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
)

// signature is a Go function as Lua sees it.
type signature struct {
	// params leave out a context and a variadic list, whose elements are of type rest.
	params []reflect.Type
	rest   reflect.Type
	// results leaves out an error.
	results                    int
	takesContext, returnsError bool
}

func signatureOf(function reflect.Value, values packed.Converter) (signature, error) {
	switch {
	case !function.IsValid() || function.Kind() == reflect.Func && function.IsNil():
		return signature{}, errors.New("the function is nil")
	case function.Kind() != reflect.Func:
		return signature{}, fmt.Errorf("a Go %s is not a function", function.Type())
	}
	var s signature
	t := function.Type()
	for i := range t.NumIn() {
		param := t.In(i)
		switch {
		case i == 0 && param == reflect.TypeFor[context.Context]():
			s.takesContext = true
			continue
		case i == t.NumIn()-1 && t.IsVariadic():
			param = param.Elem()
			s.rest = param
		default:
			s.params = append(s.params, param)
		}
		if err := checkConvertible(param, values, false); err != nil {
			return signature{}, fmt.Errorf("parameter %d: %w", i+1, err)
		}
	}
	for i := range t.NumOut() {
		if i == t.NumOut()-1 && isError(t.Out(i)) {
			s.returnsError = true
			break
		}
		if err := checkConvertible(t.Out(i), values, true); err != nil {
			return signature{}, fmt.Errorf("result %d: %w", i+1, err)
		}
		s.results++
	}
	return s, nil
}

func isError(t reflect.Type) bool {
	canBeNil := t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer
	return canBeNil && t.Implements(reflect.TypeFor[error]())
}

// checkConvertible refuses a type of which no value could convert.
func checkConvertible(whole reflect.Type, values packed.Converter, isResult bool) error {
	if isResult && isError(whole) {
		return errors.New("an error must be the last result")
	}
	isSeen := map[reflect.Type]bool{}
	var check func(t reflect.Type, isOptional bool) error
	check = func(t reflect.Type, isOptional bool) error {
		if isSeen[t] {
			return nil
		}
		isSeen[t] = true
		switch kind := t.Kind(); {
		case values.IsOpaque(t):
			return nil
		case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array:
			return check(t.Elem(), isOptional)
		case kind == reflect.Map:
			return cmp.Or(check(t.Key(), isOptional), check(t.Elem(), isOptional))
		case kind == reflect.Struct:
			for field := range t.Fields() {
				if !packed.IsVisible(field) {
					continue
				}
				// An argument need not fill every field.
				if err := check(field.Type, !isResult); err != nil {
					return err
				}
			}
			if isOptional {
				return nil
			}
			return packed.CheckStruct(t)
		case isOptional || isScalar(t) || kind == reflect.Interface && (isResult || t.NumMethod() == 0):
			return nil
		}
		return fmt.Errorf("a Go %s has no counterpart in Lua", t)
	}
	return check(whole, false)
}

func isScalar(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return t.Kind() == reflect.Bool || t.Kind() == reflect.String || zero.CanInt() || zero.CanUint() || zero.CanFloat()
}
