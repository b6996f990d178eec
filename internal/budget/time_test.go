package budget

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestStoppedTimeIsNotCounted(t *testing.T) {
	now := time.Now()
	clock := countdown{left: time.Second, lastRead: now}
	for _, step := range []struct{ gap, wantLeft time.Duration }{
		{100 * time.Millisecond, 900 * time.Millisecond},
		{time.Hour, 900*time.Millisecond - tick},
		{200 * time.Millisecond, 700*time.Millisecond - tick},
	} {
		now = now.Add(step.gap)
		if left := clock.advanceTo(now); left != step.wantLeft {
			t.Errorf("after a gap of %v, %v is left; want %v", step.gap, left, step.wantLeft)
		}
	}
}

func TestNearestTimeLimitCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		outer, stopOuter := WithTimeLimit(t.Context(), 3*time.Second)
		defer stopOuter()
		inner, stopInner := WithTimeLimit(outer, time.Minute)
		defer stopInner()
		time.Sleep(time.Second)
		if deadline, _ := inner.Deadline(); time.Until(deadline) != 2*time.Second {
			t.Errorf("%v is left, want 2s", time.Until(deadline))
		}
		<-inner.Done()
		if time.Since(began) != 3*time.Second || !errors.Is(context.Cause(inner), context.DeadlineExceeded) {
			t.Errorf("ended after %v with %v", time.Since(began), context.Cause(inner))
		}
		after, stopAfter := Grace(inner)
		defer stopAfter()
		if deadline, _ := after.Deadline(); time.Until(deadline) != grace || after.Err() != nil {
			t.Errorf("the grace is %v, %v", time.Until(deadline), after.Err())
		}
	})
}
