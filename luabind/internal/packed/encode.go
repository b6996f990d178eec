package packed

import (
	"encoding/binary"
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
	recent [1 << recentBits]recentAction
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
	// unsorted has the entries of a table while they are being put in order.
	unsorted []byte
	entries  []entry
	// met are the inner tables of the state being packed.
	met tableSet
}

const (
	recentBits = 7
	// spread is a multiplier that mixes a word into the high bits of the product.
	spread = 0x9E3779B97F4A7C15
)

type recentAction struct {
	action vm.Value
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
	c.readyBlock()
	c.classes = classes
	c.isState = classes != nil
	c.fault = nil
	var out []byte
	t := v.Table()
	if t != nil {
		c.met.reset()
		out = c.encodeTable(c.block, t, place{})
	} else {
		out = c.encode(c.block, v, place{})
	}
	if c.fault != nil {
		return "", c.fault
	}
	packed := c.cut(out)
	if classes != nil && (classes.isException || classes.hasAny || len(classes.exceptions) > 0) {
		return packed, classes.reconcile(c, packed, v)
	}
	return packed, nil
}

// KnownAction is what PackAction last gave for a string or a number, if that is still at hand, and otherwise empty.
// Actions are nearly always the same few.
func (c *Codec) KnownAction(v vm.Value) string {
	recent := c.recentFor(v)
	if recent.action != v {
		return ""
	}
	return recent.packed
}

func (c *Codec) recentFor(v vm.Value) *recentAction {
	return &c.recent[v.Words()*spread>>(64-recentBits)]
}

// PackAction is Pack for a value that is no state.
func (c *Codec) PackAction(v vm.Value) (string, *Fault) {
	packed, fault := c.Pack(v, nil)
	if fault == nil && (v.IsText() || v.IsNumber()) {
		*c.recentFor(v) = recentAction{v, packed}
	}
	return packed, fault
}

// StringOf copies what Bytes gave into a string, at less cost than an allocation of its own.
func (c *Codec) StringOf(bytes []byte) string {
	c.readyBlock()
	return c.cut(append(c.block, bytes...))
}

const blockSize = 8 << 10

func (c *Codec) readyBlock() {
	if cap(c.block) < c.wanted {
		c.blocks++
		c.block = make([]byte, 0, min(blockSize, max(c.wanted, c.blocks*256)))
	}
}

// cut makes a string of what has been appended to the block, which is only ever written past it.
func (c *Codec) cut(out []byte) string {
	c.block = out[len(out):]
	c.wanted = min(2*len(out)+16, blockSize)
	return unsafe.String(&out[0], len(out))
}

