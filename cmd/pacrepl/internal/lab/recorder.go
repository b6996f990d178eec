package lab

import (
	"cmp"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const curvePoints = 2000

type node = search.Node[luabind.Value]

// visit tells apart the two searches of bidirectional, which may both reach a state.
type visit struct {
	state      luabind.Value
	isBackward bool
}

func visitOf(n node) visit { return visit{n.State, n.Backward} }

// recorder observes a search, in bounded memory.
type recorder struct {
	result.Recording
	problem *luabind.Problem
	room    int
	hasH    bool
	// start is the first state expanded.
	start luabind.Value
	// latest is the index of each state's newest entry.
	latest map[visit]int
	// parent is the entry last expanded, or -1, and steps are its successors.
	parent int
	steps  []luabind.Successor
	// passStart is the first entry of the present pass.
	passStart     int
	curveStride   int64
	positionFails bool
}

func newRecorder(problem *luabind.Problem, room int, hasH bool) *recorder {
	return &recorder{problem: problem, room: room, hasH: hasH, latest: map[visit]int{}, parent: -1, curveStride: 1}
}

func (r *recorder) observer() search.Observer[luabind.Value, luabind.Value] {
	if r.room == 0 {
		return search.Observer[luabind.Value, luabind.Value]{Expanded: r.expanded}
	}
	return search.Observer[luabind.Value, luabind.Value]{
		Expanded: r.expanded, Queued: r.queued, Ranked: r.ranked, Discarded: r.discarded, Restarted: r.restarted,
	}
}

func (r *recorder) isDetailed() bool { return r.Detailed == r.Expanded }

func (r *recorder) position(state luabind.Value) (layouts.Point, bool) {
	if r.positionFails {
		return layouts.Point{}, false
	}
	at, ok, err := r.problem.Position(state)
	r.positionFails = err != nil // The viewer reports it.
	return at, ok
}

func (r *recorder) expanded(n node, steps []luabind.Successor) {
	if r.isDetailed() && len(r.Entries) < r.room {
		r.Detailed++
	}
	r.Expanded++
	r.start = cmp.Or(r.start, n.State)
	if at, ok := r.position(n.State); ok {
		layout := r.problem.Layout()
		if r.Visits == nil {
			r.Visits, r.FirstVisit = make([]int64, layout.Width*layout.Height), make([]int64, layout.Width*layout.Height)
		}
		cell := at.Y*layout.Width + at.X
		if r.Visits[cell]++; r.Visits[cell] == 1 {
			r.FirstVisit[cell] = r.Expanded
		}
	}
	r.extendCurve(n.G + float64(result.NodeOf(n, r.hasH).H))
	if !r.isDetailed() {
		return
	}
	if index, known := r.latest[visitOf(n)]; known && r.Entries[index].Fate != result.Waiting {
		// Its entry is gone, yet the search kept the state: some stack it twice, and anytime runs two searches.
		again := r.Entries[index]
		again.Node, again.Queued, again.Fate = result.NodeOf(n, r.hasH), r.Expanded, result.Waiting
		r.latest[visitOf(n)], r.Entries = len(r.Entries), append(r.Entries, again)
	}
	r.leave(visitOf(n), result.Expanded)
	r.parent, r.steps = r.latest[visitOf(n)], append(r.steps[:0], steps...)
}

func (r *recorder) extendCurve(f float64) {
	if r.Expanded%r.curveStride != 0 {
		return
	}
	if r.Curve = append(r.Curve, result.CurvePoint{Time: r.Expanded, F: f}); len(r.Curve) == curvePoints {
		r.curveStride *= 2
		r.Curve = slices.DeleteFunc(r.Curve, func(p result.CurvePoint) bool { return p.Time%r.curveStride != 0 })
	}
}

// leave ends a state's stay on the frontier, if it is there.
func (r *recorder) leave(v visit, fate result.Fate) bool {
	index, ok := r.latest[v]
	if ok = ok && r.Entries[index].Fate == result.Waiting; ok {
		r.Entries[index].Fate, r.Entries[index].Left = fate, r.Expanded
	}
	return ok
}

func (r *recorder) queued(n node) {
	if !r.isDetailed() {
		return
	}
	r.leave(visitOf(n), result.Replaced)
	entry := result.Entry{Node: result.NodeOf(n, r.hasH), Parent: r.parent, Queued: r.Expanded}
	entry.At, entry.HasPosition = r.position(n.State)
	for _, step := range r.steps {
		if step.State == n.State && (entry.Action == luabind.Value{} || float64(r.Entries[r.parent].G)+step.Cost == n.G) {
			entry.Action = step.Action
		}
	}
	r.latest[visitOf(n)], r.Entries = len(r.Entries), append(r.Entries, entry)
}

func (r *recorder) ranked(rank search.Rank) {
	if r.isDetailed() {
		r.Entries[len(r.Entries)-1].Rank = &rank
	}
}

func (r *recorder) discarded(n node) {
	if r.isDetailed() && !r.leave(visitOf(n), result.Discarded) {
		r.queued(n)
		r.leave(visitOf(n), result.Discarded)
	}
}

func (r *recorder) restarted() {
	if !r.isDetailed() {
		return
	}
	for _, entry := range r.Entries[r.passStart:] {
		r.leave(visit{entry.State, entry.Backward}, result.Replaced)
	}
	r.passStart, r.parent, r.steps = len(r.Entries), -1, nil
}
