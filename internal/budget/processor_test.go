package budget

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"
)

func TestALimitOnWorkIgnoresTheWallClock(t *testing.T) {
	var work atomic.Int64
	clock := func() time.Duration { return time.Duration(work.Load()) }
	onWork := context.WithValue(t.Context(), workClockKey{}, clock)
	ctx, cancel := WithTimeLimit(onWork, time.Millisecond)
	defer cancel()
	onWall, cancelWall := WithTimeLimit(t.Context(), 2*tick)
	defer cancelWall()
	<-onWall.Done()
	if ctx.Err() != nil {
		t.Fatal("the limit was reached with no work done")
	}
	work.Store(int64(time.Millisecond))
	<-ctx.Done()
	if !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		t.Errorf("the cause is %v", context.Cause(ctx))
	}
}
