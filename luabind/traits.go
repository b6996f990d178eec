package luabind

import (
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

const maximize = "max"

// Traits are the script's getStateKey, getDominance and defaults.objective.
func (p *Problem) Traits() search.Traits[Value] {
	traits := search.Traits[Value]{Maximize: p.isMaximizing}
	traits.ForwardOnly = !p.defines(getGoalStates) || !p.defines(getPredecessors)
	if p.defines(getStateKey) {
		traits.Key = p.keyOf
	}
	if p.defines(getDominance) {
		traits.Dominance = p.dominanceOf
	}
	return traits
}

func checkObjective(objective string) error {
	if objective != "" && objective != "min" && objective != maximize {
		return badOptions("unknown objective %q; choose from min, max", objective)
	}
	return nil
}

func (p *Problem) keyOf(state Value) (key Value) {
	c := &p.hooks[getStateKey]
	p.call(c, state, func(result vm.Value) {
		results := p.world.rt.Results(result)
		if len(results) > 1 {
			c.reject(nil, "returned %d values, but a key is one; put them in a table", len(results))
		}
		key = p.packKey(c, results)
	})
	return key
}

// dominanceOf reuses the slice in its next call.
func (p *Problem) dominanceOf(state Value) (key Value, resources []float64) {
	p.resources = p.resources[:0]
	c := &p.hooks[getDominance]
	p.call(c, state, func(result vm.Value) {
		results := p.world.rt.Results(result)
		for _, resource := range results[min(1, len(results)):] {
			amount, isNumber := resource.Number()
			if !isNumber {
				c.reject(nil, "must return a key and then numbers, but one is %s", p.world.pac.Brief(resource))
			}
			p.resources = append(p.resources, amount)
		}
		key = p.packKey(c, results)
	})
	return key, p.resources
}

func (p *Problem) packKey(c *callback, results []vm.Value) Value {
	if len(results) == 0 {
		c.reject(nil, "returned no key")
	}
	packed, fault := p.world.codec.Pack(results[0], nil)
	if fault != nil {
		c.reject(nil, "returned a key that cannot be used: %s", fault.Describe("key"))
	}
	return Value{packed}
}
