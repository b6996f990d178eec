package packed

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Codec packs and unpacks the values of one runtime.
type Codec struct {
	rt           *vm.Runtime
	SetMetatable *vm.Table

	out, buffer []byte
	// block is the unused end of the memory that results are cut from, and
	// wanted a guess at the room that the next will need.
	block  []byte
	wanted int
	recent [64]string
	// classes is nil while metatables are being ignored.
	classes *Classes
}

// NewCodec makes a codec whose SetMetatable is still empty.
func NewCodec(rt *vm.Runtime) *Codec { return &Codec{rt: rt, SetMetatable: vm.NewLastingTable(0)} }

// Fault is why a value cannot be packed.
type Fault struct {
	problem string
	// trail leads from the faulty part out to the whole.
	trail []step
}

type step struct {
	table *vm.Table
	key   vm.Value
}

// Describe names the faulty field, starting from what the whole is called.
func (f *Fault) Describe(whole string) string {
	const longestPath = 12
	path, paths := whole, map[*vm.Table]string{}
	for _, step := range slices.Backward(f.trail) {
		if earlier, isCycle := paths[step.table]; isCycle {
			return fmt.Sprintf("%s leads back to %s, a cycle", path, earlier)
		}
		if paths[step.table] = path; len(paths) <= longestPath {
			path += subscript(step.key)
		}
	}
	return path + " " + f.problem
}

func subscript(key vm.Value) string {
	if name, ok := key.Text(); ok && IsName(name) {
		return "." + name
	} else if ok {
		return "[" + Quote(name) + "]"
	}
	return fmt.Sprintf("[%s]", key.Box())
}

// Bytes packs a value, ignoring metatables, into a buffer that the next call reuses.
func (c *Codec) Bytes(v vm.Value) ([]byte, *Fault) {
	c.out, c.classes = c.buffer[:0], nil
	fault := c.encode(v, place{})
	c.buffer = c.out
	return c.out, fault
}

// Pack packs a value. If classes is not nil, it remembers the metatables.
func (c *Codec) Pack(v vm.Value, classes *Classes) (string, *Fault) {
	text, isText := v.Text()
	if !isText || len(text) == 0 || len(text) >= shortTexts {
		return c.pack(v, classes)
	}
	// Actions are nearly always the same few names.
	recent := &c.recent[(len(text)+int(text[0])+int(text[len(text)/2]))%len(c.recent)]
	if *recent == "" || (*recent)[1:] != text {
		*recent, _ = c.pack(v, nil)
	}
	return *recent, nil
}

func (c *Codec) pack(v vm.Value, classes *Classes) (string, *Fault) {
	const blockSize = 8 << 10
	if cap(c.block) < c.wanted {
		c.block = make([]byte, 0, max(blockSize, c.wanted))
	}
	c.out, c.classes = c.block, classes
	if fault := c.encode(v, place{}); fault != nil {
		return "", fault
	}
	packed := unsafe.String(&c.out[0], len(c.out))
	c.block, c.wanted = c.out[len(c.out):], min(2*len(c.out), blockSize)
	if classes != nil && classes.isUnsettled {
		classes.settle(c.rt, packed, v)
	}
	return packed, nil
}

func (c *Codec) encode(v vm.Value, at place) *Fault {
	if n, ok := v.Number(); ok {
		if math.IsNaN(n) {
			return &Fault{problem: "is NaN"}
		}
		c.out = appendNumber(c.out, n)
		return nil
	}
	if t := v.Table(); t != nil {
		return c.encodeTable(t, at)
	}
	if text, ok := v.Text(); ok && len(c.out)+len(text) > MaxSize {
		return tooLarge()
	} else if ok {
		c.out = appendText(c.out, text)
	} else if b, ok := v.Ref().(lua.LBool); ok {
		c.out = appendBool(c.out, bool(b))
	} else if set, ok := SetOf(v); ok && len(c.out)+len(set) > MaxSize {
		return tooLarge()
	} else if ok {
		c.out = append(appendCount(c.out, tagSet, len(set)), set...)
	} else if v.IsNil() {
		return &Fault{problem: "is nil"}
	} else {
		return &Fault{problem: fmt.Sprintf("is a %s, which cannot be compared by value", v.Type())}
	}
	return nil
}

