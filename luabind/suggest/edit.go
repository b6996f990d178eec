package suggest

import (
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
)

// edit is a change that a rule or a relaxation makes to one place of a state.
type edit struct {
	at *place
	// change turns the Lua for the old value into that for the new. If it is nil, the place is left out.
	change func(old string) string
	// helper defines a local function that change calls.
	helper string
}

func helpersOf(edits []edit) string {
	helpers := mapped(edits, func(e edit) string { return e.helper })
	slices.Sort(helpers)
	return paragraphs(slices.Compact(helpers)...)
}

// keyOf is Lua for a key: the state with some edits. The statements must come before the expression.
func keyOf(root *place, edits []edit) (statements []string, expression string) {
	const longest = 70
	expression = rebuilt(root, edits)
	if expression == "" {
		return nil, "true"
	}
	isOpen := func(e edit) bool { return e.at.parent != nil && isOpenEnded(e.at.parent) }
	if root.children == nil || (len(expression) <= longest && !slices.ContainsFunc(edits, isOpen)) {
		return nil, expression
	}
	return onCopy("key", edits), "key"
}

// isOpenEnded reports whether a table on the way to a place has fields that come and go. It may then have one that no
// sample has shown, which a list of the known ones would leave out.
func isOpenEnded(p *place) bool {
	hasOptional := slices.ContainsFunc(p.children, func(child *place) bool { return child.isOptional })
	return hasOptional || (p.parent != nil && isOpenEnded(p.parent))
}

// rebuilt is an expression that tells apart all that is at a place, after the edits. It is empty if nothing is left.
func rebuilt(p *place, edits []edit) string {
	expression := p.of("state")
	if slices.ContainsFunc(edits, func(e edit) bool { return e.at != p && e.at.isWithin(p) }) {
		parts := mapped(p.children, func(child *place) string { return rebuilt(child, edits) })
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		isList := slices.ContainsFunc(edits, func(e edit) bool { return e.at == p })
		expression = strings.Join(parts, ", ")
		if len(parts) > 1 || isList {
			expression = "{ " + expression + " }"
		}
	}
	for _, e := range edits {
		switch {
		case e.at != p:
		case e.change == nil:
			return ""
		default:
			expression = e.change(expression)
		}
	}
	return expression
}

// onCopy is statements that leave a copy of the state, with the edits, in a variable. Inner places go first.
func onCopy(variable string, edits []edit) []string {
	statements := []string{"local " + variable + " = pac.copy(state)"}
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b edit) int { return depthOf(b.at) - depthOf(a.at) })
	for _, e := range edits {
		target, changed := e.at.of(variable), "nil"
		if e.change != nil {
			changed = e.change(target)
		} else if kindOf(e.at.key) == packed.KindNumber {
			changed = "false" // A list keeps its length.
		}
		statements = append(statements, target+" = "+changed)
	}
	return statements
}

func depthOf(p *place) int {
	if p.parent == nil {
		return 0
	}
	return 1 + depthOf(p.parent)
}
