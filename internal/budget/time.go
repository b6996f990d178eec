package budget

import (
	"context"
	"io"
	"sync"
	"time"
)

// timeLimitError is the cause of a context that [WithTimeLimit] cancelled.
type timeLimitError struct{}

func (timeLimitError) Error() string { return "time limit reached" }
func (timeLimitError) Unwrap() error { return context.DeadlineExceeded }

const (
	// tick is how often a countdown is read, at the least.
	tick = 25 * time.Millisecond
	// longestGap between two readings is more than a busy machine causes. After a longer one the process was stopped.
	longestGap = 250 * time.Millisecond
)

// countdown runs only while the process does. A process cannot see that it is stopped, so the countdown is read
// often, and a long gap counts as one tick.
type countdown struct {
	left     time.Duration
	lastRead time.Time
	// workDone, if set, is read instead of the wall clock, and the countdown ends when it reaches workAllowed.
	workDone    func() time.Duration
	workAllowed time.Duration
}

// limitedContext has a deadline that moves later while the process is stopped.
type limitedContext struct {
	context.Context
	clock *countdown
}

func (c limitedContext) Deadline() (time.Time, bool) {
	left := c.clock.read()
	own := time.Now().Add(left)
	inherited, isInherited := c.Context.Deadline()
	if isInherited && inherited.Before(own) {
		return inherited, true
	}
	return own, true
}

// reading guards every countdown. An [UntimedWriter] keeps them from being read, so that a long write is a gap.
var reading sync.RWMutex

func (c *countdown) read() time.Duration {
	if c.workDone != nil {
		return c.workAllowed - c.workDone()
	}
	reading.Lock()
	defer reading.Unlock()
	return c.advanceTo(time.Now())
}

func (c *countdown) advanceTo(now time.Time) (left time.Duration) {
	gap := now.Sub(c.lastRead)
	if gap > longestGap {
		gap = tick
	}
	c.left -= gap
	c.lastRead = now
	return c.left
}

// WithTimeLimit is [context.WithTimeout], but does not count time during which the process is stopped, as by Ctrl-Z.
// At the limit it is the cause, and not Err, that matches [context.DeadlineExceeded].
func WithTimeLimit(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	clock := newCountdown(parent, limit)
	var check func()
	check = func() {
		left := clock.read()
		if left <= 0 {
			cancel(timeLimitError{})
		} else if ctx.Err() == nil {
			time.AfterFunc(min(left, tick), check)
		}
	}
	check()
	return limitedContext{ctx, clock}, func() { cancel(nil) }
}

// UntimedWriter is for a pipe whose reader may be stopped: no time limit counts a long wait for that reader.
type UntimedWriter struct{ Pipe io.Writer }

func (w UntimedWriter) Write(text []byte) (int, error) {
	reading.RLock()
	defer reading.RUnlock()
	return w.Pipe.Write(text)
}
