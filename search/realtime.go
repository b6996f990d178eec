package search

import (
	"context"
	"time"
)

// StepFor is [Search.Step] for about so long, such as a frame's share. The next call resumes the search.
func (s *Search[S, A]) StepFor(ctx context.Context, duration time.Duration) bool {
	const expansionsBetweenLooks = 8
	began := time.Now()
	for s.Step(ctx, expansionsBetweenLooks) {
		if time.Since(began) >= duration {
			return true
		}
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
