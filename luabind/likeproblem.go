package luabind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/search"
)

const wrongCost search.ViolationKind = "wrong-cost"

// problemTrial holds a problem, or its getPlan, to a model script's.
type problemTrial struct {
	own, model *fuzzer
	// name is what messages call the model.
	name  string
	clock *trialClock
}

// likeScript is [Script.Fuzz] for a problem.
func (f *fuzzer) likeScript(ctx context.Context) (*FuzzResult, error) {
	options := f.options
	options.With, options.Params = nil, nil
	options.OptionalParams = map[string]string{}
	maps.Copy(options.OptionalParams, f.options.OptionalParams)
	maps.Copy(options.OptionalParams, f.options.Params)
	trial := problemTrial{own: f, model: newFuzzer(ctx, f.LikeScript, options, FuzzOptions{}), clock: &trialClock{}}
	model, err := trial.model.load(ctx, fuzz.Case{})
	if err != nil {
		return nil, err
	}
	defer model.Close()
	trial.name = strings.TrimSuffix(model.world.name(), ".lua")
	source, err := model.instances(ctx)
	if err != nil {
		return nil, err
	}
	f.examine = trial.examine
	if model.HasPlan() {
		f.threads = 1 // See trialClock.
	}
	var given []fuzz.Case
	if options.Layout != nil && options.Layout.IsPacman && !model.defines(randomInstance) {
		given = []fuzz.Case{{Layout: options.Layout.String()}}
	}
	return f.run(ctx, source, given)
}

func (t problemTrial) examine(ctx context.Context, c fuzz.Case) finding {
	ctx = search.WithThreads(ctx, 1)
	model, err := t.model.load(ctx, c)
	if err != nil {
		return finding{refusal: err}
	}
	defer model.Close()
	if isOneCellThick(model.Layout()) {
		return finding{}
	}
	best, err := t.solveModel(ctx, model)
	if err != nil || best.Status != search.Solved {
		return finding{refusal: err, isUnsolvable: best.Status == search.Unsolvable}
	}
	own, err := t.own.load(ctx, c)
	if err != nil {
		return finding{raised: err}
	}
	defer own.Close()
	if model.HasPlan() {
		return t.examinePlan(ctx, own, model, best)
	}
	found, err := search.Solve(ctx, own, t.searchOptions())
	if err != nil {
		return findingOfError(err)
	}
	mistake := t.compareTotals(best, found, model.isMaximizing)
	if mistake == nil && found.Status == search.Solved && model.hasMaze() {
		defer own.Begin(ctx)()
		defer model.Begin(ctx)()
		mistake = t.compareMoves(own, model, found, best)
	}
	return finding{mistake: mistake, isChecked: found.Limit == ""}
}

func (t problemTrial) searchOptions() SearchOptions {
	return SearchOptions{Algorithm: search.UCS, MaxNodes: cmp.Or(t.own.MaxNodes, defaultInstanceNodes)}
}

func (t problemTrial) solveModel(ctx context.Context, model *Problem) (Result, error) {
	if model.HasPlan() {
		return model.Plan(ctx, t.searchOptions())
	}
	return search.Solve(ctx, model, t.searchOptions())
}

// isOneCellThick is true of no maze that is drawn. In one that shrinking made so, two corners would be the same cell,
// and it would show another fault than the one that was found.
func isOneCellThick(layout *layouts.Layout) bool {
	const withWalls = 3
	return layout != nil && layout.IsPacman && min(layout.Width, layout.Height) <= withWalls
}

// findingOfError takes as a mistake what a plain check would.
func findingOfError(err error) finding {
	kinds := map[error]search.ViolationKind{
		search.ErrMutation:         search.Mutation,
		search.ErrNondeterministic: search.Nondeterministic,
		search.ErrNegativeCost:     search.NegativeCost,
	}
	for cause, kind := range kinds {
		if errors.Is(err, cause) {
			return finding{mistake: &Mistake{Kind: kind, Message: err.Error()}}
		}
	}
	return finding{raised: err}
}

// compareTotals gives nil if they agree, or if a limit left that open.
func (t problemTrial) compareTotals(best, found Result, isReward bool) *Mistake {
	verb := "costs"
	if isReward {
		verb = "earns"
	}
	rounding := tolerance.Rounding{Steps: len(best.Actions) + len(found.Actions)}
	var own string
	switch {
	case found.Status == search.Unsolvable:
		own = "your problem has no plan"
	case found.Status == search.Solved && found.Limit == "" && !rounding.Equal(best.Cost, found.Cost):
		own = fmt.Sprintf("the best plan of your problem %s %.14g, by %s", verb, found.Cost, planText(found.Actions))
	case found.HasBound && !isReward && rounding.Below(best.Cost, found.LowerBound):
		own = fmt.Sprintf("your problem has no plan that costs less than %.14g", found.LowerBound)
	default:
		return nil
	}
	const format = "%s, but the best of %s %s %.14g, by %s"
	return &Mistake{Kind: wrongCost, Message: fmt.Sprintf(format, own, t.name, verb, best.Cost, planText(best.Actions))}
}

func planText(actions []Value) string {
	return pac.Abridged("{" + strings.Join(spelled(actions), ", ") + "}")
}

func spelled(values []Value) (texts []string) {
	for _, value := range values {
		texts = append(texts, brief(value))
	}
	return texts
}

func brief(value Value) string { return pac.Abridged(value.String()) }
