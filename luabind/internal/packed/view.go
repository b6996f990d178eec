package packed

import "iter"

// Kind is the type of a packed value.
type Kind int

// The empty string is of KindNil.
const (
	KindNil Kind = iota
	KindBool
	KindNumber
	KindText
	KindSet
	KindTable
)

// View reads a packed value in place, with no runtime.
type View string

// Kind is the value's type.
func (v View) Kind() Kind {
	switch {
	case v == "":
		return KindNil
	case isNumber(v[0]):
		return KindNumber
	case isText(v[0]):
		return KindText
	case v[0] == tagSet:
		return KindSet
	case v[0] >= tagList:
		return KindTable
	}
	return KindBool
}

// Truthy is false of nil and false.
func (v View) Truthy() bool { return v != "" && v[0] != tagFalse }

// Number returns the value if it is a number.
func (v View) Number() (float64, bool) {
	if v.Kind() != KindNumber {
		return 0, false
	}
	r := reader{data: string(v)}
	return r.number(r.tag()), true
}

// Text returns the value if it is a string.
func (v View) Text() (string, bool) {
	if v.Kind() != KindText {
		return "", false
	}
	r := reader{data: string(v)}
	return r.text(r.tag()), true
}

// Items yields a table's items up to the first nil, or a set's members.
func (v View) Items() iter.Seq[View] {
	return func(yield func(View) bool) {
		r := reader{data: string(v)}
		switch v.Kind() {
		case KindSet:
			for member := range Set(r.text(r.tag())).All() {
				if !yield(View(appendNumber(nil, float64(member)))) {
					return
				}
			}
		case KindTable:
			r.tag()
			for n := r.count(); n > 0 && yield(View(r.value())); n-- {
			}
		default:
		}
	}
}

// HasEntries reports whether the value is a table with more than items.
func (v View) HasEntries() bool { return v != "" && v[0] > tagList }

// Entries yields the keys and values of a table beyond its items.
func (v View) Entries() iter.Seq2[View, View] {
	return func(yield func(View, View) bool) {
		if !v.HasEntries() {
			return
		}
		r := reader{data: string(v), at: 1}
		r.skip(r.count())
		if v[0] == tagRecord {
			for _, name := range layoutAt(r.count()) {
				if !yield(name, View(r.value())) {
					return
				}
			}
			return
		}
		for n := r.count(); n > 0 && yield(View(r.value()), View(r.value())); n-- {
		}
	}
}

// Field is v[name], or nil.
func (v View) Field(name string) View {
	for key, value := range v.Entries() {
		if text, ok := key.Text(); ok && text == name {
			return value
		}
	}
	return ""
}
