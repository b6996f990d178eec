package luabind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// SearchOptions chooses an algorithm, as [Problem.Algorithm] does, and a heuristic by name. For an empty name
// it follows the script's defaults, as it does for the ties.
//
// It fails if the script lacks a function that the search needs, and names any near miss. Since Options.Starts
// can stand in for getStartState, a script that lacks only that passes, unless it has a near miss.
func (p *Problem) SearchOptions(algorithm, heuristic string) (options SearchOptions, err error) {
	w := p.world
	if defaults := w.global("defaults").Table(); defaults != nil {
		if err := w.checkKeys(defaults, "defaults", "algo", "heuristic", "ties", "threads", "objective"); err != nil {
			return options, err
		}
		threads := defaults.Field("threads")
		if !threads.IsNil() && threads.Type() != vm.TypeBool {
			return options, badOptions("defaults.threads is true or false; to choose how many, give --threads N")
		}
	}
	if err := checkObjective(w.setting("objective")); err != nil {
		return options, err
	}
	options, usesHeuristic, err := p.optionsFor(cmp.Or(algorithm, w.setting("algo"), string(search.AStar)))
	if err != nil {
		return options, err
	}
	options.Ties = search.Ties(w.setting("ties"))
	if usesHeuristic {
		options.Heuristic, err = p.Heuristic(heuristic)
	} else if heuristic != "" && options.Custom != nil {
		err = badOptions("%s uses no heuristic: its function has no second parameter", options.Algorithm)
	} else if heuristic != "" {
		var informed []string
		for _, other := range search.Algorithms() {
			if other.UsesHeuristic() {
				informed = append(informed, string(other))
			}
		}
		err = badOptions("%s uses no heuristic; those that do are %s", options.Algorithm, strings.Join(informed, ", "))
	}
	isReversible := p.defines(getGoalStates) && p.defines(getPredecessors)
	// With rewards the engine refuses it, and no hook would help.
	if options.Algorithm == search.Bidirectional && !isReversible && !p.isMaximizing {
		err = badOptions("%s needs the script to define getGoalStates and getPredecessors", search.Bidirectional)
	}
	return options, cmp.Or(err, p.checkRequiredHooks(algorithm))
}

// setting is a field of the script's defaults. One that is no string is
// described, so that it is refused as an unknown name.
func (w *world) setting(name string) string {
	defaults := w.global("defaults").Table()
	if defaults == nil || defaults.Field(name).IsNil() {
		return ""
	}
	if text, ok := defaults.Field(name).Text(); ok {
		return text
	}
	return w.pac.Brief(defaults.Field(name))
}

func (w *world) checkKeys(t *vm.Table, owner string, known ...string) error {
	for key := range t.All {
		if name, _ := key.Text(); !slices.Contains(known, name) {
			return fmt.Errorf("%s has the unknown key %s; choose from %s", owner, w.pac.Brief(key), strings.Join(known, ", "))
		}
	}
	return nil
}
