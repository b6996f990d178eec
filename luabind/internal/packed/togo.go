package packed

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// ToGo stores the value in a settable target. Nil fits only a pointer, slice, map, interface or Opaque.
func (c Converter) ToGo(v View, target reflect.Value) error {
	number, isNumber := v.Number()
	isWhole := isNumber && number == math.Trunc(number) && math.Abs(number) < 1<<63
	isList := v.Kind() >= KindSet && !v.HasEntries()
	switch kind := target.Kind(); {
	case v.Kind() == KindNil && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map):
	case c.IsOpaque(target.Type()):
		target.Set(c.Wrap(v).Convert(target.Type()))
	case kind == reflect.Interface && target.NumMethod() == 0:
		return c.anyToGo(v, target)
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return c.ToGo(v, target.Elem())
	case kind == reflect.Bool && v.Kind() == KindBool:
		target.SetBool(v.Truthy())
	case kind == reflect.String && v.Kind() == KindText:
		text, _ := v.Text()
		target.SetString(text)
	case target.CanFloat() && isNumber:
		target.SetFloat(number)
	case target.CanInt() && isWhole && !target.OverflowInt(int64(number)):
		target.SetInt(int64(number))
	case target.CanUint() && isWhole && number >= 0 && !target.OverflowUint(uint64(number)):
		target.SetUint(uint64(number))
	case (kind == reflect.Slice || kind == reflect.Array) && isList:
		return c.listToGo(v, target)
	case kind == reflect.Map && v.Kind() == KindTable:
		return c.mapToGo(v, target)
	case kind == reflect.Struct && v.Kind() == KindTable:
		return c.structToGo(v, target)
	default:
		return fmt.Errorf("%.60s does not fit a Go %s", v, target.Type())
	}
	return nil
}

func (c Converter) anyToGo(v View, target reflect.Value) error {
	if v.Kind() == KindNil {
		return nil
	}
	value := reflect.New(v.naturalType()).Elem()
	err := c.ToGo(v, value)
	target.Set(value)
	return err
}

// naturalType is what a value other than nil becomes in an interface.
func (v View) naturalType() reflect.Type {
	switch {
	case v.Kind() == KindBool:
		return reflect.TypeFor[bool]()
	case v.Kind() == KindNumber:
		return reflect.TypeFor[float64]()
	case v.Kind() == KindText:
		return reflect.TypeFor[string]()
	case !v.HasEntries():
		return reflect.TypeFor[[]any]()
	}
	for range v.Items() {
		return reflect.TypeFor[map[any]any]()
	}
	for key := range v.Entries() {
		if key.Kind() != KindText {
			return reflect.TypeFor[map[any]any]()
		}
	}
	return reflect.TypeFor[map[string]any]()
}

func (c Converter) listToGo(v View, target reflect.Value) error {
	items := slices.Collect(v.Items())
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	} else if target.Len() != len(items) {
		return fmt.Errorf("%d items do not fit a Go %s", len(items), target.Type())
	}
	for i, item := range items {
		if err := c.ToGo(item, target.Index(i)); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}

func (c Converter) mapToGo(v View, target reflect.Value) error {
	target.Set(reflect.MakeMap(target.Type()))
	var pairs [][2]View
	for item := range v.Items() {
		pairs = append(pairs, [2]View{View(appendNumber(nil, float64(len(pairs)+1))), item})
	}
	for key, value := range v.Entries() {
		pairs = append(pairs, [2]View{key, value})
	}
	for _, pair := range pairs {
		key, value := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		if err := c.ToGo(pair[0], key); err != nil {
			return err
		}
		if !key.Comparable() {
			return fmt.Errorf("%.60s cannot be a key of a Go %s", pair[0], target.Type())
		}
		if err := c.ToGo(pair[1], value); err != nil {
			return fmt.Errorf("key %s: %w", pair[0], err)
		}
		target.SetMapIndex(key, value)
	}
	return nil
}

// structToGo leaves alone the fields that the table lacks, unless it has others and none of them.
func (c Converter) structToGo(v View, target reflect.Value) error {
	if err := CheckStruct(target.Type()); err != nil {
		return err
	}
	fits := v == tableOf(nil)
	for field, into := range target.Fields() {
		name := fieldName(field)
		value := v.Field(name)
		if value == "" || !IsVisible(field) {
			continue
		}
		isEmbeddedStruct := field.Anonymous && into.Kind() == reflect.Struct && !c.IsOpaque(field.Type)
		if !into.CanSet() && !isEmbeddedStruct {
			return fmt.Errorf("field %s of %s is not exported", field.Name, target.Type())
		}
		if err := c.ToGo(value, into); err != nil {
			return fmt.Errorf("field %s: %w", name, err)
		}
		fits = true
	}
	if !fits {
		return fmt.Errorf("%.60s has none of the fields of a Go %s", v, target.Type())
	}
	return nil
}
