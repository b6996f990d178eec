package search

import (
	"context"
	"time"
)

// StepFor is [Search.Step] for about so long, such as a frame's share, and for at least one expansion. The next call
// resumes the search.
func (s *Search[S, A]) StepFor(ctx context.Context, duration time.Duration) bool {
	const mostBetweenLooks = 8
	began := time.Now()
	for stride, made := int64(1), int64(0); s.Step(ctx, stride); {
		spent := time.Since(began)
		if spent >= duration {
			return true
		}
		made += stride
		pace := spent/time.Duration(made) + 1
		stride = min(max(int64((duration-spent)/pace), 1), mostBetweenLooks)
	}
	return false
}

func (s *Search[S, A]) givenStarts() []S {
	if s.options.Starts != nil {
		return s.options.Starts
	}
	return s.starts()
}

func (s *Search[S, A]) countStored() {
	s.stored++
	if s.options.MaxStates > 0 && s.stored > s.options.MaxStates {
		s.stop(LimitMemory)
	}
}
