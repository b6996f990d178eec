package pac

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/table"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Param is a parameter that a script asked for, with its value spelled in Lua.
type Param struct{ Name, Value string }

// Params lists the parameters that the script has asked for, in that order. The caller must not change it.
func (lib *Library) Params() []Param { return lib.params }

// HasAsked reports whether the script has asked for a parameter.
func (lib *Library) HasAsked(name string) bool {
	return slices.ContainsFunc(lib.params, func(p Param) bool { return p.Name == name })
}

// param is pac.param(name, default, choices).
func (lib *Library) param(f *vm.Frame) vm.Value {
	name, value := f.TextArg(1), f.Arg(2)
	text, isGiven := lib.config.Params[name]
	var err error
	if !isGiven {
		text, isGiven = lib.config.OptionalParams[name]
		if value.IsNumber() {
			text, err = withDecimalPoint(text)
		}
	}
	if isGiven && err == nil {
		value, err = lib.parseLike(value, text)
	}
	if err == nil && !f.Arg(3).IsNil() {
		err = lib.checkChoice(value, f.TableArg(3))
	}
	if err != nil {
		f.Raise(vm.Text(fmt.Sprintf("parameter %s=%s: %v", name, Abridged(text), err)))
	}
	if !lib.HasAsked(name) {
		f.NoteEffect(vm.ReadsOutside, f.Name())
		lib.params = append(lib.params, Param{name, lib.Brief(value)})
	}
	return value
}

// withDecimalPoint reads a table's cell, in which a spreadsheet may have written 1.5 as 1,5.
func withDecimalPoint(cell string) (string, error) {
	var decimals table.Decimals
	number := decimals.WithPoint(0, cell)
	if _, err := decimals.Check(','); err != nil {
		return cell, err
	}
	return number, nil
}

func (lib *Library) checkChoice(value vm.Value, choices *vm.Table) error {
	var names []string
	for _, item := range choices.Items() {
		if vm.RawEqual(item, value) {
			return nil
		}
		names = append(names, item.String())
	}
	return fmt.Errorf("choose from %s", strings.Join(names, ", "))
}

// parseLike reads text as the type of model: a number, a boolean, a point, a
// list of what model's first item is, and otherwise a string.
func (lib *Library) parseLike(model vm.Value, text string) (vm.Value, error) {
	switch model.Type() {
	case vm.TypeNumber:
		if n, ok := syntax.ParseNumber(text); ok {
			return vm.Number(n), nil
		}
		return vm.Nil, fmt.Errorf("%q is not a number", text)
	case vm.TypeBool:
		if word := strings.ToLower(strings.TrimSpace(text)); word == "true" || word == "false" {
			return vm.Bool(word == "true"), nil
		}
		return vm.Nil, errors.New("choose from true, false")
	case vm.TypeTable:
		return lib.parseTableLike(model.Table(), text)
	default:
		return vm.Text(text), nil
	}
}

func (lib *Library) parseTableLike(model *vm.Table, text string) (vm.Value, error) {
	itemModel := vm.Int(0)
	if _, isText := model.At(1).Text(); isText {
		itemModel = model.At(1)
	}
	list := lib.rt.NewTable(0)
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n,(){}[]", r) }) {
		item, err := lib.parseLike(itemModel, word)
		if err != nil {
			return vm.Nil, err
		}
		lib.rt.Append(list, item)
	}
	if model.Field("x").IsNil() {
		return list.Value(), nil
	}
	at, _, ok := lib.ReadPoint([]vm.Value{list.Value()})
	if !ok || list.Len() != 2 {
		return vm.Nil, errors.New("a point is two whole numbers, as x,y")
	}
	return lib.point(at), nil
}
