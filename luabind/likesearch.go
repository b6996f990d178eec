package luabind

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/luabind/internal/referee"
	"github.com/pacrepl/pacrepl/search"
)

// graphMemory is more than a search that ends needs for a graph.
const graphMemory = 64 << 20

// graphRound is one of the runs that a search makes on each graph.
type graphRound struct {
	hasTableStates bool
	// condition is the [Failure]'s.
	condition string
}

// graphRounds share a runtime, as a closed set that outlives its call spoils only a later run.
var graphRounds = []graphRound{
	{},
	{condition: "It passed a first run on this graph, and failed a second. Does it keep something between calls?"},
	{hasTableStates: true, condition: `It fails once the states are tables, as in a maze: { name = "S" } and so on.`},
}

// searchTrial holds a written search to a built-in algorithm.
type searchTrial struct {
	*fuzzer
	function   string
	testsEarly bool
	clock      trialClock
}

// likeAlgorithm is [Script.Fuzz] for a written search.
func (f *fuzzer) likeAlgorithm(ctx context.Context) (*FuzzResult, error) {
	if !slices.Contains(referee.Models, f.LikeAlgorithm) {
		return nil, badOptions("a search can be like dfs, bfs, ucs or astar, and not %s", f.LikeAlgorithm)
	}
	f.options.MaxMemory = graphMemory
	f.threads = 1 // See trialClock.
	p, err := f.load(ctx, fuzz.Case{})
	if err != nil {
		return nil, err
	}
	defer p.Close()
	written, err := p.searchLike(f.Search, f.LikeAlgorithm)
	if err != nil {
		return nil, err
	}
	trial := &searchTrial{fuzzer: f, function: written.name}
	trial.testsEarly = trial.seesEarlyTest(ctx, p)
	f.examine = trial.examine
	r, err := f.run(ctx, fuzz.Graphs{HasEstimates: f.LikeAlgorithm.UsesHeuristic()}, nil)
	if err == nil {
		r.Search = algorithmName(written.name)
	}
	return r, err
}

var courseNames = map[search.Algorithm]string{
	search.DFS:   "depthFirstSearch",
	search.BFS:   "breadthFirstSearch",
	search.UCS:   "uniformCostSearch",
	search.AStar: "aStarSearch",
}

// searchLike finds the search of a name. With no name, it is the only one, or else the one named for the model.
func (p *Problem) searchLike(name string, model search.Algorithm) (callback, error) {
	own := p.Searches()
	isNamesake := func(candidate string) bool {
		byCourseName, _ := search.ParseAlgorithm(candidate + searchSuffix)
		return byCourseName == model || candidate == string(model)+searchSuffix
	}
	namesake := slices.IndexFunc(own, isNamesake)
	if name == "" && len(own) == 1 {
		name = own[0]
	} else if name == "" && namesake >= 0 {
		name = own[namesake]
	}
	written, isFound := p.findSearch(name)
	switch {
	case isFound:
		return written, nil
	case name == "" && len(own) > 0:
		return written, badOptions("say with -a which search to check: %s", strings.Join(own, ", "))
	case name == "":
		written.name = courseNames[model]
	}
	fault := fmt.Sprintf("%s must define the global function %s(problem, heuristic)", p.world.name(), written.name)
	advice := p.world.adviceOnMissing(written.name)
	if advice != "" {
		fault += "; " + advice
	} else if len(own) > 0 {
		fault += "; its searches are " + strings.Join(own, ", ")
	}
	return written, badOptions("%s", fault)
}

// seesEarlyTest gives the search two dead ends. One that tests states as it queues them tests both before it goes on.
func (t *searchTrial) seesEarlyTest(ctx context.Context, p *Problem) bool {
	fork := &fuzz.Graph{Estimates: make([]int, 4), Edges: []fuzz.Edge{{To: 1, Cost: 1}, {To: 2, Cost: 1}}, Goal: 3}
	game, _ := t.play(ctx, p, fork, graphRound{})
	return game.testsAfterStart > 1
}

