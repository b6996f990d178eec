package luabind

import (
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/referee"
	"github.com/pacrepl/pacrepl/search"
)

// compareMoves asks whether Pacman could follow a plan that has the model's cost. Its actions may have names of their
// own, but must tell steps apart if the model's do. If they are all the model's, they must mean the same.
func (t problemTrial) compareMoves(own, model *Problem, found, best Result) *Mistake {
	illegal := func(fault string) *Mistake {
		message := fmt.Sprintf("the best plan of your problem is %s, but %s", planText(found.Actions), fault)
		return &Mistake{Kind: referee.IllegalPlan, Message: message}
	}
	at := own.firstAmbiguous(found)
	if at >= 0 && model.firstAmbiguous(best) < 0 {
		const format = "from %s more than one step has the action %s"
		return illegal(fmt.Sprintf(format, brief(found.States[at]), brief(found.Actions[at])))
	}
	known := model.actionsAlong(best)
	isForeign := func(action Value) bool { return !slices.Contains(known, action) }
	played, legal := search.Follow(model, found.Actions, model.IsGoalState)
	switch {
	case played.States != nil || slices.ContainsFunc(found.Actions, isForeign):
		return nil
	case legal < len(found.Actions):
		const format = "in %s its action %d, %s, cannot be taken"
		return illegal(fmt.Sprintf(format, t.name, legal+1, brief(found.Actions[legal])))
	}
	return illegal("in " + t.name + " it ends at no goal")
}

// firstAmbiguous is the index of a plan's first action that could lead to another state too, or -1.
func (p *Problem) firstAmbiguous(found Result) int {
	for i, action := range found.Actions {
		for _, step := range p.GetSuccessors(found.States[i]) {
			if step.Action == action && step.State != found.States[i+1] {
				return i
			}
		}
	}
	return -1
}

// actionsAlong are those that can be taken in the states of a plan.
func (p *Problem) actionsAlong(found Result) (actions []Value) {
	for _, state := range found.States {
		for _, step := range p.GetSuccessors(state) {
			actions = append(actions, step.Action)
		}
	}
	return actions
}
