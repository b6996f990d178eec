package luabind

import (
	"fmt"
	"math"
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

// warnOfCostAsAction follows a step that has a number as its action, and no cost. Any number may be an action, so
// this is no error, and it takes a second sign: a fraction, or a pair in the source that ends in the name of a cost.
func (p *Problem) warnOfCostAsAction(c *callback, action float64) {
	at := c.function.Definition()
	if action == math.Trunc(action) && (at.Chunk == nil || !at.Chunk.HasCostPair) {
		return
	}
	c.isDoubted = true
	const format = "%s%s returned a step {state, number}: the number is taken as the action, and the %s is 1; " +
		"write %s, with 1 third if that is meant"
	p.world.warn(fmt.Sprintf(format, at.Prefix(), c.name, p.terms().amount, p.terms().step))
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
