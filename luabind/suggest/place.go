package suggest

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
)

type value = luabind.Value

// absent is nil.
var absent value

const (
	deepestPlace = 4
	mostChildren = 64
	mostValues   = 256
)

// place is a position in a state, such as state.items[2], and what a sample of states had there.
type place struct {
	parent *place
	key    value
	kind   packed.Kind
	// isOptional says that some states have nothing there, and isMixed that they have values of several kinds.
	isOptional, isMixed bool
	// values are the first distinct ones. For numbers they include the least and the most.
	values      []value
	least, most float64
	// shortest and longest count a table's items.
	shortest, longest int
	// children are a table's fields, and its items if it always has as many. They are nil if those are not all of it.
	children []*place
}

func kindOf(v value) packed.Kind {
	_, isNumber := v.Number()
	_, isText := v.Text()
	_, isBool := v.Bool()
	switch {
	case v == absent:
		return packed.KindNil
	case isNumber:
		return packed.KindNumber
	case isText:
		return packed.KindText
	case isBool:
		return packed.KindBool
	case v.IsSet():
		return packed.KindSet
	}
	return packed.KindTable
}

func valueOf[T any](plain T) value {
	v, _ := luabind.ValueOf(plain) // Only numbers, strings and tables of values come here.
	return v
}

// entriesOf has all of a table: its items and its fields.
func entriesOf(table value) map[value]value {
	entries := map[value]value{}
	for item := range table.Items() {
		entries[valueOf(len(entries)+1)] = item
	}
	for key, field := range table.Entries() {
		entries[key] = field
	}
	return entries
}

// survey describes the place at which a sample of states has these values.
func survey(parent *place, key value, values []value, depth int) *place {
	p := &place{parent: parent, key: key, least: math.Inf(1), most: math.Inf(-1), shortest: math.MaxInt}
	seen := map[value]bool{}
	for _, v := range values {
		kind := kindOf(v)
		p.isOptional = p.isOptional || v == absent
		p.isMixed = p.isMixed || (v != absent && p.kind != packed.KindNil && kind != p.kind)
		p.kind = max(p.kind, kind)
		n, isNumber := v.Number()
		isExtreme := isNumber && (n < p.least || n > p.most)
		if isNumber {
			p.least, p.most = min(p.least, n), max(p.most, n)
		}
		if !seen[v] && (len(p.values) < mostValues || isExtreme) {
			seen[v] = true
			p.values = append(p.values, v)
		}
	}
	if p.is(packed.KindTable) && !p.isOptional {
		p.surveyTables(values, depth)
	}
	return p
}

func (p *place) surveyTables(tables []value, depth int) {
	var keys []value
	columns := map[value][]value{}
	note := func(row int, key, v value) {
		if columns[key] == nil && len(keys) <= mostChildren {
			keys = append(keys, key)
			columns[key] = make([]value, len(tables))
		}
		if columns[key] != nil {
			columns[key][row] = v
		}
	}
	for row, table := range tables {
		length := 0
		for item := range table.Items() {
			length++
			note(row, valueOf(length), item)
		}
		for key, field := range table.Entries() {
			note(row, key, field)
		}
		p.shortest, p.longest = min(p.shortest, length), max(p.longest, length)
	}
	isCompound := func(key value) bool { return kindOf(key) > packed.KindText }
	hasPlainKeys := len(keys) <= mostChildren && !slices.ContainsFunc(keys, isCompound)
	if depth == deepestPlace || p.shortest != p.longest || !hasPlainKeys {
		return
	}
	for _, key := range keys {
		p.children = append(p.children, survey(p, key, columns[key], depth+1))
	}
}

func (p *place) is(kind packed.Kind) bool { return p.kind == kind && !p.isMixed }

func (p *place) varies() bool { return len(p.values) > 1 }

// all lists the place and those inside it, the outer ones first.
func (p *place) all() []*place {
	places := []*place{p}
	for i := 0; i < len(places); i++ {
		places = append(places, places[i].children...)
	}
	return places
}

func (p *place) isWithin(other *place) bool {
	return p == other || (p.parent != nil && p.parent.isWithin(other))
}

// in is what a state has at the place.
func (p *place) in(state value) value {
	if p.parent == nil {
		return state
	}
	table := p.parent.in(state)
	name, isName := p.key.Text()
	if isName {
		return table.Field(name)
	}
	return entriesOf(table)[p.key]
}

// with is a state with another value at the place.
func (p *place) with(state, v value) value {
	if p.parent == nil {
		return v
	}
	return p.parent.with(state, edited(p.parent.in(state), func(entries map[value]value) { entries[p.key] = v }))
}

func edited(table value, edit func(entries map[value]value)) value {
	entries := entriesOf(table)
	edit(entries)
	for key, v := range entries {
		if v == absent {
			delete(entries, key)
		}
	}
	return valueOf(entries)
}

// vary gives a state another of the values seen at the place. A whole number often gets one next to its own, since the
// states on either side of a threshold are the likeliest to differ.
func (p *place) vary(state value, random *rand.Rand) value {
	n, isNumber := p.in(state).Number()
	next := n + float64(2*random.IntN(2)-1)
	if isNumber && n == math.Trunc(n) && next >= p.least && next <= p.most && random.IntN(3) == 0 {
		return p.with(state, valueOf(next))
	}
	return p.with(state, p.values[random.IntN(len(p.values))])
}

// of is the Lua for the place in a variable.
func (p *place) of(variable string) string {
	if p.parent == nil {
		return variable
	}
	name, isText := p.key.Text()
	if isText && packed.IsName(name) {
		return p.parent.of(variable) + "." + name
	}
	return p.parent.of(variable) + "[" + p.key.String() + "]"
}

// String names the place in a sentence.
func (p *place) String() string {
	if p.parent == nil {
		return "the state"
	}
	return strings.TrimPrefix(p.of("state"), "state.")
}
