package luabind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// warnOfLikelyMistakes looks for what is legal Lua, but silently does nothing.
func (w *world) warnOfLikelyMistakes() {
	hasHeuristic := len(w.main.Heuristics()) > 0
	for _, script := range w.scripts {
		chunk := script.chunk
		for _, name := range chunk.Definitions {
			w.warnOfMiscased(chunk.Name, name)
			if !hasHeuristic && looksLikeHeuristic(name) && !w.isUsed(name) {
				const advice = "a heuristic is a global function named heuristic or <name>Heuristic"
				w.warn(fmt.Sprintf("%s: %s is never used; %s", chunk.Name, name, advice))
			}
		}
	}
}

func (w *world) warnOfMiscased(file, name string) {
	for h := range hookCount {
		if w.isMiscased(name, h) {
			w.warn(fmt.Sprintf("%s: %s is never used; write %s", file, name, h))
		}
	}
}

func looksLikeHeuristic(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "heur") || strings.Contains(name, "huer")
}

// isUsed reports whether a function is read by some script, or found by its name.
func (w *world) isUsed(name string) bool {
	if strings.HasSuffix(name, heuristicSuffix) && !w.global(name).IsNil() {
		return true
	}
	return slices.ContainsFunc(w.scripts, func(s *Script) bool { return s.chunk.Reads[name] })
}

// warnOfReplaced follows the running of a script, before the callbacks are bound again.
func (p *Problem) warnOfReplaced(script *Script) {
	w := p.world
	hasStart := p.defines(getStartState) || p.defines(getStartStates)
	p.keepObjective()
	if p.isMaximizing && w.setting("objective") != maximize {
		const format = "%s changes defaults.objective, so the rewards of %s are now costs"
		w.warn(fmt.Sprintf(format, script.chunk.Name, w.name()))
	}
	for _, h := range hooksThat(definesProblem | plans) {
		now := w.global(h.String())
		isReplaced := p.defines(h) && !vm.RawEqual(p.hooks[h].function, now)
		if h == getStartStates && hasStart && !p.defines(h) {
			isReplaced = !now.IsNil() // It wins over getStartState.
		}
		if isReplaced {
			w.warn(fmt.Sprintf("%s replaces %s, so this is no longer the problem of %s", script.chunk.Name, h, w.name()))
		}
	}
}

// keepObjective carries the script's objective into a later file's new defaults that name none. The steps are still
// the script's, so their rewards have not become costs.
func (p *Problem) keepObjective() {
	w := p.world
	before := p.defaults
	p.defaults = w.global("defaults").Table()
	hasSameSteps := vm.RawEqual(p.hooks[getSuccessors].function, w.global(getSuccessors.String()))
	isReplaced := p.defaults != nil && p.defaults != before
	if p.isMaximizing && hasSameSteps && isReplaced && w.setting("objective") == "" {
		w.rt.SetField(p.defaults, "objective", vm.Text(maximize))
	}
}

// checkStartsName refuses a miscased getStartStates beside a getStartState. No other hook can be missed without
// an error, and yet change the answer.
func (w *world) checkStartsName() error {
	wanted := getStartStates.String()
	for _, script := range w.scripts {
		for _, name := range script.chunk.Definitions {
			if w.isMiscased(name, getStartStates) {
				return fmt.Errorf("%s: %s is never used; write %s", script.chunk.Name, name, wanted)
			}
		}
	}
	return nil
}

func (w *world) isMiscased(name string, h hook) bool {
	return name != h.String() && strings.EqualFold(name, h.String()) && !w.main.defines(h) && !w.isUsed(name)
}
