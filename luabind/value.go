package luabind

import (
	"iter"
	"reflect"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
)

// Value is a Lua state or action: a number, string, boolean, set, or nesting of
// tables of those. It is immutable, belongs to no runtime, and compares by
// value with ==. The zero Value is nil.
type Value struct{ packed string }

var converter = packed.Converter{
	Opaque: reflect.TypeFor[Value](),
	Wrap:   func(view packed.View) reflect.Value { return reflect.ValueOf(Value{string(view)}) },
}

// ValueOf converts booleans, numbers, strings, Values, and slices, arrays, maps, structs and pointers of those.
//
// A struct's field, even an embedded one, is named by its `lua` tag, or else by its own name with the first word in
// small letters: x, id, foodLeft. The tag "-" leaves it out, and an unexported field is left out unless it has a tag.
// A struct whose fields are all left out is an error.
func ValueOf[T any](value T) (Value, error) {
	view, err := converter.FromGo(reflect.ValueOf(value))
	if err != nil {
		return Value{}, err
	}
	return Value{string(view)}, nil
}

// As is the reverse of [ValueOf]. A set converts to a slice of its members.
// A struct may take only some of a table's fields, but not none of them.
//
// An any gets nil, a bool, a float64 or a string; a []any for a list, a set or an empty table; a map[string]any for a
// table whose keys are all strings; and else a map[any]any.
func As[T any](value Value) (T, error) {
	var result T
	err := converter.ToGo(value.view(), reflect.ValueOf(&result).Elem())
	return result, err
}

func (v Value) view() packed.View { return packed.View(v.packed) }

// Number returns the value if it is a number.
func (v Value) Number() (float64, bool) { return v.view().Number() }

// Text returns the value if it is a string.
func (v Value) Text() (string, bool) { return v.view().Text() }

// Bool returns the value if it is a boolean.
func (v Value) Bool() (value, ok bool) {
	ok = v.view().Kind() == packed.KindBool
	return ok && v.view().Truthy(), ok
}

// IsSet reports whether the value is a set.
func (v Value) IsSet() bool { return v.view().Kind() == packed.KindSet }

// Items yields a list's items, or a set's members in rising order.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for item := range v.view().Items() {
			if !yield(Value{string(item)}) {
				return
			}
		}
	}
}

// Entries yields the keys and values of a table, other than its [Value.Items].
func (v Value) Entries() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for key, value := range v.view().Entries() {
			if !yield(Value{string(key)}, Value{string(value)}) {
				return
			}
		}
	}
}

// Field returns a table's named field, or the zero Value.
func (v Value) Field(name string) Value { return Value{string(v.view().Field(name))} }

// String spells the value in Lua.
func (v Value) String() string { return v.view().String() }

// MarshalJSON writes lists and sets as arrays, and other tables as objects. An
// infinite number is the string "inf" or "-inf".
func (v Value) MarshalJSON() ([]byte, error) { return v.view().AppendJSON(nil), nil }
