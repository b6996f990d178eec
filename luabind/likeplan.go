package luabind

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/luabind/internal/referee"
	"github.com/pacrepl/pacrepl/search"
)

// quickPlanNodes is so few expansions of the model's that no getPlan needs long for the same instance.
const quickPlanNodes = 500

// examinePlan follows the model's own plan, best. On a small instance, the work must end.
func (t problemTrial) examinePlan(ctx context.Context, own, model *Problem, best Result) finding {
	var found Result
	var err error
	if best.Expanded > quickPlanNodes {
		found, err = own.Plan(ctx, t.searchOptions())
	} else {
		endless := t.clock.run(ctx, func(ctx context.Context) error {
			found, err = own.Plan(ctx, SearchOptions{})
			return cmp.Or(found.Stopped, err)
		})
		if endless != nil {
			return finding{mistake: endless}
		}
	}
	if err != nil {
		return findingOfError(err)
	}
	mistake, err := t.comparePlans(ctx, model, found)
	return finding{mistake: mistake, refusal: err, isChecked: found.Limit == ""}
}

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
	const format = "from action %d your plan goes on %s, but %s gets to its next goal by %s"
	message := fmt.Sprintf(format, f.used+1, planText(leg.Actions), f.model, planText(best.Actions))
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
