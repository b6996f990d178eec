package packed

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Codec packs and unpacks the values of one runtime.
type Codec struct {
	rt *vm.Runtime

	buffer []byte
	// block is the unused end of the memory that results are cut from, and
	// wanted a guess at the room that the next will need.
	block  []byte
	wanted int
	// blocks counts them, as the first are small.
	blocks int
	recent [64]recentText
	// fault is why the value being packed cannot be, once that is known.
	fault *Fault
	// classes is nil while metatables are being ignored.
	classes *Classes
	// isState says that the value being packed is compared as a state, in which a neighbour is a plain point.
	isState    bool
	pointShape *vm.Shape

	// records has what is known of each layout that has been unpacked.
	records []record
	// lastKeys were the latest to be sorted, into lastPacking.
	lastKeys    []vm.Value
	lastPacking *vm.Packing
	names       []byte
	// met are the inner tables of the state being packed.
	met tableSet
}

type recentText struct {
	text   vm.Value
	packed string
}

// NewCodec makes a runtime's codec.
func NewCodec(rt *vm.Runtime) *Codec { return &Codec{rt: rt, pointShape: rt.PointShape()} }

// Bytes packs a value, ignoring metatables, into a buffer that the next call reuses.
func (c *Codec) Bytes(v vm.Value) ([]byte, *Fault) { return c.bytes(v, false) }

// StateBytes is Bytes for a value that is compared as states are.
func (c *Codec) StateBytes(v vm.Value) ([]byte, *Fault) { return c.bytes(v, true) }

func (c *Codec) bytes(v vm.Value, isState bool) ([]byte, *Fault) {
	c.isState = isState
	c.classes = nil
	c.fault = nil
	c.buffer = c.encode(c.buffer[:0], v, place{})
	return c.buffer, c.fault
}

// Pack packs a value. If classes is not nil, the value is a state, and classes remembers the metatables.
func (c *Codec) Pack(v vm.Value, classes *Classes) (string, *Fault) {
	if !v.IsText() || v.TextLen() == 0 || classes != nil {
		return c.pack(v, classes)
	}
	// Actions are nearly always the same few names.
	length := v.TextLen()
	recent := &c.recent[(length+int(v.ByteAt(0))+3*int(v.ByteAt(length-1)))%len(c.recent)]
	if recent.text == v {
		return recent.packed, nil
	}
	packed, fault := c.pack(v, nil)
	if fault == nil {
		*recent = recentText{v, packed}
	}
	return packed, fault
}

func (c *Codec) pack(v vm.Value, classes *Classes) (string, *Fault) {
	const blockSize = 8 << 10
	if cap(c.block) < c.wanted {
		c.blocks++
		c.block = make([]byte, 0, min(blockSize, max(c.wanted, c.blocks*256)))
	}
	c.classes = classes
	c.isState = classes != nil
	c.fault = nil
	c.met.reset()
	out := c.encode(c.block, v, place{})
	if c.fault != nil {
		return "", c.fault
	}
	// The block is only ever written past this point.
	packed := unsafe.String(&out[0], len(out))
	c.block = out[len(out):]
	c.wanted = min(2*len(out)+16, blockSize)
	if classes != nil && (classes.isException || classes.hasAny || len(classes.exceptions) > 0) {
		return packed, classes.reconcile(c, packed, v)
	}
	return packed, nil
}

// smallNumber reports whether a value is a number that is its own tag.
func smallNumber(v vm.Value) (byte, bool) {
	n, isWhole := v.Int()
	return byte(n), isWhole && uint(n) < tagShortText
}

// encode appends a value, or sets the fault.
func (c *Codec) encode(out []byte, v vm.Value, at place) []byte {
	if t := v.Table(); t != nil {
		return c.encodeTable(out, t, at)
	}
	n, isNumber := v.Number()
	bits, isSet := v.Set()
	switch {
	case isNumber && !math.IsNaN(n):
		return appendNumber(out, n)
	case v.IsText() && len(out)+v.TextLen() <= MaxSize:
		return appendName(out, v)
	case v == vm.True || v == vm.False:
		return appendBool(out, v.Truthy())
	case isSet && len(out)+len(bits) <= MaxSize:
		return append(appendCount(out, tagSet, len(bits)), bits...)
	}
	c.fault = faultOf(v)
	return out
}

