package console

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// BindExplore adds the flags of explore.
func (f *Flags) BindExplore(set *pflag.FlagSet) {
	f.BindLimits(set)
	f.bindMaxCost(set)
}

// Explore visits every reachable state, and shows nothing yet but progress.
func (c *Console) Explore(ctx context.Context, flags *Flags) *result.Exploration {
	return c.Lab.Explore(ctx, flags.Request)
}

// ShowExploration reports an exploration.
func (c *Console) ShowExploration(_ context.Context, flags *Flags, exploration *result.Exploration) result.Status {
	return emit(c, flags, exploration, exploration.Outcome, c.Out.Exploration)
}