func tooLarge() *Fault {
	return &Fault{problem: fmt.Sprintf("takes it over the limit of %d MB", MaxSize>>20)}
}

func (f *Fault) within(t *vm.Table, key vm.Value) *Fault {
	f.trail = append(f.trail, step{t, key})
	return f
}

func (c *Codec) encodeTable(t *vm.Table, at place) *Fault {
	if at.depth >= MaxDepth {
		return &Fault{problem: fmt.Sprintf("holds tables nested more than %d deep", MaxDepth)}
	}
	items := t.Items()
	if len(c.out)+len(items) > MaxSize {
		return tooLarge()
	}
	if c.classes != nil {
		c.classes.note(at, t.Metatable())
	}
	tagAt, count := len(c.out), len(items)
	out := appendCount(c.out, tagList, count)
	for i := 0; i < count; i++ {
		if n, ok := items[i].(lua.LNumber); ok && isSmall(float64(n)) {
			out = append(out, byte(n))
		} else if item := vm.Unbox(items[i]); item.IsNil() {
			// The items end at a hole, so their count was wrong.
			header := appendCount(nil, tagList, i)
			out, count = slices.Replace(out, tagAt, tagAt+len(appendCount(nil, tagList, count)), header...), i
		} else {
			c.out = out
			if fault := c.encode(item, at.inside("")); fault != nil {
				return fault.within(t, vm.Int(i+1))
			}
			out = c.out
		}
	}
	c.out = out
	if fields := c.rt.Fields(t); count < len(items) || t.HasMaps() {
		return c.encodeEntries(t, count, tagAt, at)
	} else if len(fields) > 0 {
		return c.encodeFields(t, count, tagAt, at)
	}
	return nil
}

// encodeFields is encodeEntries for a short list of short names, which sort by
// length and then by text.
func (c *Codec) encodeFields(t *vm.Table, items, tagAt int, at place) *Fault {
	fields := c.rt.Fields(t)
	order := make([]uint8, 0, 16)
	for i := range fields {
		if len(fields[i].Name) >= shortTexts {
			return c.encodeEntries(t, items, tagAt, at)
		}
		if fields[i].Value.IsNil() {
			continue
		}
		order = append(order, uint8(i))
		for j := len(order) - 1; j > 0 && fields[i].SortsBefore(&fields[order[j-1]]); j-- {
			order[j], order[j-1] = order[j-1], order[j]
		}
	}
	if len(order) > 0 {
		c.out[tagAt] = tagTable
		c.out = append(c.out, byte(len(order)))
	}
	for _, i := range order {
		field := &fields[i]
		c.out = appendText(c.out, field.Name)
		if n, ok := field.Value.Number(); ok && isSmall(n) {
			c.out = append(c.out, byte(n))
		} else if fault := c.encode(field.Value, at.inside(field.Name)); fault != nil {
			return fault.within(t, vm.Text(field.Name))
		}
	}
	return nil
}

// encodeEntries packs all but the table's first items, and then sorts what it wrote.
func (c *Codec) encodeEntries(t *vm.Table, items, tagAt int, at place) *Fault {
	start := len(c.out)
	spans := make([][2]int, 0, 16)
	var cursor vm.Cursor
	for range items {
		c.rt.Next(t, &cursor)
	}
	for key, value := c.rt.Next(t, &cursor); !key.IsNil(); key, value = c.rt.Next(t, &cursor) {
		from := len(c.out)
		name, _ := key.Text()
		fault := c.encode(key, at.inside(""))
		if fault == nil {
			fault = c.encode(value, at.inside(name))
		}
		if fault != nil {
			return fault.within(t, key)
		}
		spans = append(spans, [2]int{from, len(c.out)})
	}
	if len(spans) == 0 {
		return nil
	}
	out, end := c.out, len(c.out)
	slices.SortFunc(spans, func(a, b [2]int) int { return bytes.Compare(out[a[0]:a[1]], out[b[0]:b[1]]) })
	out[tagAt] = tagTable
	out = binary.AppendUvarint(out, uint64(len(spans)))
	for _, span := range spans {
		out = append(out, out[span[0]:span[1]]...)
	}
	c.out = append(out[:start], out[end:]...)
	return nil
}
