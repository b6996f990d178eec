package fuzz

import (
	"cmp"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
)

const mostDraws = 10_000

// ErrTooManyDraws ends a generator that might never end by itself.
var ErrTooManyDraws = errors.New("an instance may take 10,000 draws at most")

// Pick draws a whole number from low to high.
type Pick func(low, high int64) (int64, error)

// Generator makes a case from draws alone. So it needs no shrinker: smaller draws make a smaller case.
type Generator func(pick Pick) (Case, error)

// Draw is at random. In a wide range it favours the small numbers.
func (g Generator) Draw(random *rand.Rand) (Case, error) {
	const wide = 64
	return g.run(func(_ int, most int64) int64 {
		for most > wide && random.IntN(2) == 0 {
			most /= 8
		}
		return random.Int64N(most + 1)
	})
}

func (g Generator) replay(draws []int64) (Case, error) {
	return g.run(func(place int, most int64) int64 {
		if place >= len(draws) {
			return 0
		}
		return min(draws[place], most)
	})
}

func (g Generator) run(choose func(place int, most int64) int64) (Case, error) {
	var draws []int64
	c, err := g(func(low, high int64) (int64, error) {
		if len(draws) == mostDraws {
			return 0, ErrTooManyDraws
		}
		draws = append(draws, choose(len(draws), high-low))
		return low + draws[len(draws)-1], nil
	})
	c.draws = draws
	for _, draw := range draws {
		c.size += 1 + min(draw, 1<<40)
	}
	return c, err
}

// Smaller takes fewer draws, or as many with a lower one first.
func (g Generator) Smaller(than Case) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for draws := range lesserDraws(than.draws) {
			c, err := g.replay(draws)
			order := cmp.Or(cmp.Compare(len(c.draws), len(than.draws)), slices.Compare(c.draws, than.draws))
			if err == nil && order < 0 && !yield(c) {
				return
			}
		}
	}
}

func lesserDraws(draws []int64) iter.Seq[[]int64] {
	const mostToPair = 32
	without := func(from []int64, at, count int) []int64 { return slices.Concat(from[:at], from[at+count:]) }
	lowered := func(at int, by int64) []int64 {
		lower := slices.Clone(draws)
		lower[at] -= by
		return lower
	}
	return func(yield func([]int64) bool) {
		for at, draw := range draws {
			for by := draw; by > 0; by /= 2 {
				if !yield(lowered(at, by)) {
					return
				}
			}
		}
		for _, count := range []int{8, 4, 3, 2, 1} {
			for at := 0; at+count <= len(draws); at++ {
				if !yield(without(draws, at, count)) {
					return
				}
			}
		}
		// An early draw is often a length, which can fall only if an item goes with it.
		for at := range min(len(draws), mostToPair) {
			for later := at + 1; later < len(draws) && draws[at] > 0; later++ {
				if !yield(without(lowered(at, 1), later, 1)) {
					return
				}
			}
		}
	}
}
