package lab

import (
	"context"
	"errors"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Heat gives each cell the heuristic's value there, or with gap how far that
// falls short of the true cost. A cell of many states shows the one nearest the start.
func (l *Lab) Heat(ctx context.Context, name string, gap bool, limits Limits) (*result.Heat, error) {
	ctx, cancel := limits.Apply(ctx)
	defer cancel()
	if l.problem.Layout() == nil {
		return nil, errors.New("a heat map needs a problem on a maze or a text grid")
	}
	heuristic, err := l.problem.Heuristic(name)
	if err != nil {
		return nil, err
	}
	v, _, err := l.verdictOn(ctx, heuristic, CheckRequest{Limits: limits})
	if err != nil {
		return nil, err
	} else if len(v.Violations) > 0 && v.Violations[0].Err != nil {
		return nil, v.Violations[0].Err
	}
	if gap && !v.Complete {
		return nil, errors.New("true costs need the whole space, which is too large; " +
			"try a smaller layout, or a higher --max-nodes")
	}
	heat := &result.Heat{
		Heuristic: heuristicName(heuristic),
		IsGap:     gap,
		Traits:    result.TraitsOf(l.problem.Traits()),
		Layout:    l.problem.Layout(),
		Values:    map[layouts.Point]float64{},
		Complete:  v.Complete,
	}
	defer l.problem.Begin(ctx)()
	for e := range v.Estimates() {
		at, ok, err := l.problem.Position(e.State)
		if err != nil {
			return nil, err
		}
		if _, seen := heat.Values[at]; ok && !seen {
			heat.Values[at] = heatOf(e, heat)
		}
	}
	return heat, nil
}

func heatOf(e search.Estimate[luabind.Value], heat *result.Heat) float64 {
	switch {
	case !heat.IsGap:
		return e.H
	case math.IsInf(e.TrueCost, 1):
		return e.TrueCost
	case !(tolerance.Rounding{}).Equal(e.H, e.TrueCost):
		return heat.Loss(result.Number(e.TrueCost - e.H))
	}
	return 0
}