// encode appends a value, or sets the fault.
func (c *Codec) encode(out []byte, v vm.Value, at place) []byte {
	if t := v.Table(); t != nil {
		return c.encodeTable(out, t, at)
	}
	n, isNumber := v.Number()
	if isNumber && !math.IsNaN(n) {
		return appendNumber(out, n)
	}
	bits, isSet := v.Set()
	switch {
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
	word, isShortText := text.TextWord()
	if isShortText {
		return appendWord(out, word)
	}
	if text.TextLen() < shortTexts {
		return text.AppendText(append(out, tagShortText+byte(text.TextLen())))
	}
	return text.AppendText(appendCount(out, tagText, text.TextLen()))
}

// encodeTable appends a table. It deals with an ordinary list or record itself, and leaves the rest to encodeAnyTable.
func (c *Codec) encodeTable(out []byte, t *vm.Table, at place) []byte {
	if at.depth > 0 && c.classes != nil {
		earlier, isKnown := c.met.add(uintptr(unsafe.Pointer(t)), at.slot)
		if isKnown {
			c.classes.noteTwins(c.rt, earlier, at.slot)
		}
	}
	items, fields, metatable := t.Contents()
	isOrdinary := c.rt.HasOwnContents(t) && at.depth < MaxDepth && len(out) < MaxSize-longestOrdinary &&
		(c.classes == nil || c.classes.usual[at.slot] == class{metatable, true})
	tagAt := len(out)
	if isOrdinary && len(fields) == 0 && len(items) <= longestOrdinary {
		out, count := appendPlain(append(out, tagList, byte(len(items))), items, inOrder[:len(items)])
		if count == len(items) {
			return out
		}
		return c.finishList(out, t, count, tagAt, at)
	}
	packing := t.Shape().Packing
	if !isOrdinary || len(items) > 0 || packing == nil || !packing.IsOrdinary {
		return c.encodeAnyTable(out, t, at)
	}
	out, count := appendPlain(append(out, tagRecord, 0, byte(packing.ID)), fields, packing.Order)
	switch {
	case count == len(fields):
		return out
	case hasNil(fields):
		return c.encodeAnyTable(out[:tagAt], t, at)
	}
	return c.encodeFields(out, t, packing, count, at)
}

// longestOrdinary is the most that a varint of one byte holds.
const longestOrdinary = 0x7F

// finishList appends the rest of a table that has no fields, of which some items are written.
func (c *Codec) finishList(out []byte, t *vm.Table, written, tagAt int, at place) []byte {
	items, _, _ := t.Contents()
	out, count := c.encodeItems(out, t, items, written, at)
	if count == len(items) || c.fault != nil {
		return out
	}
	return c.encodeEntries(recount(out, tagAt, len(items), count), t, count, tagAt, at)
}

func (c *Codec) encodeAnyTable(out []byte, t *vm.Table, at place) []byte {
	original := t
	if !c.rt.HasOwnContents(t) || t.IsNeighbour() {
		original = c.standIn(t)
		t = c.rt.Local(original)
	}
	items, fields, metatable := t.Contents()
	if at.depth >= MaxDepth {
		c.fault = tooDeep()
		return out
	}
	if len(out)+len(items) > MaxSize {
		c.fault = tooLarge()
		return out
	}
	if c.classes != nil {
		c.classes.note(c.rt, at, metatable)
	}
	tagAt := len(out)
	out = appendCount(out, tagList, len(items))
	out, count := c.encodeItems(out, original, items, 0, at)
	if c.fault != nil {
		return out
	}
	if count < len(items) {
		return c.encodeEntries(recount(out, tagAt, len(items), count), original, count, tagAt, at)
	}
	if len(fields) == 0 {
		return out
	}
	packing := c.packingOf(t)
	if packing == nil || t != original {
		return c.encodeEntries(out, original, len(items), tagAt, at)
	}
	if len(packing.Order) == 0 {
		return out
	}
	return c.encodeFields(beginFields(out, tagAt, packing.ID, len(packing.Order)), t, packing, 0, at)
}

// standIn is the table that is packed for t: with the fields that it inherits from a state, and in a state without a
// neighbour's action.
func (c *Codec) standIn(t *vm.Table) *vm.Table {
	t = withInherited(c.rt, t)
	if t.IsNeighbour() && c.isState {
		return c.withoutAction(t)
	}
	return t
}

// encodeItems appends the items of t from a position up to the first nil, and returns where it stopped.
func (c *Codec) encodeItems(out []byte, t *vm.Table, items []vm.Value, from int, at place) ([]byte, int) {
	inside := at.inside(0)
	for i := from; i < len(items); i++ {
		item := items[i]
		if inner := item.Table(); inner != nil {
			out = c.encodeTable(out, inner, inside)
		} else if small, isSmall := smallNumber(item); isSmall {
			out = append(out, small)
		} else if item.IsNil() {
			return out, i
		} else {
			out = c.encode(out, item, inside)
		}
		if c.fault != nil {
			c.fault.within(t, vm.Int(i+1))
			return out, i
		}
	}
	return out, len(items)
}

// recount corrects the count of a list whose items turned out to end at a hole.
func recount(out []byte, tagAt, written, count int) []byte {
	var before, after [1 + binary.MaxVarintLen64]byte
	end := tagAt + len(appendCount(before[:0], tagList, written))
	return slices.Replace(out, tagAt, end, appendCount(after[:0], tagList, count)...)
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

// encodeFields appends the fields of t in their packing's order, but for the first few, which are written.
func (c *Codec) encodeFields(out []byte, t *vm.Table, packing *vm.Packing, written int, at place) []byte {
	fields := t.Fields()
	for i := written; i < len(packing.Order); i++ {
		position := packing.Order[i]
		if packing.ID == noLayout {
			out = appendName(out, t.Shape().Keys()[position])
		}
		field := fields[position]
		small, isSmall := smallNumber(field)
		if isSmall {
			out = append(out, small)
			continue
		}
		if inner := field.Table(); inner != nil {
			out = c.encodeTable(out, inner, at.inside(packing.Places[i]))
		} else {
			out = c.encode(out, field, at)
		}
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
	// Every inner table is finished by now, so none needs the codec's room.
	c.unsorted = append(c.unsorted[:0], out[start:]...)
	c.entries = c.entries[:0]
	r := reader{data: unsafe.String(unsafe.SliceData(c.unsorted), len(c.unsorted))}
	for r.at < len(r.data) {
		c.entries = append(c.entries, entry{View(r.value()), View(r.value())})
	}
	return appendEntries(out[:start], tagAt, c.entries)
}
