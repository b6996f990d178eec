package lab

import (
	"cmp"
	"context"
	"errors"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
)

// noScript is the name of a problem that is typed at the prompt.
const noScript = "prompt"

// Eval runs Lua typed at the prompt, and remembers it if it defined or changed anything.
func (l *Lab) Eval(ctx context.Context, source string) ([]string, error) {
	values, statement, err := l.problem.Enter(ctx, source)
	if statement != "" {
		if l.typed == nil {
			l.typed = map[string][]string{}
		}
		l.typed[l.script] = append(l.typed[l.script], statement)
	}
	return values, err
}

// Typed is the statements entered at the prompt for this script.
func (l *Lab) Typed() []string { return l.typed[l.script] }

// SetAside is the statements that were entered before any script was loaded, once one is.
func (l *Lab) SetAside() []string {
	if l.script == noScript {
		return nil
	}
	return l.typed[noScript]
}

// Forget drops both, from the next load on.
func (l *Lab) Forget() {
	delete(l.typed, l.script)
	delete(l.typed, noScript)
}

// mute drops what the script prints, until unmute is called.
func (l *Lab) mute() (unmute func()) {
	wasMuted := l.isMuted
	l.isMuted = true
	return func() { l.isMuted = wasMuted }
}

// enterTyped enters again, in silence, what was typed for a script.
func (l *Lab) enterTyped(ctx context.Context, problem *luabind.Problem, script string) (warnings []string, err error) {
	defer l.mute()()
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

// typedAgain enters what has been typed into another runtime of the script.
func (l *Lab) typedAgain() func(context.Context, *luabind.Problem) error {
	typed := l.Typed()
	return func(ctx context.Context, problem *luabind.Problem) error {
		for _, statement := range typed {
			_, _ = problem.Eval(ctx, statement) // As in any load, one that now fails is passed over.
		}
		return nil
	}
}
