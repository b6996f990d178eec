package packed

import (
	"fmt"
	"iter"
	"math"
	"reflect"
)

// FromGo packs a Go value. A nil pointer is nil.
func (c Converter) FromGo(v reflect.Value) (View, error) { return c.fromGo(v, 0) }

func (c Converter) fromGo(v reflect.Value, depth int) (View, error) {
	var number float64
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return "", nil
	case depth > MaxDepth:
		return "", fmt.Errorf("a %s is nested more than %d deep", v.Type(), MaxDepth)
	case kind == reflect.Pointer || kind == reflect.Interface:
		return c.fromGo(v.Elem(), depth+1)
	case kind == reflect.Bool:
		return View(appendBool(nil, v.Bool())), nil
	case kind == reflect.String:
		return View(appendText(nil, v.String())), nil
	case c.IsOpaque(v.Type()):
		return View(v.Field(0).String()), nil
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map || kind == reflect.Struct:
		return c.tableFromGo(v, depth+1)
	case v.CanInt() && int64(float64(v.Int())) == v.Int():
		number = float64(v.Int())
	case v.CanUint() && uint64(float64(v.Uint())) == v.Uint():
		number = float64(v.Uint())
	case v.CanFloat() && !math.IsNaN(v.Float()):
		number = v.Float()
	default:
		return "", fmt.Errorf("the %s %v has no exact value in a Lua state", v.Type(), v)
	}
	return View(appendNumber(nil, number)), nil
}

func (c Converter) tableFromGo(v reflect.Value, depth int) (View, error) {
	if v.Kind() == reflect.Struct {
		if err := CheckStruct(v.Type()); err != nil {
			return "", err
		}
	}
	entries := map[View]View{}
	for goKey, goValue := range entriesOfGo(v) {
		key, err := c.fromGo(goKey, depth)
		if err != nil {
			return "", err
		}
		value, err := c.fromGo(goValue, depth)
		switch {
		case err != nil:
			return "", err
		case key == "":
			return "", fmt.Errorf("a Go %s has a key that is nil", v.Type())
		case value == "":
		case entries[key] != "":
			return "", fmt.Errorf("a Go %s has two keys that are both %.60s in Lua", v.Type(), key)
		default:
			entries[key] = value
		}
	}
	return tableOf(entries), nil
}

// entriesOfGo yields the keys and values that Lua sees in a struct, map, slice or array.
func entriesOfGo(v reflect.Value) iter.Seq2[reflect.Value, reflect.Value] {
	if v.Kind() == reflect.Map {
		return v.Seq2()
	}
	return func(yield func(key, value reflect.Value) bool) {
		if v.Kind() != reflect.Struct {
			for i := 0; i < v.Len() && yield(reflect.ValueOf(i+1), v.Index(i)); i++ {
			}
			return
		}
		for field, value := range v.Fields() {
			if IsVisible(field) && !yield(reflect.ValueOf(fieldName(field)), value) {
				return
			}
		}
	}
}

func tableOf(entries map[View]View) View {
	var items []byte
	count := 0
	for {
		key := View(appendNumber(nil, float64(count+1)))
		item, ok := entries[key]
		if !ok {
			break
		}
		items, count = append(items, item...), count+1
		delete(entries, key)
	}
	var rest []entry
	for key, value := range entries {
		rest = append(rest, entry{key, value})
	}
	return View(appendEntries(append(appendCount(nil, tagList, count), items...), 0, rest))
}
