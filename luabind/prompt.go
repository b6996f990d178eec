package luabind

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

const promptName = "prompt"

// Eval runs Lua as a prompt does. An expression gives its values,
// pretty-printed; a statement gives nil. Locals stay visible to later calls,
// 'problem' is defined, and a callback that the source defines is used from
// then on. Unfinished source is an error that matches [ErrIncomplete].
func (p *Problem) Eval(ctx context.Context, source string) (values []string, err error) {
	w := p.world
	chunk, isExpression, err := parsePrompt(source)
	if err != nil {
		return nil, syntaxError(err)
	}
	defer p.bindGlobals()
	if isExpression {
		values = []string{}
	} else {
		w.warnings = nil
	}
	p.defineProblem()
	declaring := p.returningLocals(chunk)
	err = w.protect(ctx, func() {
		if declaring != nil {
			w.promptLocals.adopt(w.rt.First(w.rt.CallWith(w.loadTyped(declaring, source))))
			return
		}
		for _, result := range slices.Clone(w.rt.Results(w.rt.CallWith(w.loadTyped(chunk, source)))) {
			if w.rt.Metamethod(result, "__tostring").IsNil() {
				values = append(values, w.pac.Inspect(result))
			} else {
				text, _ := w.rt.ToString(result).AsText()
				values = append(values, text)
			}
		}
	})
	return values, err
}

// display makes a print that was typed at the prompt show what is in a plain table.
func (w *world) display(v vm.Value) vm.Value {
	chunk := w.rt.Where().Chunk
	if v.Table() == nil || chunk == nil || chunk.Name != promptName || !w.rt.Metamethod(v, "__tostring").IsNil() {
		return v
	}
	return vm.Text(w.pac.InspectWhole(v))
}

func (p *Problem) defineProblem() {
	w := p.world
	if w.global("problem").IsNil() {
		w.rt.SetField(w.rt.Globals, "problem", p.table().Value())
	}
}

func parsePrompt(source string) (chunk *syntax.Chunk, isExpression bool, err error) {
	chunk, expressionErr := syntax.Parse(promptName, "return "+source)
	if expressionErr == nil {
		return chunk, true, nil
	}
	if chunk, err = syntax.Parse(promptName, source); err != nil {
		if fault, ok := errors.AsType[*syntax.Error](expressionErr); ok && fault.Incomplete {
			err = expressionErr
		}
		return nil, false, err
	}
	return chunk, false, nil
}

// Expression compiles a Lua expression in which 'state' is the argument. What
// it gives must be a Value or nil. It obeys the context of the current Begin.
func (p *Problem) Expression(source string) (func(state Value) (Value, error), error) {
	w := p.world
	chunk, err := syntax.Parse(promptName, "local state = ...; return "+source)
	if err != nil {
		_, err = syntax.Parse(promptName, "return "+source)
		return nil, syntaxError(err)
	}
	c := &callback{name: "the expression"}
	raised := w.rt.Protect(func() { c.function = w.loadTyped(chunk, source) })
	if raised != nil {
		return nil, w.scriptError(raised, "", Value{})
	}
	return func(state Value) (value Value, err error) {
		err = p.invoke(c, state, func(result vm.Value) {
			if first := w.rt.First(result); !first.IsNil() {
				value = p.packState(c, first)
			}
		})
		return value, err
	}, nil
}

// Complete lists the names that begin with prefix, which may be dotted, as "pac.la" is.
func (p *Problem) Complete(prefix string) (names []string) {
	table := p.world.rt.Globals
	locals := p.world.visibleLocals()
	cut := strings.LastIndexAny(prefix, ".:") + 1
	for i, name := range strings.FieldsFunc(prefix[:cut], func(r rune) bool { return r == '.' || r == ':' }) {
		value := table.Field(name)
		if variable, isLocal := locals[name]; isLocal && i == 0 {
			value = variable.Variable()
		}
		table = value.Table()
		if table == nil {
			return nil
		}
	}
	if cut == 0 {
		names = slices.AppendSeq(packed.Keywords(), maps.Keys(locals))
	}
	for key := range table.All {
		if name, _ := key.Text(); packed.IsName(name) {
			names = append(names, prefix[:cut]+name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) })
	slices.Sort(names)
	return slices.Compact(names)
}
