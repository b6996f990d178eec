package packed

import (
	"errors"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Classes gives states their metatables back, although those are no part of the
// packed form. The same place in a state nearly always has the same metatable,
// so it remembers the first seen at each place, and keeps a whole copy of any
// state that breaks that rule.
type Classes struct {
	usual      [256]class
	exceptions map[string]vm.Value
	hasAny     bool
	// hasNeighbours says that some state has lost a neighbour's action, which a callback must then not ask for.
	hasNeighbours bool
	// lastGiven is the latest state to be unpacked with the usual metatables.
	lastGiven string
	// early are the first states that had the usual metatables. Once some exception inherits otherwise than they do,
	// or one is expected to, ordinary has those and all later ones.
	early     []string
	ordinary  map[string]bool
	hasRivals bool
	// hasSought says that ExpectRivals has looked.
	hasSought bool
	// twins are the places at which a state has had a table that it also had elsewhere.
	twins    [256]bool
	hasTwins bool

	// isException says that the value being packed has broken the rule.
	isException bool
	// Version counts what has been learnt.
	Version int
	// A clone learns nothing, as only the original hears of states in the search's order.
	isClone bool
}

type class struct {
	metatable *vm.Table
	seen      bool
}

// place is where a table sits in a value. Two places may share a slot, which
// only makes for more exceptions.
type place struct {
	depth int32
	slot  uint8
}

func (p place) inside(name uint8) place { return place{p.depth + 1, p.slot*37 + 1 + name} }

// placeOf is a short hash of a key that is a name.
func placeOf(key vm.Value) uint8 {
	if !key.IsText() || key.TextLen() == 0 {
		return 0
	}
	length := key.TextLen()
	return uint8(length)*11 + key.ByteAt(0)*5 + key.ByteAt(length-1)*2
}

func (c *Classes) note(rt *vm.Runtime, at place, metatable *vm.Table) {
	usual := &c.usual[at.slot]
	if !usual.seen || usual.metatable != metatable {
		c.noteOther(rt, usual, metatable)
	}
}

func (c *Classes) noteOther(rt *vm.Runtime, usual *class, metatable *vm.Table) {
	if usual.seen {
		c.isException = c.isException || !AreAlike(usual.metatable, metatable)
		return
	}
	c.learn(rt)
	*usual = class{metatable, true}
	if metatable != nil {
		c.hasAny = true
		rt.Keep(metatable.Value())
	}
}

var errCloneLearns = errors.New("only the original may learn a metatable")

func (c *Classes) learn(rt *vm.Runtime) {
	if c.isClone {
		c.isException = false
		rt.Abandon(errCloneLearns)
	}
	c.Version++
}

// Clone is a copy for a clone of the runtime.
func (c *Classes) Clone(cloner *vm.Cloner) *Classes {
	clone := &Classes{usual: c.usual, hasAny: c.hasAny, isClone: true, exceptions: map[string]vm.Value{}}
	clone.hasNeighbours = c.hasNeighbours
	clone.hasRivals = c.hasRivals
	clone.twins = c.twins
	clone.hasTwins = c.hasTwins
	for i := range clone.usual {
		clone.usual[i].metatable = cloner.Table(c.usual[i].metatable)
	}
	for packed, original := range c.exceptions {
		clone.exceptions[packed] = cloner.Clone(original)
	}
	return clone
}

// Outline says which places have been seen, and which have a metatable or a twin.
// It reports false if there are exceptions.
func (c *Classes) Outline() (outline [256]uint8, isWhole bool) {
	for i, usual := range c.usual {
		if usual.metatable != nil {
			outline[i] = 2
		} else if usual.seen {
			outline[i] = 1
		}
		if c.twins[i] {
			outline[i] |= 4
		}
	}
	return outline, len(c.exceptions) == 0
}

// AreAlike reports whether two metatables make one class, as do those that a constructor builds afresh each time.
func AreAlike(a, b *vm.Table) bool {
	if a == nil || b == nil || a.Metatable() != b.Metatable() {
		return false
	}
	var inA, inB vm.Cursor
	for {
		key, value := a.Next(&inA)
		otherKey, other := b.Next(&inB)
		areSame := value.Function() != nil && other.Function() != nil && value.Function().IsSameClosure(other.Function())
		if !vm.RawEqual(key, otherKey) || (!vm.RawEqual(value, other) && !areSame) {
			return false
		}
		if key.IsNil() {
			return true
		}
	}
}

// reconcile follows the packing of a state, once any has had a metatable. It keeps a copy of a new exception, and
// refuses a state that would be taken for one of another class.
func (c *Classes) reconcile(codec *Codec, packed string, v vm.Value) *Fault {
	isException := c.isException
	c.isException = false
	known, isKnown := c.exceptions[packed]
	fault := inheritedDifference(v, known)
	if fault != nil {
		return fault
	}
	if !isException {
		c.noteOrdinary(codec.rt, packed)
		return nil
	}
	if isKnown && known.Table().Metatable() == v.Table().Metatable() {
		return nil
	}
	codec.classes = c
	fault = inheritedDifference(v, codec.decode(&reader{data: packed}, place{}))
	if fault != nil {
		c.noteRival(codec.rt)
		if c.ordinary[packed] || packed == c.lastGiven {
			return fault
		}
	}
	// A table with no metatable goes with any class, so it gives way to the first that has one.
	if isKnown && known.Table().Metatable() != nil {
		return nil
	}
	c.learn(codec.rt)
	if c.exceptions == nil {
		c.exceptions = map[string]vm.Value{}
	}
	clone, _ := codec.Copy(v)
	codec.rt.Keep(clone)
	c.exceptions[packed] = clone
	return nil
}

// noteOrdinary remembers a state that has the usual metatables. A script with one class pays only for its first.
func (c *Classes) noteOrdinary(rt *vm.Runtime, packed string) {
	const mostEarly, longestEarly = 1 << 14, 256
	hasRoom := len(c.early) < mostEarly && len(c.early)*len(packed) < mostEarly*longestEarly
	if !hasRoom && !c.hasSought {
		c.ExpectRivals(rt)
	}
	switch {
	case c.hasRivals && c.isClone:
		rt.Abandon(errCloneLearns)
	case c.hasRivals:
		c.ordinary[packed] = true
	case !c.isClone && hasRoom:
		c.early = append(c.early, packed)
	}
}

// noteRival follows the finding of a state, or a class, that inherits otherwise than is usual.
func (c *Classes) noteRival(rt *vm.Runtime) {
	if c.hasRivals {
		return
	}
	c.learn(rt)
	c.hasRivals = true
	c.ordinary = map[string]bool{}
	for _, packed := range c.early {
		c.ordinary[packed] = true
	}
	c.early = nil
}
