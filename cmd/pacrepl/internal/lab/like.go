package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/graphfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// graphNodesOf is more expansions than a right search makes on a graph: each node that it reaches has an edge's line.
func graphNodesOf(graph string) int64 {
	const least = 20
	return int64(max(least, strings.Count(graph, "\n")))
}

// model is what some work is held to: an algorithm, or else a script.
type model struct {
	algorithm search.Algorithm
	script    *luabind.Script
}

// findModel prefers a built-in script to a file of its name, which may well be the very work that is checked.
func (l *Lab) findModel(name string) (model, error) {
	algorithm, err := search.ParseAlgorithm(name)
	isModel := slices.Contains([]search.Algorithm{search.DFS, search.BFS, search.UCS, search.AStar}, algorithm)
	if err == nil && !isModel {
		return model{}, fmt.Errorf("--like takes dfs, bfs, ucs, astar or a script, and not %s", name)
	}
	if err == nil {
		return model{algorithm: algorithm}, nil
	}
	file, source, err := BuiltInScript(name)
	if !slices.Contains(ScriptNames(), name) {
		file, source, err = findScript(&l.inputs, name)
	}
	if err != nil {
		return model{}, fmt.Errorf("--like takes dfs, bfs, ucs, astar or a script; %w", err)
	}
	script, err := luabind.Compile(file, source)
	return model{script: script}, err
}

// LayoutOfModel is the maze that a model script has by default, as -l takes it, or empty. Work that is held to the
// model can be loaded with it, and so needs no maze of its own.
func LayoutOfModel(ctx context.Context, name string) string {
	var l Lab
	l.inputs.begin()
	found, _ := l.findModel(name) // The check reports any error.
	if found.script == nil {
		return ""
	}
	problem, err := found.script.Load(ctx, luabind.Options{Files: &l.inputs})
	if err != nil {
		return ""
	}
	defer problem.Close()
	layout := problem.Layout()
	if layout == nil || !layout.IsPacman {
		return ""
	}
	return inlined(layout)
}

func inlined(layout *layouts.Layout) string {
	return strings.ReplaceAll(strings.TrimSpace(layout.String()), "\n", "/")
}

// checkLike looks for the smallest instance on which the script's search or problem differs from a model.
func (l *Lab) checkLike(ctx context.Context, request CheckRequest) *result.Check {
	began := time.Now()
	found, err := l.findDifference(ctx, request)
	if err != nil {
		return result.Unchecked(result.Failure(ctx, err))
	}
	trials := result.TrialsOf(found, found.Refusal)
	c := result.Unchecked(trials.Outcome(found.Limit))
	failure := found.Failure
	switch {
	case failure == nil:
	case failure.Mistake == nil:
		c.Outcome = result.Failure(context.WithoutCancel(ctx), failure.Err)
	default:
		c.Outcome = result.Outcome{Status: result.Violated}
		c.Violations = []result.Violation{{
			Kind: failure.Mistake.Kind, Message: failure.Mistake.Message,
			Path: []luabind.Value{}, Expanded: failure.Mistake.Expanded,
		}}
	}
	c.Trials = trials
	c.Likeness = &result.Likeness{Model: request.Like, Algorithm: found.Search}
	if failure != nil {
		c.Instance = l.instanceToRun(failure, c.Likeness)
		c.Instance.IsSmallest = found.Limit == ""
	}
	c.Script = l.script
	c.Warnings = append(c.Warnings, l.problem.Warnings()...)
	c.Threading = result.Threading{Threads: 1}
	if found.Search == "" && !l.problem.HasPlan() {
		c.Threads = max(budget.ThreadsOf(ctx).Count, 1)
	}
	c.Seconds = time.Since(began).Seconds()
	return c
}

// modelFor refuses a request that does not suit its model.
func (l *Lab) modelFor(source Source, request CheckRequest) (model, error) {
	like, err := l.findModel(request.Like)
	switch {
	case err != nil:
	case request.Heuristic != "" || request.Shrink || source.Submission != "":
		err = errors.New("--like checks a search or a problem, so it takes no -H, --shrink or --submission")
	case like.script != nil && request.Algorithm != "":
		err = fmt.Errorf("%s is a problem, and -a names a search to hold to dfs, bfs, ucs or astar", request.Like)
	}
	return like, err
}

// TryModel finds any fault that would keep all work from being held to a request's model. The lab has no problem yet.
func (l *Lab) TryModel(ctx context.Context, source Source, request CheckRequest) error {
	program, err := l.compile(ctx, Source{Layout: source.Layout, OptionalParams: source.Params, Sandbox: true})
	if err != nil {
		return err
	}
	like, err := l.modelFor(source, request)
	if err == nil && like.script == nil && source.Layout != "" {
		return errors.New("a search is tried on graphs, so it takes no -l")
	}
	if err != nil || like.script == nil {
		return err
	}
	program.options.OptionalParams = source.Params
	_, err = like.script.Fuzz(ctx, program.options, luabind.FuzzOptions{LikeScript: like.script, Instances: 1})
	return err
}

