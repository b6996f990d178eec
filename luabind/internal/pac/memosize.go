package pac

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

// memoEntryBytes is what an entry of a memo takes, besides its key and what its answer points at.
const memoEntryBytes = 64

// Contents makes a memo a [vm.Container].
func (m *memo) Contents(visit func(vm.Value)) (bytes int64) {
	for _, answers := range []map[string]vm.Value{m.known, m.tables, m.unremembered} {
		for key, answer := range answers {
			bytes += int64(memoEntryBytes + len(key))
			visit(answer)
		}
	}
	for object := range m.numbers {
		bytes += memoEntryBytes
		visit(object)
	}
	return bytes
}
