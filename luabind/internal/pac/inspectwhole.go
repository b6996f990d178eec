package pac

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

// wholeEntries is a limit only because tables that share their parts can spell out to any size.
const wholeEntries = 1_000_000

// InspectWhole is Inspect for someone who has asked to see every entry.
func (lib *Library) InspectWhole(v vm.Value) string {
	return (&inspector{Library: lib, budget: wholeEntries}).value(v)
}
