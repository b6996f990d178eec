package luabind

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind/internal/referee"
	"github.com/pacrepl/pacrepl/search"
)

// A search needs a few milliseconds for one small instance, so one that passes these does not end.
const (
	instanceTime = 2 * time.Second
	// endlessTime is for the shrinking of an instance on which it has already taken instanceTime.
	endlessTime = 100 * time.Millisecond
)

// trialClock tells a written search that does not end. It counts processor time, which makes the verdict the same at
// any load. That is the time of the whole process, so the instances must be tried one at a time.
type trialClock struct{ hasRunOut bool }

// run gives a mistake if the work ran out of time or memory.
func (c *trialClock) run(outer context.Context, work func(context.Context) error) *Mistake {
	allowed := instanceTime
	if c.hasRunOut {
		allowed = endlessTime
	}
	ctx, cancel := budget.WithTimeLimit(budget.OnProcessorTime(outer), allowed)
	defer cancel()
	err := work(ctx)
	fault, isOfScript := errors.AsType[*Error](err)
	isOverrun := ctx.Err() != nil || errors.Is(err, search.ErrMemoryLimit)
	if !isOfScript || !isOverrun || outer.Err() != nil {
		return nil
	}
	c.hasRunOut = true
	message := fmt.Sprintf("your search does not end; it was stopped at line %d", fault.Line)
	return &Mistake{Kind: referee.Endless, Message: message}
}
