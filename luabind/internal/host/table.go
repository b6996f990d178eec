package host

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// slotBytes is the size of an LValue.
const slotBytes = 16

// store keeps a table's contents in an LTable.
type store struct {
	pair
	bridge *Bridge
	table  *lua.LTable
	// reserved is the length of array that the memory budget has allowed.
	reserved int
	// held keeps alive the proxies for the table's contents, which carry their order of keys and their watchers.
	held    map[lua.LValue]*pair
	pruneAt int
}

// relocated is one allocation, so a host that keeps only the LTable keeps our table too.
type relocated struct {
	store
	contents lua.LTable
}

// adoptTable makes our table for one that the host has made.
func (b *Bridge) adoptTable(table *lua.LTable) *pair {
	if table == b.main.G.Global {
		return &pair{ours: b.rt.Globals.Value(), theirs: table}
	}
	s := &store{bridge: b, table: table, reserved: table.Len()}
	s.pair = pair{ours: b.rt.NewForeign(s, table.Len()).Value(), theirs: table}
	return b.join(&s.pair)
}

// move is a table on its way to the host.
type move struct {
	table *vm.Table
	// slots is the length of its array, which has room for every whole key, and names counts its strings.
	slots, names int
	store        *store
	former       *vm.Table
}

// relocate moves a table, and all the tables that it reaches, into LTables.
func (b *Bridge) relocate(root *vm.Table) {
	moves := planMoves(root)
	slots := 0
	for _, m := range moves {
		slots += m.slots
	}
	// Nothing after this can fail, so no table is left half moved.
	b.rt.Reserve(slots * slotBytes)
	b.rt.Keep(root.Value())
	for i := range moves {
		m := &moves[i]
		m.store = b.newStore(m)
		m.former = b.rt.Relocate(m.table, m.store)
		b.join(&m.store.pair)
	}
	for _, m := range moves {
		for key, value := range m.former.All {
			m.store.table.RawSet(b.toHost(key), b.toHost(value))
		}
		m.store.table.Metatable = b.toHost(m.former.Metatable().OrNil())
	}
}

func planMoves(root *vm.Table) []move {
	moves := []move{{table: root}}
	isPlanned := map[*vm.Table]bool{root: true}
	meet := func(t *vm.Table) {
		if t != nil && !t.IsForeign() && !isPlanned[t] {
			isPlanned[t] = true
			moves = append(moves, move{table: t})
		}
	}
	for i := 0; i < len(moves); i++ {
		for key, value := range moves[i].table.All {
			index, ok := arrayIndex(key)
			if ok {
				moves[i].slots = max(moves[i].slots, index)
			} else if key.IsText() {
				moves[i].names++
			}
			meet(key.Table())
			meet(value.Table())
		}
		meet(moves[i].table.Metatable())
	}
	return moves
}

// arrayIndex reports whether gopher-lua keeps a key in a table's array, however far from the others it is.
func arrayIndex(key vm.Value) (int, bool) {
	i, isWhole := key.Int()
	return i, isWhole && i >= 1 && i < lua.MaxArrayIndex
}

func (b *Bridge) newStore(m *move) *store {
	r := &relocated{store: store{bridge: b, table: b.main.G.Global, reserved: m.slots}}
	if m.table != b.rt.Globals {
		r.contents = *b.main.CreateTable(m.slots, m.names)
		r.table = &r.contents
	}
	r.pair = pair{ours: m.table.Value(), theirs: r.table}
	return &r.store
}

func (s *store) Get(key vm.Value) vm.Value {
	index, ok := arrayIndex(key)
	if ok {
		return s.read(s.table.RawGetInt(index))
	}
	if key.IsText() {
		return s.read(s.table.RawGetString(key.Peek(&s.bridge.peeked)))
	}
	known := s.bridge.asHostKnows(key)
	if known == nil {
		return vm.Nil
	}
	return s.read(s.table.RawGet(known))
}

func (s *store) Set(key, value vm.Value) {
	if value.IsNil() && s.Get(key).IsNil() {
		return
	}
	index, isInArray := arrayIndex(key)
	if isInArray && index > s.reserved {
		s.bridge.rt.Reserve(index * slotBytes)
		s.reserved = index + index/4
	}
	s.table.RawSet(s.hold(key), s.hold(value))
	s.noteStore()
}

// noteStore is for the watchers that do not know this table yet, as the host has put it within their reach.
func (s *store) noteStore() { s.bridge.rt.NoteHostRan() }

func (s *store) Keys() iter.Seq[vm.Value] {
	return func(yield func(vm.Value) bool) {
		for key, _ := s.table.Next(lua.LNil); key != lua.LNil; key, _ = s.table.Next(key) {
			if !yield(s.read(key)) {
				return
			}
		}
	}
}

func (s *store) Metatable() *vm.Table { return s.read(s.table.Metatable).Table() }

func (s *store) SetMetatable(metatable *vm.Table) {
	s.table.Metatable = s.hold(metatable.OrNil())
	s.noteStore()
}

// hold is toHost for a part of the table.
func (s *store) hold(v vm.Value) lua.LValue {
	value := s.bridge.toHost(v)
	s.read(value)
	return value
}

// read is toLua for a part of the table.
func (s *store) read(value lua.LValue) vm.Value {
	scalar, isScalar := scalarOf(value)
	if isScalar {
		return scalar
	}
	if addressOf(value) == 0 {
		return s.bridge.toLua(value)
	}
	p := s.held[value]
	if p == nil {
		if len(s.held) >= s.pruneAt {
			s.prune()
		}
		p = s.bridge.pairOf(value)
		s.held[value] = p
	}
	return s.bridge.ourHalf(p)
}

// prune lets go of what is no longer in the table.
func (s *store) prune() {
	const fewest = 8
	kept := map[lua.LValue]*pair{}
	parts := 0
	keep := func(value lua.LValue) {
		parts++
		if addressOf(value) != 0 && s.held[value] != nil {
			kept[value] = s.held[value]
		}
	}
	keep(s.table.Metatable)
	s.table.ForEach(func(key, value lua.LValue) {
		keep(key)
		keep(value)
	})
	s.held = kept
	s.pruneAt = parts + len(kept) + fewest
}
