package repl

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/luabind"
)

// searchRequest keeps its start as Lua, since a state means nothing to a script that is loaded later.
type searchRequest struct {
	lab.Request
	from string
}

type binder = func(*console.Flags, *pflag.FlagSet)

// withFrom adds --from to a command's flags.
func withFrom(bind binder, from *string) binder {
	return func(flags *console.Flags, set *pflag.FlagSet) {
		bind(flags, set)
		set.StringVar(from, "from", "", "start at this `STATE`, a Lua expression such as '{x = 1, y = 2}' or '\"Mill\"'")
	}
}

// startAt makes a search begin at the state that an expression gives, if there is one.
func (s *session) startAt(ctx context.Context, flags *console.Flags, expression string) error {
	if expression == "" {
		return nil
	}
	err := s.probe(ctx, expression, func(_ *luabind.Problem, state luabind.Value) error {
		flags.From = state
		return nil
	})
	if err != nil {
		return fmt.Errorf("--from %s: %w", expression, err)
	}
	return nil
}
