package packed

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

// tableSet has the slot of the place of each of some tables. Unlike a map, it is emptied at no cost.
type tableSet struct {
	members []member
	count   int
	// round marks the members that count.
	round uint64
}

type member struct {
	address uintptr
	round   uint64
	slot    uint8
}

func (s *tableSet) reset() {
	s.round++
	s.count = 0
}

// add gives the earlier slot of a table that is there already.
func (s *tableSet) add(address uintptr, slot uint8) (earlier uint8, isKnown bool) {
	if 4*s.count >= len(s.members) {
		s.grow()
	}
	for i := uint64(address) * spread >> 32; ; i++ {
		m := &s.members[i&uint64(len(s.members)-1)]
		if m.round != s.round {
			*m = member{address, s.round, slot}
			s.count++
			return 0, false
		}
		if m.address == address {
			return m.slot, true
		}
	}
}

func (s *tableSet) grow() {
	old := s.members
	s.members = make([]member, max(16, 2*len(old)))
	s.count = 0
	for _, m := range old {
		if m.round == s.round {
			s.add(m.address, m.slot)
		}
	}
}

// noteTwins learns the slots of a table that stands twice in the state being packed.
func (c *Classes) noteTwins(rt *vm.Runtime, first, second uint8) {
	if !c.twins[first] || !c.twins[second] {
		c.learn(rt)
		c.twins[first] = true
		c.twins[second] = true
		c.hasTwins = true
	}
}

// StoodTwice is the runtime's StoodTwice for a callback that was given state. It is nil until a state has had twins.
func (c *Classes) StoodTwice(state vm.Value) func(*vm.Table) bool {
	if !c.hasTwins {
		return nil
	}
	return func(t *vm.Table) bool { return c.countTwins(state.Table(), place{}, t) > 1 }
}

// countTwins counts the tables within whole that equal wanted, and stand where twins have stood.
func (c *Classes) countTwins(whole *vm.Table, at place, wanted *vm.Table) (count int) {
	if whole == nil || at.depth >= MaxDepth {
		return 0
	}
	if c.twins[at.slot] && vm.SameContents(whole, wanted) {
		return 1
	}
	for key, value := range whole.All {
		count += c.countTwins(key.Table(), at.inside(0), wanted)
		count += c.countTwins(value.Table(), at.inside(placeOf(key)), wanted)
	}
	return count
}
