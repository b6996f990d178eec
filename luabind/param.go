package luabind

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Param is a parameter that a script asked for, with its value spelled in Lua.
type Param struct{ Name, Value string }

// Params lists the parameters that the script has asked for, in that order.
func (p *Problem) Params() []Param {
	var params []Param
	for _, param := range p.world.pac.Params() {
		params = append(params, Param(param))
	}
	return params
}

func (w *world) checkParams() error {
	for _, name := range slices.Sorted(maps.Keys(w.options.Params)) {
		if w.pac.HasAsked(name) || w.mayAsk("param", name) {
			continue
		}
		if len(w.pac.Params()) == 0 {
			return fmt.Errorf("unknown parameter %q; %s takes none", name, w.name())
		}
		var names []string
		for _, p := range w.pac.Params() {
			names = append(names, p.Name)
		}
		return fmt.Errorf("unknown parameter %q; choose from %s", name, strings.Join(names, ", "))
	}
	return nil
}
