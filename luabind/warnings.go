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
		for _, name := range []string{"True", "False"} {
			if chunk.Functions[chunk.Main].Globals[name] && w.global(name).IsNil() {
				advice := "write " + strings.ToLower(name)
				w.warn(fmt.Sprintf("%s uses %s, which is an undefined name and so nil; %s", chunk.Name, name, advice))
			}
		}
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
		wanted := h.String()
		if name != wanted && strings.EqualFold(name, wanted) && !w.main.defines(h) && !w.isUsed(name) {
			w.warn(fmt.Sprintf("%s: %s is never used; write %s", file, name, wanted))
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
	if p.isMaximizing && w.setting("objective") != maximize {
		const format = "%s changes defaults.objective, so the rewards of %s are now costs"
		w.warn(fmt.Sprintf(format, script.chunk.Name, w.name()))
	}
	for _, h := range hooksThat(decidesAnswer) {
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
