package luabind

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Param is a parameter that a script asked for, with its value spelled in Lua.
type Param struct{ Name, Value string }

// Params lists the parameters that the script has asked for, in that order.
func (p *Problem) Params() []Param { return slices.Clone(p.world.params) }

func (w *world) hasAsked(name string) bool {
	return slices.ContainsFunc(w.params, func(p Param) bool { return p.Name == name })
}

func (w *world) checkParams() error {
	for _, name := range slices.Sorted(maps.Keys(w.options.Params)) {
		if w.hasAsked(name) || w.mayAsk("param", name) {
			continue
		}
		if len(w.params) == 0 {
			return fmt.Errorf("unknown parameter %q; %s takes none", name, w.name())
		}
		var names []string
		for _, p := range w.params {
			names = append(names, p.Name)
		}
		return fmt.Errorf("unknown parameter %q; choose from %s", name, strings.Join(names, ", "))
	}
	return nil
}

// param is pac.param(name, default, choices).
func (w *world) param(f *vm.Frame) vm.Value {
	name, value := f.TextArg(1), f.Arg(2)
	text, isGiven := w.options.Params[name]
	if !isGiven {
		text, isGiven = w.options.OptionalParams[name]
	}
	var err error
	if isGiven {
		value, err = w.parseLike(value, text)
	}
	if err == nil && !f.Arg(3).IsNil() {
		err = w.checkChoice(value, f.TableArg(3))
	}
	if err != nil {
		f.Raise(vm.Text(fmt.Sprintf("parameter %s=%s: %v", name, abridged(text), err)))
	}
	if !w.hasAsked(name) {
		w.params = append(w.params, Param{name, w.brief(value)})
	}
	return value
}

func (w *world) checkChoice(value vm.Value, choices *vm.Table) error {
	var names []string
	for _, item := range choices.Items() {
		if vm.RawEqual(vm.Unbox(item), value) {
			return nil
		}
		names = append(names, item.String())
	}
	return fmt.Errorf("choose from %s", strings.Join(names, ", "))
}

// parseLike reads text as the type of model: a number, a boolean, a point, a
// list of what model's first item is, and otherwise a string.
func (w *world) parseLike(model vm.Value, text string) (vm.Value, error) {
	switch model.Type() {
	case lua.LTNumber:
		if n, ok := syntax.ParseNumber(text); ok {
			return vm.Number(n), nil
		}
		return vm.Nil, fmt.Errorf("%q is not a number", text)
	case lua.LTBool:
		if word := strings.ToLower(strings.TrimSpace(text)); word == "true" || word == "false" {
			return vm.Bool(word == "true"), nil
		}
		return vm.Nil, errors.New("choose from true, false")
	case lua.LTTable:
		return w.parseTableLike(model.Table(), text)
	default:
		return vm.Text(text), nil
	}
}

func (w *world) parseTableLike(model *vm.Table, text string) (vm.Value, error) {
	itemModel := vm.Int(0)
	if _, isText := model.At(1).Text(); isText {
		itemModel = model.At(1)
	}
	list := vm.NewLastingTable(0)
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n,(){}[]", r) }) {
		item, err := w.parseLike(itemModel, word)
		if err != nil {
			return vm.Nil, err
		}
		w.rt.Append(list, item)
	}
	if w.rt.Field(model, "x").IsNil() {
		return list.Value(), nil
	}
	at, _, ok := w.readPoint([]vm.Value{list.Value()})
	if !ok || list.Len() != 2 {
		return vm.Nil, errors.New("a point is two whole numbers, as x,y")
	}
	return w.point(at), nil
}
