package lab

import (
	"context"
	"math"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const (
	// PageEntries is the room for entries in a recording that is replayed.
	PageEntries = 60_000
	// drawingTime bounds the script's work for a picture.
	drawingTime = 5 * time.Second
	// boardBytes is more than a page has room for.
	boardBytes = 6_000_000
)

// Illustration says what a picture may take. Every run gets a graph if NeedsGraphs, and else only one that is placed.
type Illustration struct {
	MaxMemory   int64
	NeedsGraphs bool
}

// Illustrate adds all that a picture of a subject needs: for a check, A* with its heuristic; and for each run, its
// boards, the g and h along its plan, and its graph.
func (l *Lab) Illustrate(ctx context.Context, subject result.Subject, wanted Illustration) result.Subject {
	ctx, cancel := Limits{Timeout: drawingTime, MaxMemory: wanted.MaxMemory}.Apply(context.WithoutCancel(ctx))
	defer cancel()
	if subject.Check != nil && subject.Check.Instance != nil {
		other, err := l.onInstanceOf(ctx, subject.Check)
		if err != nil {
			return subject
		}
		defer other.Close()
		l = other
	}
	defer l.mute()()
	if subject.Check != nil && subject.Check.Heuristic != "" {
		l.addSearch(ctx, &subject)
	} else if subject.Check != nil && subject.Check.Likeness != nil && subject.Check.Instance != nil {
		l.addOwnSearch(ctx, &subject)
	}
	view, done := l.newViewer(ctx)
	defer done()
	var unplaced []string
	for _, run := range subject.Runs {
		if run.Recording == nil { // It never began.
			run.Recording = &result.Recording{}
		}
		if !run.IsOnMaze() {
			run.PlanNodes = l.planNodes(ctx, run)
		}
		run.Graph = view.graphOf(ctx, run, wanted.NeedsGraphs)
		if run.Graph != nil && run.Graph.IsPlaced {
			run.Marks, run.MarkedStates = view.marksAlong(run.States)
		}
		if run.Graph != nil && run.Graph.HasUnplaced() {
			unplaced = []string{result.WarnUnplaced(run.Graph.Unplaced)}
		}
	}
	for _, run := range subject.Runs {
		view.drawEntries(run.Recording.Entries, boardBytes/len(subject.Runs))
	}
	subject.Warnings = withNew(view.warnings, unplaced)
	return subject
}

// addSearch runs A* with a check's heuristic and, unless that is admissible, looks for a better plan.
func (l *Lab) addSearch(ctx context.Context, subject *result.Subject) {
	run := l.solveForPage(ctx, Request{
		Algorithm: string(search.AStar),
		Heuristic: subject.Check.Heuristic,
		Limits:    Limits{MaxNodes: PageEntries, Timeout: drawingTime / 2},
	})
	subject.Runs = []*result.Run{run}
	var blindTotal *result.Number
	isAdmissible := subject.Check.Admissible != nil && *subject.Check.Admissible
	if !isAdmissible && (run.Cost != nil || run.Status == result.Unsolvable) {
		blindTotal = l.Solve(ctx, Request{Algorithm: string(search.UCS), Limits: Limits{Timeout: drawingTime / 5}}).Cost
	}
	run.Judge(subject.Check, blindTotal)
}

// solveForPage records a search whose limits are the picture's, and not the user's.
func (l *Lab) solveForPage(ctx context.Context, request Request) *result.Run {
	request.Record, request.RecordEntries = true, PageEntries
	run := l.Solve(ctx, request)
	run.IsCutByPage = run.Limit == search.LimitNodes || run.Limit == search.LimitTime
	return run
}

// planNodes follows the plan for as far as it has boards. It is nil if the script now fails.
func (l *Lab) planNodes(ctx context.Context, run *result.Run) (nodes []result.Node) {
	defer l.problem.Begin(ctx)()
	heuristic, err := l.problem.Heuristic(run.Heuristic)
	if err != nil {
		return nil
	}
	fallible, isFallible := heuristic.(search.Fallible)
	if isFallible {
		defer fallible.Begin(ctx)()
	}
	node := result.NodeOf(search.Node[luabind.Value]{}, heuristic != nil || !run.IsReward())
	for i, state := range run.States[:len(run.Boards)] {
		if i > 0 {
			node.G += bestStep(l.problem.GetSuccessors(node.State), state, run.Actions[i-1], run.IsReward())
		}
		node.State = state
		if heuristic != nil {
			node.H = result.Number(heuristic.Estimate(state))
		}
		nodes = append(nodes, node)
	}
	if math.IsNaN(float64(node.G)) || l.problem.Err() != nil || (isFallible && fallible.Err() != nil) {
		return nil
	}
	return nodes
}

// bestStep is what a plan pays or earns for an action into a state.
func bestStep(steps []luabind.Successor, state, action luabind.Value, isReward bool) result.Number {
	best := math.NaN()
	for _, step := range steps {
		isBetter := math.IsNaN(best) || (step.Cost > best) == isReward
		if step.State == state && step.Action == action && isBetter {
			best = step.Cost
		}
	}
	return result.Number(best)
}

func (v *viewer) drawEntries(entries []result.Entry, room int) {
	for i := 0; i < len(entries) && room > 0; i++ {
		entries[i].Board = v.board(entries[i].State)
		room -= len(entries[i].Board)
	}
}
