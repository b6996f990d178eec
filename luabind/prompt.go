package luabind

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/prompt"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Eval runs Lua as a prompt does. An expression gives its values,
// pretty-printed; a statement gives nil. Locals stay visible to later calls,
// 'problem' is defined, and a callback that the source defines is used from
// then on. Unfinished source is an error that matches [ErrIncomplete].
func (p *Problem) Eval(ctx context.Context, source string) (values []string, err error) {
	w := p.world
	chunk, isExpression, err := prompt.Parse(source)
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
	declaring := prompt.ReturningLocals(chunk, isFoundByName)
	err = w.protect(ctx, func() {
		if declaring != nil {
			w.locals.Adopt(w.rt.CallOne(w.locals.Load(declaring, source)))
			return
		}
		for _, result := range slices.Clone(w.rt.Results(w.rt.Call(w.locals.Load(chunk, source)))) {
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

// Enter is [Problem.Eval] for a prompt that keeps its definitions. If the source
// ran to its end, and assigned or changed anything that Lua can reach, statement
// is Lua that does so again and that other statements may follow in a file.
// Printing, and filling heuristicInfo or a pac.memoize cache, are no change.
func (p *Problem) Enter(ctx context.Context, source string) (values []string, statement string, err error) {
	chunk, isExpression, err := prompt.Parse(source)
	if err != nil {
		return nil, "", syntaxError(err)
	}
	isKept := prompt.Defines(chunk)
	mustCompare := !isKept && !prompt.IsLookUp(chunk)
	var before [sha256.Size]byte
	if mustCompare {
		before, err = p.fingerprint(ctx)
		if err != nil {
			return nil, "", err
		}
	}
	values, err = p.Eval(ctx, source)
	if err != nil {
		return values, "", err
	}
	if mustCompare {
		after, err := p.fingerprint(ctx)
		isKept = err != nil || after != before // In doubt, nothing is lost.
	}
	if !isKept {
		return values, "", nil
	}
	return values, prompt.AsStatement(source, chunk, isExpression), nil
}

// fingerprint digests all that a line can change, but for the cache in 'problem'.
func (p *Problem) fingerprint(ctx context.Context) (digest [sha256.Size]byte, err error) {
	w := p.world
	p.defineProblem()
	problem := w.global("problem").Table()
	if problem != nil && !problem.Field("heuristicInfo").IsNil() {
		defer w.rt.SetField(problem, "heuristicInfo", problem.Field("heuristicInfo"))
		w.rt.SetField(problem, "heuristicInfo", vm.True)
	}
	roots := []vm.Value{w.rt.Globals.Value()}
	locals := w.locals.Visible()
	for _, name := range slices.Sorted(maps.Keys(locals)) {
		roots = append(roots, locals[name])
	}
	err = w.protect(ctx, func() { digest = w.rt.Fingerprint(roots...) })
	return digest, err
}

// display makes a print that was typed at the prompt show what is in a plain table.
func (w *world) display(v vm.Value) vm.Value {
	chunk := w.rt.Where().Chunk
	if v.Table() == nil || chunk == nil || chunk.Name != prompt.Name || !w.rt.Metamethod(v, "__tostring").IsNil() {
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

// Expression compiles a Lua expression in which 'state' is the argument. What
// it gives must be a Value or nil. It obeys the context of the current Begin.
func (p *Problem) Expression(source string) (func(state Value) (Value, error), error) {
	w := p.world
	chunk, err := syntax.Parse(prompt.Name, "local state = ...; return "+source)
	if err != nil {
		_, err = syntax.Parse(prompt.Name, "return "+source)
		return nil, syntaxError(err)
	}
	c := &callback{name: "the expression"}
	raised := w.rt.Protect(func() { c.function = w.locals.Load(chunk, source) })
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
	locals := p.world.locals.Visible()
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

// ScriptLocalsIn lists the script's top-level locals that source names. [Problem.Eval]
// can read those, but a file that is loaded after the script cannot.
func (p *Problem) ScriptLocalsIn(source string) (names []string) {
	return p.world.locals.OfScriptsIn(source)
}

// isFoundByName reports whether pacrepl looks for a name among the globals.
func isFoundByName(name string) bool {
	return slices.Contains(hookNames(anyRole), name) || strings.HasSuffix(name, heuristicSuffix) || isSearchName(name)
}
