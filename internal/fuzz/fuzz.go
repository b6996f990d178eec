// Package fuzz draws random instances of a problem, and shrinks one that fails. It knows nothing of what failing means.
package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
)

// Case is an instance: a maze as text, parameters, both, or else a graph.
type Case struct {
	Layout string
	Params map[string]string
	Graph  *Graph

	size int64
	// draws are the choices that made it, each counted from its lowest.
	draws []int64
}

func (c Case) identity() string {
	if c.Graph != nil {
		return c.Graph.String()
	}
	return fmt.Sprintf("%s%q", c.Layout, c.Params)
}

// Source is a kind of instance.
type Source interface {
	Draw(random *rand.Rand) (Case, error)
	// Smaller yields cases that are a step smaller, the boldest first.
	Smaller(than Case) iter.Seq[Case]
}

// Sampler draws cases from a source, and none of them twice.
type Sampler struct {
	source  Source
	random  *rand.Rand
	isKnown map[string]bool
}

// NewSampler makes a sampler whose cases the seed decides.
func NewSampler(source Source, seed uint64) *Sampler {
	return &Sampler{source, rand.New(rand.NewPCG(seed, 0)), map[string]bool{}}
}

// Sample draws up to count more cases. Each thousand come smallest first. An error of the source ends them, and is
// left in failure.
func (s *Sampler) Sample(ctx context.Context, count int, failure *error) iter.Seq[Case] {
	const lot, triesEach = 1000, 10
	return func(yield func(Case) bool) {
		wanted := len(s.isKnown) + count
		var cases []Case
		for tries := 1; len(s.isKnown) < wanted && tries <= triesEach*count && ctx.Err() == nil; tries++ {
			c, err := s.source.Draw(s.random)
			if err != nil {
				*failure = err
				return
			}
			identity := c.identity()
			if !s.isKnown[identity] {
				s.isKnown[identity] = true
				cases = append(cases, c)
			}
			isLast := len(s.isKnown) == wanted || tries == triesEach*count
			if !isLast && len(cases) < lot && tries%(triesEach*lot) != 0 {
				continue
			}
			slices.SortStableFunc(cases, func(a, b Case) int { return cmp.Compare(a.size, b.size) })
			for ; len(cases) > 0; cases = cases[1:] {
				if !yield(cases[0]) {
					return
				}
			}
		}
	}
}
