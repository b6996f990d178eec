package pac

import (
	"encoding/binary"
	"maps"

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
	// A remembered result carries whatever was read from outside to make it.
	hasReadOutside bool
}

// problemIdentity is the captures of a problem's getSuccessors: its callbacks and its start.
type problemIdentity [8]vm.Value

func (lib *Library) memoize(f *vm.Frame) vm.Value {
	m := &memo{lib: lib}
	return f.NewBuiltin(m.builtin(), f.FunctionArg(1))
}

func (m *memo) builtin() *vm.Builtin { return &vm.Builtin{Name: "memoized", Run: m.call, Twin: m.twin} }

// twin starts with what is known, since the script may have changed a result that is a table.
func (m *memo) twin(c *vm.Cloner) *vm.Builtin {
	twin := &memo{lib: m.lib.twin, hasReadOutside: m.hasReadOutside}
	if m.watcher == nil || m.watcher.HasChanged() {
		return twin.builtin()
	}
	twin.known = maps.Clone(m.known)
	for key, result := range m.known {
		if copied := c.Twin(result); copied != result {
			twin.known[key] = copied
		}
	}
	twin.problems = map[problemIdentity]int{}
	for identity, number := range m.problems {
		for i := range identity {
			identity[i] = c.Twin(identity[i])
		}
		twin.problems[identity] = number
	}
	return twin.builtin()
}

func (m *memo) call(f *vm.Frame) vm.Value {
	function := f.Captures()[0]
	if m.watcher == nil {
		m.watcher = f.NewWatcher()
		m.watcher.DependOn(function)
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
	return append(key, m.lib.BytesOf(f, arg, "argument")...)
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