func (l *Lab) findDifference(ctx context.Context, request CheckRequest) (*luabind.FuzzResult, error) {
	like, err := l.modelFor(l.source, request)
	if err != nil {
		return nil, err
	}
	how := l.fuzzOptions(request)
	how.LikeAlgorithm, how.LikeScript, how.Search = like.algorithm, like.script, request.Algorithm
	return l.program.script.Fuzz(ctx, l.program.options, how)
}

// instanceToRun comes with the command that runs the work on it.
func (l *Lab) instanceToRun(failure *luabind.Failure, like *result.Likeness) *result.Instance {
	instance := l.instanceOf(failure)
	instance.Graph, instance.Condition = failure.Graph, failure.Condition
	source := l.Source()
	source.Layout, source.Params = "", nil
	if failure.Graph == "" {
		instance.Arguments = append([]string{"run"}, source.Arguments()...)
		if !l.problem.HasPlan() {
			instance.Arguments = append(instance.Arguments, "-a", string(search.UCS))
		} else { // It may be one that does not end.
			instance.Arguments = append(instance.Arguments, "--timeout", "10s")
		}
		instance.IsForRun = true
		return instance
	}
	onGraph, canRun := l.sourceOnGraph(failure.Graph)
	if !canRun || failure.Condition != "" {
		command := []string{"check", "--like", like.Model, "-a", like.Algorithm}
		instance.Arguments = append(command, source.Arguments()...)
		return instance
	}
	mostNodes := graphNodesOf(failure.Graph)
	instance.Set, instance.LayoutFlag = map[string]string{}, ""
	instance.Arguments = slices.Concat([]string{"run"}, onGraph.Arguments(), []string{"-a", like.Algorithm, "--trace"})
	instance.Arguments = append(instance.Arguments, "--max-nodes", fmt.Sprint(mostNodes), "--timeout", "1s")
	instance.IsForRun = true
	return instance
}

// sourceOnGraph has the loaded searches, with a graph as the problem. A script that has a problem too cannot be used.
func (l *Lab) sourceOnGraph(graph string) (_ Source, ok bool) {
	source := Source{Script: "graph", With: l.Source().With, Sandbox: l.source.Sandbox}
	source.Params = map[string]string{"file": strings.TrimSpace(graph)}
	_, notAProblem := l.problem.SearchOptions(string(search.DFS), "")
	if notAProblem != nil && l.source.Script != "" {
		source.With = slices.Insert(source.With, 0, l.source.Script)
	}
	return source, len(source.With) > 0
}

// onInstanceOf is a silent lab with the work of a check on the instance that it failed on.
func (l *Lab) onInstanceOf(ctx context.Context, check *result.Check) (*Lab, error) {
	if check.Instance.Graph == "" {
		return l.on(ctx, check.Instance)
	}
	source, _ := l.sourceOnGraph(placedInRing(check.Instance.Graph))
	other := &Lab{}
	_, err := other.Load(ctx, source)
	return other, err
}

// placedInRing adds where to draw each node of a graph: clockwise from the left.
// Depth-first order lets few edges cross.
func placedInRing(text string) string {
	graph, err := graphfile.Parse("graph", text, graphfile.Options{})
	if err != nil {
		return text
	}
	var order []string
	var visit func(node string)
	visit = func(node string) {
		if slices.Contains(order, node) {
			return
		}
		order = append(order, node)
		for next := range graph.Successors(node) {
			visit(next)
		}
	}
	for _, node := range slices.Concat(graph.Starts, graph.Nodes) {
		visit(node)
	}
	var places strings.Builder
	for i, name := range order {
		y, x := math.Sincos(math.Pi - 2*math.Pi*float64(i)/float64(len(graph.Nodes)))
		fmt.Fprintf(&places, "at: %s %.2f %.2f\n", name, x, y)
	}
	return text + places.String()
}

// addOwnSearch runs the work that a check held to a model, unless a plain run would not show the fault.
func (l *Lab) addOwnSearch(ctx context.Context, subject *result.Subject) {
	if subject.Check.Instance.Condition != "" {
		return
	}
	request := Request{Algorithm: subject.Check.Algorithm}
	request.Limits = Limits{MaxNodes: graphNodesOf(subject.Check.Instance.Graph), Timeout: drawingTime / 5}
	if request.Algorithm == "" {
		request.MaxNodes = PageEntries
	}
	if !l.problem.HasPlan() {
		request.Algorithm = cmp.Or(request.Algorithm, string(search.UCS))
	}
	run := l.solveForPage(ctx, request)
	if run.Expanded > 0 || run.Cost != nil {
		subject.Runs = []*result.Run{run}
	}
}
