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

// Case is an instance: a maze as text, parameters, or both.
type Case struct {
	Layout string
	Params map[string]string

	size int64
	// draws are the choices that made it, each counted from its lowest.
	draws []int64
}

func (c Case) identity() string { return fmt.Sprintf("%s%q", c.Layout, c.Params) }

// Source is a kind of instance.
type Source interface {
	Draw(random *rand.Rand) (Case, error)
	// Smaller yields cases that are a step smaller, the boldest first.
	Smaller(than Case) iter.Seq[Case]
}

// Sample draws up to count cases that all differ, and sorts them smallest first.
func Sample(ctx context.Context, source Source, count int, seed uint64) ([]Case, error) {
	const triesEach = 10
	random := rand.New(rand.NewPCG(seed, 0))
	var cases []Case
	isKnown := map[string]bool{}
	for tries := 0; tries < triesEach*count && len(cases) < count; tries++ {
		c, err := source.Draw(random)
		if err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, context.Cause(ctx))
		}
		identity := c.identity()
		if !isKnown[identity] {
			isKnown[identity] = true
			cases = append(cases, c)
		}
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return cmp.Compare(a.size, b.size) })
	return cases, nil
}
