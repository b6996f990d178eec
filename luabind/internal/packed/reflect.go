package packed

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Converter turns Go values into packed ones, and back.
type Converter struct {
	// Opaque is the host's type for a value that passes unconverted: a struct whose only field is the packed string.
	Opaque reflect.Type
	// Wrap makes an Opaque.
	Wrap func(View) reflect.Value
}

// IsOpaque is true of Opaque, and of the types that are defined as it.
func (c Converter) IsOpaque(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.ConvertibleTo(c.Opaque)
}

// IsVisible reports whether Lua may see a struct's field.
func IsVisible(field reflect.StructField) bool {
	tag := field.Tag.Get("lua")
	switch {
	case tag != "":
		return tag != "-"
	case field.IsExported():
		return true
	}
	// The exported fields of an embedded struct are public, even if its type is not.
	return field.Anonymous && field.Type.Kind() == reflect.Struct && hasVisibleField(field.Type)
}

func hasVisibleField(t reflect.Type) bool {
	for field := range t.Fields() {
		if IsVisible(field) {
			return true
		}
	}
	return false
}

// CheckStruct refuses a struct that has fields, but none that Lua may see.
func CheckStruct(t reflect.Type) error {
	if t.NumField() == 0 || hasVisibleField(t) {
		return nil
	}
	return fmt.Errorf("a Go %s has no field that Lua may see: export its fields, or give them `lua` tags", t)
}

// fieldName is what Lua calls a struct field: its lua tag, or its name with the
// first word in small letters.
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
