package heldkarp

import "math"

// The schedule of a fit. Steps are fractions of a path's mean edge, and shrink by the same factor in each round.
const (
	baseRounds, roundsPerPoint = 60, 2
	firstStep, lastStep        = 2.0, 0.02
	// momentum damps the zigzag between trees of nearly equal weight.
	momentum = 0.9
)

// fit raises the bound by subgradient ascent, from the penalties that it last left. It stops at enough.
func (s *Solver) fit(roundUp func(int64) float64, enough float64, poll func()) float64 {
	rounds := baseRounds + roundsPerPoint*float64(s.size)
	step := firstStep * (enough / s.unit) / float64(s.size+1)
	decay := math.Pow(lastStep/firstStep, 1/rounds)
	s.direction = zeroed(s.direction, s.size)
	best := int64(0)
	for range int(rounds) {
		poll()
		best = max(best, s.weigh())
		if roundUp(best) >= enough {
			return enough
		}
		isPath := true
		for i, degree := range s.degrees {
			isPath = isPath && degree == 2
			s.direction[i] = momentum*s.direction[i] + (1-momentum)*float64(degree-2)
			s.fitted[i] += step * s.direction[i]
			s.penalties[i] = min(max(int64(s.fitted[i]), -maxPenalty), maxPenalty)
		}
		if isPath {
			break
		}
		step *= decay
	}
	return roundUp(best)
}
