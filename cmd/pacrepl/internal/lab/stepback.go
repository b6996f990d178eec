package lab

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

const longestTrail = 1 << 20

var (
	trailSeed = maphash.MakeSeed()

	errOtherCourse = errors.New("cannot go back: the search takes another course when it is run again, " +
		"so a definition has changed or a callback gives varying answers")
)

func (s *Stepper) extendTrail() {
	if len(s.trail) < longestTrail {
		s.trail = append(s.trail, maphash.Comparable(trailSeed, s.Last.Node))
	}
}

// Back returns the search as it was n steps ago, which it runs again in silence. Ending counts as a step.
func (s *Stepper) Back(ctx context.Context, n int64) (*Stepper, error) {
	steps := s.Last.Number
	if s.Run != nil {
		steps++
	}
	earlier, err := s.replay(ctx, max(steps-n, 0))
	if err == nil && earlier.Run != nil && earlier.Last.Number == s.Last.Number {
		// The last expansion and the end were one step.
		earlier, err = s.replay(ctx, max(steps-n-1, 0))
	}
	switch {
	case err != nil:
		return nil, err
	case earlier.Run != nil:
		return nil, errOtherCourse
	}
	return earlier, nil
}

func (s *Stepper) replay(ctx context.Context, expansions int64) (*Stepper, error) {
	l := s.attempt.lab
	defer l.mute()()
	again, err := l.NewStepper(s.request)
	if err != nil {
		return nil, err
	}
	if err := again.Step(ctx, expansions, ""); err != nil {
		return nil, err
	}
	run := again.Run
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case run != nil && run.Status == result.Failed && again.Last.Number < max(s.Last.Number, 1):
		return nil, errors.New(run.Error)
	case run != nil && run.Limit != "" && again.Last.Number < expansions:
		return nil, errors.New("cannot go back: running the search again reached a limit: " + string(run.Limit))
	case !slices.Equal(again.trail, s.trail[:len(again.trail)]):
		return nil, errOtherCourse
	}
	return again, nil
}
