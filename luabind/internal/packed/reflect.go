package packed

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// fieldName is what Lua calls a struct field: its lua tag, or its name with the
// first word in small letters. The tag "-" leaves a field out.
func fieldName(field reflect.StructField) string {
	if name := field.Tag.Get("lua"); name != "" {
		return name
	}
	capitals := strings.IndexFunc(field.Name, func(r rune) bool { return !unicode.IsUpper(r) })
	if capitals < 0 {
		return strings.ToLower(field.Name)
	}
	// In HTTPCode, the last capital begins the next word.
	_, last := utf8.DecodeLastRuneInString(field.Name[:capitals])
	if next, _ := utf8.DecodeRuneInString(field.Name[capitals:]); capitals > last && unicode.IsLower(next) {
		capitals -= last
	}
	return strings.ToLower(field.Name[:capitals]) + field.Name[capitals:]
}

const leftOut = "-"

// FromGo packs a Go value. A nil pointer is nil.
func FromGo(v reflect.Value) (View, error) { return fromGo(v, 0) }

func fromGo(v reflect.Value, depth int) (View, error) {
	var number float64
	switch kind := v.Kind(); {
	case depth > MaxDepth:
		return "", fmt.Errorf("a %s is nested more than %d deep", v.Type(), MaxDepth)
	case kind == reflect.Invalid:
		return "", nil
	case kind == reflect.Pointer || kind == reflect.Interface:
		return fromGo(v.Elem(), depth+1)
	case kind == reflect.Bool:
		return View(appendBool(nil, v.Bool())), nil
	case kind == reflect.String:
		return View(appendText(nil, v.String())), nil
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map || kind == reflect.Struct:
		return tableFromGo(v, depth+1)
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

func tableFromGo(v reflect.Value, depth int) (View, error) {
	entries := map[View]View{}
	var failure error
	add := func(key, value reflect.Value) {
		if failure != nil {
			return
		}
		var packedKey, packedValue View
		if packedKey, failure = fromGo(key, depth); failure == nil {
			packedValue, failure = fromGo(value, depth)
		}
		if packedKey != "" && packedValue != "" {
			entries[packedKey] = packedValue
		}
	}
	if v.Kind() == reflect.Struct {
		for field, value := range v.Fields() {
			if name := fieldName(field); name != leftOut {
				add(reflect.ValueOf(name), value)
			}
		}
	} else {
		for key, value := range v.Seq2() {
			if v.Kind() != reflect.Map {
				key = reflect.ValueOf(key.Int() + 1)
			}
			add(key, value)
		}
	}
	return tableOf(entries), failure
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

// ToGo stores the value in a settable target. Nil fits only a pointer, slice or map.
func (v View) ToGo(target reflect.Value) error {
	number, isNumber := v.Number()
	isWhole := isNumber && number == math.Trunc(number) && math.Abs(number) < 1<<63
	isList := v.Kind() >= KindSet && !v.HasEntries()
	switch kind := target.Kind(); {
	case v.Kind() == KindNil && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map):
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return v.ToGo(target.Elem())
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
		return v.listToGo(target)
	case kind == reflect.Map && v.Kind() == KindTable:
		return v.mapToGo(target)
	case kind == reflect.Struct && v.Kind() == KindTable:
		return v.structToGo(target)
	default:
		return fmt.Errorf("%.60s does not fit a Go %s", v, target.Type())
	}
	return nil
}

func (v View) listToGo(target reflect.Value) error {
	items := slices.Collect(v.Items())
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	} else if target.Len() != len(items) {
		return fmt.Errorf("%d items do not fit a Go %s", len(items), target.Type())
	}
	for i, item := range items {
		if err := item.ToGo(target.Index(i)); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}

func (v View) mapToGo(target reflect.Value) error {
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
		if err := pair[0].ToGo(key); err != nil {
			return err
		}
		if err := pair[1].ToGo(value); err != nil {
			return fmt.Errorf("key %s: %w", pair[0], err)
		}
		target.SetMapIndex(key, value)
	}
	return nil
}

// structToGo leaves alone the fields that the table lacks, unless it has others and none of them.
func (v View) structToGo(target reflect.Value) error {
	fits := v == tableOf(nil)
	for field, into := range target.Fields() {
		name := fieldName(field)
		value := v.Field(name)
		if value == "" || name == leftOut {
			continue
		} else if !into.CanSet() {
			return fmt.Errorf("field %s of %s is not exported", field.Name, target.Type())
		} else if err := value.ToGo(into); err != nil {
			return fmt.Errorf("field %s: %w", name, err)
		}
		fits = true
	}
	if !fits {
		return fmt.Errorf("%.60s has none of the fields of a Go %s", v, target.Type())
	}
	return nil
}
