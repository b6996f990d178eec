package pac

import (
	"encoding/binary"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

var infoName = vm.Text("heuristicInfo")

// appendKey spells all that the function could tell about its arguments: their contents, the order of their keys,
// their metatables, and which tables are the same as one another or as one that the function reaches.
func (m *memo) appendKey(f *vm.Frame, key []byte) []byte {
	if len(m.met) > 0 {
		clear(m.met)
	}
	for _, arg := range f.Args {
		var isSpelled bool
		key, isSpelled = arg.AppendExactly(key)
		switch {
		case isSpelled:
		case isProblem(arg):
			key = m.appendIdentity(key, arg)
		default:
			m.lib.BytesOf(f, arg, "argument") // It refuses what could not be part of a state.
			key = m.appendPart(key, arg)
		}
	}
	return key
}

// isProblem recognises a heuristic's second argument.
func isProblem(v vm.Value) bool { return v.Table() != nil && v.Table().Get(infoName).Table() != nil }

func (m *memo) appendPart(key []byte, v vm.Value) []byte {
	key, isSpelled := v.AppendExactly(key)
	if isSpelled {
		return key
	}
	t := v.Table()
	if t == nil || m.watcher.Reaches(v) {
		return m.appendIdentity(key, v)
	}
	number, isMet := m.met[t]
	if isMet {
		return binary.AppendUvarint(append(key, '='), uint64(number))
	}
	m.met[t] = len(m.met)
	key = binary.AppendUvarint(append(key, '{'), uint64(t.Len()))
	for name, value := range t.All {
		key = m.appendPart(m.appendPart(key, name), value)
	}
	key = append(key, '}')
	metatable := t.Metatable().OrNil()
	if !metatable.IsNil() && metatable.IsLasting() {
		return m.appendIdentity(key, metatable)
	}
	return m.appendPart(key, metatable)
}

// appendIdentity leaves the contents of an object to the watcher.
func (m *memo) appendIdentity(key []byte, object vm.Value) []byte {
	number, isKnown := m.numbers[object]
	if !isKnown {
		m.watcher.DependOn(object)
		number = len(m.numbers)
		m.numbers[object] = number
	}
	return binary.AppendUvarint(append(key, '@'), uint64(number))
}

// valueKey is the same for arguments that are equal in value.
func (m *memo) valueKey(f *vm.Frame) string {
	var key []byte
	for _, arg := range f.Args {
		switch {
		case arg.IsNil():
			key = append(key, '0')
		case isProblem(arg):
			key = m.appendIdentity(key, arg)
		default:
			key = packed.AppendCanonical(append(key, 'v'), m.lib.BytesOf(f, arg, "argument"))
		}
		if t := arg.Table(); t != nil && t.Metatable() != nil && t.Metatable().Value().IsLasting() {
			key = m.appendIdentity(key, t.Metatable().Value())
		}
	}
	return string(key)
}
