package luabind

import (
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// callback is a Lua function that Go calls with a state, or with none.
type callback struct {
	name     string
	function vm.Value
	// second, if not nil, is passed after the state.
	second *vm.Table
	// others, if not nil, makes two more arguments.
	others func() (second, third vm.Value)
	hasRun bool
	// isDoubted says that it has been warned of for giving a cost in the place of an action.
	isDoubted bool
}

func (c *callback) isDefined() bool { return !c.function.IsNil() }

// reject raises an error about what the callback did, placed at its definition.
func (c *callback) reject(cause error, format string, args ...any) {
	c.rejectAt(c.function.Definition(), cause, format, args...)
}

func (c *callback) rejectAt(at vm.Position, cause error, format string, args ...any) {
	panic(&vm.Error{Value: vm.Text(at.Prefix() + c.name + " " + fmt.Sprintf(format, args...)), Cause: cause, Origin: at})
}

// given is the state that a runtime's latest callback was given, with what its unpacking depended on.
type given struct {
	packed   string
	classes  *packed.Classes
	version  int
	argument vm.Value
}

// invoke calls c with a copy of state: a fresh one, or the last call's if that is as good. read gets the call's
// result, as vm.Runtime.Call gives it, and must keep no table.
func (p *Problem) invoke(c *callback, state Value, read func(result vm.Value)) error {
	w := p.world
	rt := w.rt
	var region vm.Region
	isUnpacked := false
	last := &w.given
	if packed.AreSame(last.packed, state.packed) && last.classes == p.classes && last.version == p.classes.Version {
		region, isUnpacked = rt.ReenterRegion()
	}
	if !isUnpacked {
		region = rt.EnterRegion()
	}
	wasGuarding := rt.IsGuarding
	rt.IsGuarding = wasGuarding || state.packed != ""
	outerStoodTwice := rt.StoodTwice
	raised := rt.Protect(func() {
		argument := last.argument
		if !isUnpacked {
			argument = w.codec.Unpack(state.packed, p.classes)
			rt.SealArguments()
			*last = given{state.packed, p.classes, p.classes.Version, argument}
		}
		rt.StoodTwice = p.classes.StoodTwice(argument)
		var result vm.Value
		switch {
		case c.function.Function() == nil:
			c.reject(nil, "is not defined: %s needs a function of that name", w.name())
		case state.packed == "":
			result = rt.Call(c.function)
		case c.second != nil:
			result = rt.Call(c.function, argument, c.second.Value())
		case c.others != nil:
			second, third := c.others()
			result = rt.Call(c.function, argument, second, third)
		default:
			result = rt.Call(c.function, argument)
		}
		if rt.ArgumentsTouched() && packed.IsTable(state.packed) {
			p.checkUnchanged(c, state, argument)
		}
		read(result)
	})
	rt.IsGuarding = wasGuarding
	rt.StoodTwice = outerStoodTwice
	var err error
	if raised != nil {
		name := c.name
		if c.function.Function() == nil {
			name, state = "", Value{}
		}
		err = w.scriptError(raised, name, state)
	}
	rt.LeaveRegion(region)
	return err
}

// call is invoke for the search: the first error stays, and ends all calls.
func (p *Problem) call(c *callback, state Value, read func(result vm.Value)) {
	if p.err != nil {
		return
	}
	w := p.world
	before := w.effects.Count + w.rt.OutsideReads
	if !c.hasRun {
		// What a first call sets up is there for every thread, so it is no hindrance to them.
		defer w.effects.IgnoreHindrances()()
		c.hasRun = true
	}
	p.err = p.invoke(c, state, read)
	if w.effects.Count+w.rt.OutsideReads != before {
		p.impurities++
	}
}

func (p *Problem) checkUnchanged(c *callback, state Value, argument vm.Value) {
	now, fault := p.world.codec.Bytes(argument)
	if fault == nil && string(now) == state.packed {
		return
	}
	after := p.world.pac.Inspect(argument)
	if fault == nil {
		after = packed.View(now).String()
	}
	c.reject(search.ErrMutation,
		"changed the state it was given, to %s; build a new table instead, or start from pac.copy(state)",
		pac.Abridged(after))
}

func (p *Problem) packState(c *callback, v vm.Value) Value {
	packed, fault := p.world.codec.Pack(v, p.classes)
	if fault != nil {
		c.reject(nil, "returned a state that cannot be used: %s", fault.Describe("state"))
	}
	return Value{packed}
}

func (p *Problem) packAction(c *callback, v vm.Value) Value {
	packed, fault := p.world.codec.PackAction(v)
	if fault != nil {
		c.reject(nil, "returned an action that cannot be used: %s", fault.Describe("action"))
	}
	return Value{packed}
}

// list returns the items of a result that must be a plain list.
func (p *Problem) list(c *callback, result vm.Value, of string) []vm.Value {
	results := p.world.rt.Results(result)
	if len(results) > 1 && results[1].Table() != nil {
		c.reject(nil, "must return one list of %s, but returned %d values; join them in one list", of, len(results))
	}
	result = p.world.rt.First(result)
	t := result.Table()
	if t == nil {
		c.reject(nil, "must return a list of %s, but returned %s", of, p.world.pac.Brief(result))
	}
	if len(t.Fields()) > 0 || t.IsForeign() {
		for key := range t.All {
			// table.pack leaves n beside its items.
			if n, isNumber := key.Number(); (!isNumber || n < 1 || n > float64(t.Len())) && !vm.RawEqual(key, vm.Text("n")) {
				c.reject(nil, "must return a list of %s with no gaps or names, but it has the key %s", of, p.world.pac.Brief(key))
			}
		}
	}
	return t.Items()
}

// amount returns a cost, a reward or an estimate, which is called what. Only with rewards may it be negative.
func (p *Problem) amount(c *callback, v vm.Value, what string) float64 {
	n, isNumber := v.Number()
	isNegative := isNumber && n < 0
	if (isNumber && n >= 0) || (isNegative && p.isMaximizing) {
		return n
	}
	cause, rule := search.ErrInvalidNumber, "a number, 0 or more"
	switch {
	case p.isMaximizing:
		rule = "a number"
	case isNegative && p.tabulator != "":
		cause = search.ErrNegativeCost
		rule += "; " + p.tabulator + " finds least costs, whatever the objective"
	case isNegative && c.second == nil:
		cause = search.ErrNegativeCost
		rule += `; to seek the most reward instead, set defaults.objective = "max"`
	}
	c.reject(cause, "returned %s as %s, which must be %s", p.world.pac.Brief(v), what, rule)
	return 0
}
