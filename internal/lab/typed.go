package lab

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
)

// changesTable matches the calls that are typed for their effect on a definition.
var changesTable = regexp.MustCompile(`^\s*(table\.(insert|remove|sort)|setmetatable|rawset|require|dofile)\b`)

// Eval runs Lua typed at the prompt, and remembers it if it is a statement.
func (l *Lab) Eval(ctx context.Context, source string) ([]string, error) {
	values, err := l.problem.Eval(ctx, source)
	if err == nil && (values == nil || changesTable.MatchString(source)) {
		if l.typed == nil {
			l.typed = map[string][]string{}
		}
		l.typed[l.script] = append(l.typed[l.script], source)
	}
	return values, err
}

// Typed is the statements entered at the prompt for this script.
func (l *Lab) Typed() []string { return l.typed[l.script] }

// Forget drops them, from the next load on.
func (l *Lab) Forget() { delete(l.typed, l.script) }

// enterTyped enters again, in silence, what was typed for a script.
func (l *Lab) enterTyped(ctx context.Context, problem *luabind.Problem, script string) (warnings []string, err error) {
	l.isMuted = true
	defer func() { l.isMuted = false }()
	for _, statement := range l.typed[script] {
		_, err := problem.Eval(ctx, statement)
		if ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		if fault, ok := errors.AsType[*luabind.Error](err); ok {
			warnings = append(warnings, result.WarnTypedFails(fault))
		}
	}
	return warnings, nil
}
