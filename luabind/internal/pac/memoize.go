package pac

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// memo is what stands behind a function from pac.memoize. It remembers a call that read and changed nothing but Lua's
// values and its own locals, until anything that the function can reach is changed.
type memo struct {
	lib     *Library
	watcher *vm.Watcher
	// known has the remembered answers, by appendKey, as of so many changes.
	known   map[string]vm.Value
	changes uint64
	// tables has the remembered tables again, by valueKey, so that equal arguments get the same one.
	tables  map[string]vm.Value
	results vm.Results
	// unremembered has the latest answer of each call that must be made again.
	unremembered map[string]vm.Value
	entries      uint64
	// numbers stand in keys for the objects that go by identity, and met for the tables within one key.
	numbers map[vm.Value]int
	met     map[*vm.Table]int
	// isUndigested says that an answer came from more than a fingerprint holds.
	isUndigested bool
}

func (lib *Library) memoize(f *vm.Frame) vm.Value {
	m := &memo{lib: lib}
	return f.NewBuiltin(m.builtin(), f.FunctionArg(1), (&vm.Userdata{Payload: m}).Value())
}

func (m *memo) builtin() *vm.Builtin {
	return &vm.Builtin{Name: "memoized", Run: m.call, Clone: m.clone}
}

func (m *memo) isCurrent() bool { return m.watcher != nil && m.watcher.Changes() == m.changes }

// clone starts with what is known, since the script may have changed a result that is a table.
func (m *memo) clone(c *vm.Cloner) *vm.Builtin {
	clone := &memo{lib: m.lib.clone}
	if !m.isCurrent() {
		return clone.builtin()
	}
	cloneAll := func(answers map[string]vm.Value) map[string]vm.Value {
		clones := maps.Clone(answers)
		for key, answer := range answers {
			if copied := c.Clone(answer); copied != answer {
				m.lib.rt.NoteUse(answer) // The original will not hear which of them the clone uses.
				clones[key] = copied
			}
		}
		return clones
	}
	clone.watcher, clone.changes = c.Watcher(m.watcher), m.changes
	clone.known, clone.tables, clone.unremembered = cloneAll(m.known), cloneAll(m.tables), cloneAll(m.unremembered)
	clone.results, clone.isUndigested = m.results, m.isUndigested
	clone.numbers, clone.met = map[vm.Value]int{}, map[*vm.Table]int{}
	for object, number := range m.numbers {
		clone.numbers[c.Clone(object)] = number
	}
	return clone.builtin()
}

func (m *memo) TypeName() string { return "memo" }

func (m *memo) Remembered() (vm.Results, iter.Seq2[string, vm.Value]) {
	if !m.isCurrent() {
		return 0, nil
	}
	return m.results, func(yield func(string, vm.Value) bool) {
		all := maps.Clone(m.known)
		for key, table := range m.tables {
			all["\x00"+key] = table
		}
		for object, number := range m.numbers {
			all["#"+strconv.Itoa(number)] = object
		}
		for _, key := range slices.Sorted(maps.Keys(all)) {
			if !yield(key, all[key]) {
				return
			}
		}
	}
}

func (m *memo) call(f *vm.Frame) vm.Value {
	if !m.isCurrent() {
		m.forget(f)
	}
	key := m.appendKey(f, make([]byte, 0, 128))
	answer, isKnown := m.known[string(key)]
	if isKnown {
		f.MemoHits++
	} else {
		answer = m.workOut(f, string(key))
	}
	if m.isUndigested {
		f.OutsideReads++
	}
	f.NoteUse(answer)
	return answer
}

func (m *memo) forget(f *vm.Frame) {
	if m.watcher == nil {
		m.watcher = f.NewWatcher()
		m.watcher.DependOn(f.Captures()[0])
		m.met = map[*vm.Table]int{}
	}
	if !m.watcher.IsAtWork() { // After the function's own changes, its answers are still to be compared.
		m.unremembered, m.numbers, m.results = map[string]vm.Value{}, map[vm.Value]int{}, 0
	}
	m.forgetAnswers()
}

func (m *memo) forgetAnswers() {
	m.changes = m.watcher.Changes()
	if m.known == nil || len(m.known) > 0 {
		m.known, m.tables, m.results = map[string]vm.Value{}, map[string]vm.Value{}, 0
	}
}

func (m *memo) workOut(f *vm.Frame, key string) (answer vm.Value) {
	f.Reserve(memoEntryBytes + len(key))
	args := slices.Clone(f.Args)
	work := m.watcher.Work(func() { answer = f.CallOne(f.Captures()[0], args...) })
	m.isUndigested = m.isUndigested || work.IsUndigested
	if work.HasChanged {
		m.forgetAnswers()
	}
	hasSameArguments := string(m.appendKey(f, make([]byte, 0, 128))) == key
	switch {
	case work.HasChanged || work.IsUnseen:
		m.compareWithLast(f, key, answer, work)
		m.unremembered[key] = answer
	case hasSameArguments:
		answer = m.sameTableAsBefore(f, answer)
		m.known[key] = answer
	default:
		return answer
	}
	m.watcher.Hold(&m.results, answer, m.met)
	return answer
}

// sameTableAsBefore swaps a new table for the one that equal arguments got, unless the function told them apart.
func (m *memo) sameTableAsBefore(f *vm.Frame, answer vm.Value) vm.Value {
	hasTableArgument := slices.ContainsFunc(f.Args, func(arg vm.Value) bool { return arg.Table() != nil })
	if answer.Table() == nil || !hasTableArgument || m.watcher.Reaches(answer) {
		return answer
	}
	key := m.valueKey(f)
	earlier, isKnown := m.tables[key]
	if !isKnown {
		m.tables[key] = answer
	} else if f.IsEdited(m.results) || f.AreAlike(earlier, answer) {
		return earlier
	}
	return answer
}

// compareWithLast stops a script that counts on a memo to fix an answer, such as an id or a random number.
func (m *memo) compareWithLast(f *vm.Frame, key string, answer vm.Value, work vm.Work) {
	if work.IsUnseen && m.entries != f.Entries { // The host may rightly give another answer in another search.
		clear(m.unremembered)
		m.entries = f.Entries
	}
	last, isRepeat := m.unremembered[key]
	if !isRepeat {
		return
	}
	cause := "changes a variable or a table that outlives the call"
	if work.IsUnseen {
		cause = "calls '" + f.LastUnseen + "'"
	}
	mayHoldEdits := last.Table() != nil && f.IsEdited(m.results)
	if (work.HasChanged || work.HasDrawn || mayHoldEdits) && !m.areEqual(last, answer) {
		f.Fail("a memoized function gave two answers for the same arguments: it %s, so it is called every time. "+
			"To keep the first answer, store it in a table of your own", cause)
	}
	if f.OnWarning != nil {
		f.OnWarning(f.Captures()[0].Definition().Prefix() + "this memoized function " + cause +
			", so it is called every time")
	}
}

func (m *memo) areEqual(a, b vm.Value) bool {
	if a == b || vm.RawEqual(a, b) {
		return true
	}
	first, fault := m.lib.codec.Bytes(a)
	if fault != nil {
		return m.lib.rt.AreAlike(a, b)
	}
	first = slices.Clone(first)
	second, fault := m.lib.codec.Bytes(b)
	return fault == nil && bytes.Equal(first, second)
}
