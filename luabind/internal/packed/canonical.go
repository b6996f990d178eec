package packed

import (
	"bytes"
	"encoding/binary"
	"unsafe"
)

// AppendCanonical appends a packed value with its layouts spelled out. Their ids depend on what the process happened
// to pack first, so only this form is the same on every run and thread.
func AppendCanonical(out, value []byte) []byte {
	if bytes.IndexByte(value, tagRecord) < 0 {
		return append(out, value...)
	}
	r := reader{data: unsafe.String(&value[0], len(value))}
	return r.appendCanonical(out)
}

func (r *reader) appendCanonical(out []byte) []byte {
	tag := r.data[r.at]
	if tag < tagList {
		return append(out, r.value()...)
	}
	r.at++
	items := r.count()
	out = appendCount(out, min(tag, tagTable), items)
	for range items {
		out = r.appendCanonical(out)
	}
	switch tag {
	case tagTable:
		entries := r.count()
		out = binary.AppendUvarint(out, uint64(entries))
		for range 2 * entries {
			out = r.appendCanonical(out)
		}
	case tagRecord:
		names := layoutAt(r.count())
		out = binary.AppendUvarint(out, uint64(len(names)))
		for _, name := range names {
			out = r.appendCanonical(append(out, name...))
		}
	}
	return out
}
