package pac

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// memo is what stands behind a function from pac.memoize. It forgets whenever anything that the function can reach
// is changed from outside.
type memo struct {
	lib     *Library
	known   map[string]vm.Value
	watcher *vm.Watcher
	// problems numbers those that a memoized heuristic has been given, by what defines them.
	problems map[problemIdentity]int
	// classes are the metatables that arguments have had. The function reaches them through those.
	classes []*vm.Table
	// A remembered result carries whatever was read from outside to make it.
	hasReadOutside bool
}

// problemIdentity is the captures of a problem's getSuccessors: its callbacks and its start.
type problemIdentity [MostProblemParts]vm.Value

// MostProblemParts is how many values a memo can tell problems apart by.
const MostProblemParts = 8

func (lib *Library) memoize(f *vm.Frame) vm.Value {
	m := &memo{lib: lib}
	return f.NewBuiltin(m.builtin(), f.FunctionArg(1))
}

func (m *memo) builtin() *vm.Builtin {
	return &vm.Builtin{Name: "memoized", Run: m.call, Clone: m.clone}
}

// clone starts with what is known, since the script may have changed a result that is a table.
func (m *memo) clone(c *vm.Cloner) *vm.Builtin {
	clone := &memo{lib: m.lib.clone, hasReadOutside: m.hasReadOutside}
	if m.watcher == nil || m.watcher.HasChanged() {
		return clone.builtin()
	}
	clone.known = maps.Clone(m.known)
	for key, result := range m.known {
		if copied := c.Clone(result); copied != result {
			clone.known[key] = copied
		}
	}
	for _, class := range m.classes {
		clone.classes = append(clone.classes, c.Table(class))
	}
	clone.problems = map[problemIdentity]int{}
	for identity, number := range m.problems {
		for i := range identity {
			identity[i] = c.Clone(identity[i])
		}
		clone.problems[identity] = number
	}
	return clone.builtin()
}

func (m *memo) call(f *vm.Frame) vm.Value {
	function := f.Captures()[0]
	if m.watcher == nil {
		m.watcher = f.NewWatcher()
		m.watcher.DependOn(function)
		for _, class := range m.classes {
			m.watcher.DependOn(class.Value())
		}
	}
	if m.watcher.HasChanged() || m.known == nil {
		m.known = map[string]vm.Value{}
		m.problems = nil
		m.watcher.Reset()
	}
	key := make([]byte, 0, 128)
	for _, arg := range f.Args {
		key = m.appendKey(f, key, arg)
	}
	result, isKnown := m.known[string(key)]
	if !isKnown {
		result = m.workOut(f, function)
		m.known[string(key)] = result
	}
	if m.hasReadOutside {
		f.OutsideReads++
	}
	return result
}

func (m *memo) workOut(f *vm.Frame, function vm.Value) (result vm.Value) {
	reads := f.OutsideReads
	m.watcher.Work(func() { result = f.CallOne(function, f.Args...) })
	f.Keep(result)
	m.hasReadOutside = m.hasReadOutside || f.OutsideReads != reads
	return result
}

// No packed value begins with these.
const (
	nilKey     = 0xFF
	problemKey = 0xFE
	classKey   = 0xFD
)

var infoName = vm.Text("heuristicInfo")

func (m *memo) appendKey(f *vm.Frame, key []byte, arg vm.Value) []byte {
	t := arg.Table()
	switch {
	case arg.IsNil():
		return append(key, nilKey)
	case t != nil && t.Get(infoName).Table() != nil:
		return binary.AppendUvarint(append(key, problemKey), uint64(m.numberOf(t)))
	}
	key = append(key, m.lib.BytesOf(f, arg, "argument")...)
	if t != nil {
		key = m.appendClasses(key, t, nil)
	}
	return key
}

// appendClasses adds the metatables within an argument, each after the path of keys that leads to it.
func (m *memo) appendClasses(key []byte, t *vm.Table, path []vm.Value) []byte {
	if t.Metatable() != nil {
		key = append(key, classKey, byte(m.numberOfClass(t.Metatable())))
		for _, step := range path {
			key = append(append(key, step.String()...), classKey)
		}
	}
	for name, value := range t.All {
		if value.Table() != nil {
			key = m.appendClasses(key, value.Table(), append(path, name))
		}
	}
	return key
}

func (m *memo) numberOfClass(metatable *vm.Table) int {
	const mostClasses = 64 // Past these, each object has a metatable of its own, and goes by its fields.
	number := slices.IndexFunc(m.classes, func(class *vm.Table) bool {
		return class == metatable || packed.AreAlike(class, metatable)
	})
	if number < 0 && len(m.classes) < mostClasses {
		number = len(m.classes)
		m.classes = append(m.classes, metatable)
		m.watcher.DependOn(metatable.Value())
	}
	return number
}

func (m *memo) numberOf(problem *vm.Table) int {
	identity := problemIdentity{problem.Value()}
	successors := problem.Field("getSuccessors").Function()
	if successors != nil && successors.Builtin() != nil && len(successors.Captures()) > 1 {
		copy(identity[:], successors.Captures()[1:])
	}
	number, isKnown := m.problems[identity]
	if isKnown {
		return number
	}
	if m.problems == nil {
		m.problems = map[problemIdentity]int{}
	}
	m.lib.rt.Keep(problem.Value()) // Its address must not come round again.
	m.problems[identity] = len(m.problems)
	return m.problems[identity]
}
