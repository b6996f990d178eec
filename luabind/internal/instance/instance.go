// Package instance passes random choices to a script's randomInstance, and reads the instance that it makes.
package instance

import (
	"fmt"
	"math"
	"strings"

	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Picker is the argument of randomInstance.
func Picker(rt *vm.Runtime, pick fuzz.Pick) vm.Value {
	return rt.NewBuiltin(&vm.Builtin{Name: "pick", Run: func(f *vm.Frame) vm.Value { return draw(f, pick) }})
}

func draw(f *vm.Frame, pick fuzz.Pick) vm.Value {
	const largest = 1 << 53
	low, high := f.NumberArg(1), f.NumberArg(2)
	if low != math.Trunc(low) || high != math.Trunc(high) || low > high || low < -largest || high > largest {
		f.Fail("pick takes two whole numbers, the lower first, but was given %v and %v", low, high)
	}
	n, err := pick(int64(low), int64(high))
	if err != nil {
		f.FailWith(err)
	}
	return vm.Number(float64(n))
}

// Read takes the result of randomInstance. An error reads on from the name of that function.
func Read(lib *pac.Library, result vm.Value) (made fuzz.Case, err error) {
	brief := lib.Brief
	if result.Table() == nil {
		return made, fmt.Errorf("must return a table of parameters, but returned %s", brief(result))
	}
	made.Params = map[string]string{}
	for key, value := range result.Table().All {
		name, isNamed := key.Text()
		text, isSpelled := spellParam(value)
		switch {
		case !isNamed:
			return made, fmt.Errorf("must name each parameter, as in { size = 3 }, but has the key %s", brief(key))
		case !isSpelled:
			const kinds = "a number, string, boolean, point or list"
			return made, fmt.Errorf("gave %s as %s, but a parameter is %s", brief(value), name, kinds)
		case name == "layout":
			made.Layout = text
		default:
			made.Params[strings.Clone(name)] = text
		}
	}
	return made, nil
}

// spellParam writes a value as --set would take it.
func spellParam(value vm.Value) (text string, ok bool) {
	t := value.Table()
	if t == nil {
		return spellItem(value)
	}
	items := t.Items()
	separator := " "
	if !t.Field("x").IsNil() {
		items = []vm.Value{t.Field("x"), t.Field("y")}
		separator = ","
	} else if len(items) == 0 && len(t.Fields()) > 0 {
		return "", false
	}
	words := make([]string, len(items))
	for i, item := range items {
		if words[i], ok = spellItem(item); !ok {
			return "", false
		}
	}
	return strings.Join(words, separator), true
}

func spellItem(value vm.Value) (text string, ok bool) {
	kind := value.Type()
	return strings.Clone(value.String()), kind == vm.TypeNumber || kind == vm.TypeBool || value.IsText()
}