func appendName(out []byte, text vm.Value) []byte {
	if text.TextLen() < shortTexts {
		return text.AppendText(append(out, tagShortText+byte(text.TextLen())))
	}
	return text.AppendText(appendCount(out, tagText, text.TextLen()))
}

func (c *Codec) encodeTable(out []byte, t *vm.Table, at place) []byte {
	if at.depth > 0 && c.classes != nil {
		c.noteInner(t, at)
	}
	if t.Metatable() != nil {
		t = withInherited(c.rt, t)
	}
	if t.IsNeighbour() && c.isState {
		t = c.withoutAction(t)
	}
	original := t
	if t.IsForeign() {
		t = c.rt.Local(t)
	}
	items := t.Items()
	if at.depth >= MaxDepth {
		c.fault = &Fault{problem: fmt.Sprintf("holds tables nested more than %d deep", MaxDepth)}
		return out
	} else if len(out)+len(items) > MaxSize {
		c.fault = tooLarge()
		return out
	}
	if c.classes != nil {
		c.classes.note(c.rt, at, t.Metatable())
	}
	tagAt := len(out)
	out = appendCount(out, tagList, len(items))
	for i, item := range items {
		small, isSmall := smallNumber(item)
		switch {
		case isSmall:
			out = append(out, small)
		case item.IsNil():
			// The items end at a hole, so their count was wrong.
			out = slices.Replace(out, tagAt, tagAt+len(appendCount(nil, tagList, len(items))), appendCount(nil, tagList, i)...)
			return c.encodeEntries(out, original, i, tagAt, at)
		default:
			out = c.encode(out, item, at.inside(0))
			if c.fault != nil {
				c.fault.within(original, vm.Int(i+1))
				return out
			}
		}
	}
	if len(t.Fields()) == 0 {
		return out
	}
	packing := c.packingOf(t)
	if packing == nil || t != original {
		return c.encodeEntries(out, original, len(items), tagAt, at)
	}
	return c.encodeFields(out, t, packing, tagAt, at)
}

// withoutAction is a neighbour as a plain point.
func (c *Codec) withoutAction(neighbour *vm.Table) *vm.Table {
	if c.classes != nil && !c.classes.hasNeighbours {
		c.classes.learn(c.rt)
		c.classes.hasNeighbours = true
		c.classes.hasAny = true
	}
	point := c.rt.NewRecord(0, c.pointShape)
	copy(point.Fields(), neighbour.Fields())
	c.rt.SetMetatable(point, neighbour.Metatable())
	return point
}

func (c *Codec) encodeFields(out []byte, t *vm.Table, packing *vm.Packing, tagAt int, at place) []byte {
	if len(packing.Order) == 0 {
		return out
	}
	fields := t.Fields()
	out = beginFields(out, tagAt, packing.ID, len(packing.Order))
	for i, position := range packing.Order {
		if packing.ID == noLayout {
			out = appendName(out, t.Shape().Keys()[position])
		}
		small, isSmall := smallNumber(fields[position])
		if isSmall {
			out = append(out, small)
			continue
		}
		out = c.encode(out, fields[position], at.inside(packing.Places[i]))
		if c.fault != nil {
			c.fault.within(t, t.Shape().Keys()[position])
			break
		}
	}
	return out
}

// encodeEntries packs all but the table's first items, whatever their keys, and then sorts what it wrote.
func (c *Codec) encodeEntries(out []byte, t *vm.Table, items, tagAt int, at place) []byte {
	start := len(out)
	for key, value := range t.All {
		if items > 0 {
			items--
			continue
		}
		out = c.encode(out, key, at.inside(0))
		if c.fault == nil {
			out = c.encode(out, value, at.inside(placeOf(key)))
		}
		if c.fault != nil {
			c.fault.within(t, key)
			return out
		}
	}
	entries := make([]entry, 0, 32)
	for r := (reader{data: string(out[start:])}); r.at < len(r.data); {
		entries = append(entries, entry{View(r.value()), View(r.value())})
	}
	return appendEntries(out[:start], tagAt, entries)
}
