package vm

import (
	"cmp"
	"slices"
	"unsafe"
	"weak"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// The sizes of objects, without the values that they hold.
const (
	functionBytes  = 64
	cellBytes      = 32
	shapeBytes     = 176
	coroutineBytes = 8 << 10
	// bytesPerSourceByte is about what a chunk takes once it is parsed.
	bytesPerSourceByte = 16
)

// largeText is a string that was made whole. Its substrings share its bytes, so any one of them keeps it all alive.
type largeText struct {
	start   weak.Pointer[byte]
	address uintptr
	length  int
}

const minLargeText = 1 << 10

// MadeText is Text for a string that was allocated for the script, after Reserve.
func (rt *Runtime) MadeText(text string) Value {
	v := Text(text)
	if len(text) >= minLargeText && rt.HasMemoryLimit() {
		made := largeText{weak.Make((*byte)(v.pointer)), v.Address(), len(text)}
		rt.memory.largeTexts = append(rt.memory.largeTexts, made)
	}
	return v
}

// MadeTextOf is MadeText for a copy of some bytes.
func (rt *Runtime) MadeTextOf(bytes []byte) Value {
	if len(bytes) <= maxShortText {
		return TextOf(bytes)
	}
	return rt.copyText(bytes)
}

// Container is a Payload whose contents count against the memory budget.
type Container interface {
	// Contents visits the values within, and returns the bytes that it takes to keep them.
	Contents(visit func(Value)) (bytes int64)
}

// census adds up the bytes that a runtime can reach. It reads tables raw, as it may meet one that is being changed.
type census struct {
	bytes int64
	// seen has the address of each object that has been counted.
	seen    map[unsafe.Pointer]struct{}
	pending []Value
	// largeTexts are in the order of their addresses.
	largeTexts []largeText
}

// heldBytes takes a census.
func (rt *Runtime) heldBytes() int64 {
	m := &rt.memory
	m.isCounting = true
	defer func() { m.isCounting = false }()
	m.largeTexts = slices.DeleteFunc(m.largeTexts, func(text largeText) bool { return text.start.Value() == nil })
	slices.SortFunc(m.largeTexts, func(a, b largeText) int { return cmp.Compare(a.address, b.address) })
	c := &census{seen: map[unsafe.Pointer]struct{}{}, largeTexts: m.largeTexts}
	c.meet(rt.Globals.Value())
	c.meetAll(rt.commonRoots())
	c.meetFrames(rt.top)
	for t := range rt.started {
		c.meetThread(t)
	}
	for _, pointer := range m.holdings {
		c.meetHolding(pointer.Value())
	}
	for len(c.pending) > 0 {
		last := len(c.pending) - 1
		v := c.pending[last]
		c.pending = c.pending[:last]
		c.enter(v)
	}
	return c.bytes
}

// countOnce reports whether the object is new to the census.
func (c *census) countOnce(object unsafe.Pointer, bytes int) bool {
	_, isSeen := c.seen[object]
	if !isSeen {
		c.seen[object] = struct{}{}
		c.bytes += int64(bytes)
	}
	return !isSeen
}

func (c *census) meet(v Value) {
	bits, isSet := v.Set()
	switch {
	case isSet:
		c.countOnce(v.pointer, len(bits))
	case v.isLongText():
		c.meetText(v)
	case v.header() != nil && c.countOnce(v.pointer, 0):
		c.pending = append(c.pending, v)
	}
}

func (c *census) meetAll(values []Value) {
	for _, v := range values {
		c.meet(v)
	}
}

func (c *census) meetText(v Value) {
	at, isPart := slices.BinarySearchFunc(c.largeTexts, v.Address(), func(whole largeText, address uintptr) int {
		if whole.address+uintptr(whole.length) <= address {
			return -1
		}
		return cmp.Compare(max(whole.address, address), address)
	})
	if isPart {
		c.countOnce(unsafe.Pointer(&c.largeTexts[at]), c.largeTexts[at].length)
	} else {
		c.countOnce(v.pointer, v.TextLen())
	}
}

func (c *census) meetFrames(top *Frame) {
	for f := top; f != nil && f.function != nil; f = f.caller {
		c.meet(f.function.Value())
		proto := f.function.proto
		if proto == nil {
			c.meetAll(f.Args)
			continue
		}
		c.meetAll(f.slots(0, min(proto.slots, f.room)))
		if proto.tree.ParList.HasVargs {
			c.meetAll(f.varargs)
		}
	}
}

func (c *census) meetThread(t *thread) {
	if t.coroutine.Value() == nil {
		return
	}
	c.bytes += coroutineBytes
	c.meet(t.body)
	if t.resumer != nil {
		c.meetFrames(t.resumer)
	} else {
		c.meetFrames(t.top)
	}
}

func (c *census) meetHolding(holding *Holding) {
	if holding == nil {
		return
	}
	c.bytes += holding.Bytes
	if holding.Values != nil {
		holding.Values(c.meet)
	}
}

// enter counts an object, and meets what it points at.
func (c *census) enter(v Value) {
	switch v.bits {
	case tagTable:
		c.enterTable(v.Table())
	case tagFunction:
		fn := v.Function()
		c.bytes += int64(functionBytes + len(fn.upvalues)*valueBytes)
		c.meetAll(fn.upvalues)
		c.meet(fn.env.OrNil())
		if fn.proto != nil {
			c.meetChunk(fn.proto.chunk)
		}
	case tagCell:
		c.bytes += cellBytes
		c.meet(v.cell().value)
	case tagUserdata:
		c.bytes += cellBytes
		c.meet(v.Userdata().metatable.OrNil())
		if container, isContainer := v.Userdata().Payload.(Container); isContainer {
			bytes := container.Contents(c.meet)
			c.bytes += bytes
		}
	}
}

func (c *census) meetChunk(chunk *syntax.Chunk) {
	c.countOnce(unsafe.Pointer(chunk), len(chunk.Source)*bytesPerSourceByte)
}

func (c *census) enterTable(t *Table) {
	c.bytes += tableBytes + int64(cap(t.items)+cap(t.fields))*valueBytes
	c.meetAll(t.items)
	c.meetAll(t.fields)
	c.meet(t.Metatable().OrNil())
	shape := t.shape
	if c.countOnce(unsafe.Pointer(shape), shapeBytes+cap(shape.keys)*valueBytes+cap(shape.index)*4) {
		c.meetAll(shape.keys)
	}
	if !t.IsForeign() {
		return
	}
	for key := range t.Store().Keys() {
		c.bytes += 2 * valueBytes
		c.meet(key)
		c.meet(t.Store().Get(key))
	}
}