func (t *searchTrial) examine(ctx context.Context, c fuzz.Case) finding {
	p, err := t.load(ctx, fuzz.Case{})
	if err != nil {
		return finding{raised: err}
	}
	defer p.Close()
	for _, round := range graphRounds {
		game, err := t.play(ctx, p, c.Graph, round)
		if game.Fault != nil {
			mistake := &Mistake{Kind: game.Fault.Kind, Message: game.Fault.Message, Expanded: game.Expanded}
			return finding{mistake: mistake, condition: round.condition}
		}
		if err != nil {
			return finding{raised: err, condition: round.condition}
		}
	}
	return finding{isChecked: true}
}

func (t *searchTrial) play(ctx context.Context, p *Problem, graph *fuzz.Graph, round graphRound) (*refereedRun, error) {
	game := newRefereedRun(graph, t.LikeAlgorithm, round)
	game.TestsEarly = t.testsEarly
	written, _ := p.findSearch(t.function)
	var err error
	endless := t.clock.run(ctx, func(ctx context.Context) error {
		game.ctx = ctx
		_, err = p.startWritten(written, game)()
		return err
	})
	switch {
	case endless != nil:
		game.Blame(endless.Kind, "%s", endless.Message)
	case err == nil && !game.hasAnswered:
		game.GiveUp()
	}
	return game, err
}

// refereedRun is the engine of a written search on one graph.
type refereedRun struct {
	*referee.Referee
	ctx         context.Context //nolint:containedctx // A run is one call.
	graph       *fuzz.Graph
	states      []Value
	hasAnswered bool
	// testsAfterStart counts the goal tests of other states between the first expansion and the second.
	testsAfterStart int
}

func newRefereedRun(graph *fuzz.Graph, model search.Algorithm, round graphRound) *refereedRun {
	r := &refereedRun{Referee: referee.New(graph, model), graph: graph}
	for node := range graph.Estimates {
		state := textValue(graph.Name(node))
		if round.hasTableStates {
			state, _ = ValueOf(map[string]Value{"name": state}) // Any such map is a value.
		}
		r.states = append(r.states, state)
	}
	return r
}

func textValue(text string) Value {
	value, _ := ValueOf(text) // Any string is a value.
	return value
}

func (r *refereedRun) Context() context.Context { return r.ctx }
func (r *refereedRun) HasStopped() bool         { return r.Fault != nil }
func (r *refereedRun) ShouldPause() bool        { return false }
func (r *refereedRun) Starts() []Value          { return r.states[:1] }

// node is the start for what is no state, which has then been blamed.
func (r *refereedRun) node(state Value, function string) int {
	node := slices.Index(r.states, state)
	if node < 0 {
		r.Blame(referee.NotAState, "you gave %s %s, which is no state of this graph", function, brief(state))
	}
	return max(node, 0)
}

func (r *refereedRun) IsGoalState(state Value) bool {
	node := r.node(state, "isGoalState")
	if len(r.Expanded) == 1 && node > 0 {
		r.testsAfterStart++
	}
	return r.graph.Goal == node
}

func (r *refereedRun) Estimate(state Value) float64 {
	return float64(r.graph.Estimates[r.node(state, "the heuristic")])
}

func (r *refereedRun) GetSuccessors(state Value) (steps []Successor) {
	node := r.node(state, "getSuccessors")
	r.Expand(node)
	for _, e := range r.graph.EdgesFrom(node) {
		action := textValue(referee.ActionOf(r.graph, e))
		steps = append(steps, Successor{State: r.states[e.To], Action: action, Cost: float64(e.Cost)})
	}
	return steps
}

func (r *refereedRun) Solve(context.Context, search.SearchProblem[Value, Value], SearchOptions) (Result, error) {
	r.Blame(referee.NotOwnWork, "you called pac.solve; the search must be your own")
	return Result{}, nil
}

func (r *refereedRun) Adopt(actions []Value) error {
	r.hasAnswered = true
	r.Finish(spelled(actions))
	return nil
}
