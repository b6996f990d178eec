package packed

import (
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// ExpectRivals must precede any state that will go unrecorded. If the script holds a class that could stand in for a
// usual one, every state is recorded from now on, since one of that class may come at any time.
func (c *Classes) ExpectRivals(rt *vm.Runtime) {
	if !c.hasAny || c.hasRivals || c.isClone || c.hasSought {
		return
	}
	c.hasSought = true
	given := map[*vm.Table][]vm.Value{}
	for _, usual := range c.usual {
		if usual.metatable != nil {
			parent := usual.metatable.Field("__index").Table()
			given[parent] = namesGivenBy(parent)
		}
	}
	hasRival := rt.ReachesTable(func(t *vm.Table) bool {
		for parent, names := range given {
			if standsInFor(t, parent, names) && !isUsedElsewhere(t, parent, given) {
				return true
			}
		}
		return false
	})
	if hasRival {
		c.noteRival(rt)
	}
}

// isUsedElsewhere reports whether t is, or is of, a usual class other than parent. Pieces of two kinds often have the
// same methods, and are no rivals.
func isUsedElsewhere(t, parent *vm.Table, usual map[*vm.Table][]vm.Value) bool {
	for _, class := range []*vm.Table{t, parentOf(t)} {
		if class != parent && len(usual[class]) > 0 {
			return true
		}
	}
	return false
}

// namesGivenBy lists what a table inherits from parent, but for metamethods.
func namesGivenBy(parent *vm.Table) (names []vm.Value) {
	for links := 0; parent != nil && links < longestChain; links++ {
		for key := range parent.All {
			if !strings.HasPrefix(key.String(), "__") {
				names = append(names, key)
			}
		}
		parent = parentOf(parent)
	}
	return names
}

// standsInFor reports whether t gives all the names that parent does, and some of them otherwise.
func standsInFor(t, parent *vm.Table, names []vm.Value) (differs bool) {
	for _, name := range names {
		field := fieldOf(t, name)
		if field.IsNil() {
			return false
		}
		differs = differs || !areAlikeFields(field, fieldOf(parent, name))
	}
	return differs
}
