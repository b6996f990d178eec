package luabind

import (
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/spelling"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// checkRequiredHooks fails if the script lacks a function that a search will call.
func (p *Problem) checkRequiredHooks(algorithm string) error {
	hasStart := p.defines(getStartStates) || p.start != (Value{})
	mayNotSearch := p.HasPlan() && algorithm == ""
	for _, h := range []hook{getStartState, isGoalState, getSuccessors} {
		if p.hooks[h].function.Type() == vm.TypeFunction || h == getStartState && hasStart {
			continue
		}
		const format = "%s is not defined: %s needs a function of that name"
		advice := p.world.adviceOnMissing(h.String())
		if advice != "" {
			return badOptions(format+"; %s", h, p.world.name(), advice)
		}
		if h == getStartState && !p.defines(getSuccessors) && len(p.Searches()) > 0 {
			const hint = "; a search alone is checked with --like, or given to a problem with --with"
			return badOptions(format+hint, h, p.world.name())
		}
		// Options.Starts may stand in for the start, but not for the whole script.
		isOnlyStart := h == getStartState && p.defines(isGoalState) && p.defines(getSuccessors)
		if !isOnlyStart && !mayNotSearch {
			return badOptions(format, h, p.world.name())
		}
	}
	return nil
}

// adviceOnMissing names the function that was probably meant for one that is missing, or is empty.
func (w *world) adviceOnMissing(missing string) string {
	var names []string
	for _, script := range w.scripts {
		names = append(names, script.chunk.Definitions...)
	}
	for key, value := range w.rt.Globals.All {
		name, isText := key.Text()
		if isText && value.Type() == vm.TypeFunction {
			names = append(names, name)
		}
	}
	if slices.Contains(names, missing) {
		return "it must be global, not local"
	}
	const mostEdits = 3
	nearest, fewest := "", mostEdits+1
	for _, name := range names {
		edits := spelling.Distance(strings.ToLower(name), strings.ToLower(missing))
		if edits < fewest && !isFoundByName(name) && !w.isUsed(name) {
			nearest, fewest = name, edits
		}
	}
	if nearest == "" {
		return ""
	}
	return "is " + nearest + " a misspelling of it?"
}
