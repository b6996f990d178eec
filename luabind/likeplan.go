package luabind

import (
	"context"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind/internal/referee"
	"github.com/pacrepl/pacrepl/search"
)

// comparePlans asks whether the model's getPlan could make a plan, under some way of breaking the ties of its searches.
func (t problemTrial) comparePlans(ctx context.Context, model *Problem, found Result) (*Mistake, error) {
	if found.Status == search.Unsolvable {
		return &Mistake{Kind: referee.NoPlan, Message: "you returned no plan, but " + t.name + " has one"}, nil
	}
	if found.Status != search.Solved {
		return nil, nil
	}
	f := &follower{model: t.name, actions: found.Actions}
	same, err := search.Solve(ctx, model, SearchOptions{
		Custom: func(run *search.CustomRun[Value, Value]) func() (bool, error) {
			f.engine = run
			return model.startWritten(model.hooks[getPlan], f)
		},
	})
	if err != nil || same.Limit != "" {
		return nil, err
	}
	if f.mistake != nil || slices.Equal(same.Actions, found.Actions) {
		return f.mistake, nil
	}
	const format = "you returned %s, where %s gives %s"
	message := fmt.Sprintf(format, planText(found.Actions), t.name, planText(same.Actions))
	return &Mistake{Kind: referee.WorsePlan, Message: message}, nil
}

// follower answers each search of a model's getPlan with the next part of someone's plan, for as long as that part is
// as good as the search's own answer.
type follower struct {
	engine
	model   string
	actions []Value
	// used counts the actions that earlier searches were answered with.
	used    int
	mistake *Mistake
}

func (f *follower) Solve(
	ctx context.Context, problem search.SearchProblem[Value, Value], options SearchOptions,
) (Result, error) {
	best, err := f.engine.Solve(ctx, problem, options)
	if err != nil || best.Status != search.Solved || f.mistake != nil {
		return best, err
	}
	leg, isWhole := firstLeg(problem, f.actions[f.used:])
	rounding := tolerance.Rounding{Steps: len(leg.Actions) + len(best.Actions)}
	isAsGood := rounding.Equal(leg.Cost, best.Cost)
	if best.Guarantee == search.FewestSteps {
		isAsGood = len(leg.Actions) == len(best.Actions)
	}
	if isWhole && (isAsGood || best.Guarantee == search.NoGuarantee) {
		f.used += len(leg.Actions)
		best.Plan = leg
		return best, nil
	}
	const format = "after %s your plan goes on %s, but %s gets to its next goal by %s"
	taken := words.Plural(f.used, "action")
	message := fmt.Sprintf(format, taken, planText(leg.Actions), f.model, planText(best.Actions))
	f.mistake = &Mistake{Kind: referee.WorsePlan, Message: message}
	return best, nil
}

// firstLeg plays actions as far as the first goal. If they reach none, it gives them all.
func firstLeg(problem search.SearchProblem[Value, Value], actions []Value) (leg search.Plan[Value, Value], ok bool) {
	for count := range len(actions) + 1 {
		plan, legal := search.Follow(problem, actions[:count], problem.IsGoalState)
		if plan.States != nil {
			return plan, true
		}
		if legal < count {
			break
		}
	}
	leg.Actions = actions
	return leg, false
}
