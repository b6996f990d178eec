package result

import (
	"errors"

	"github.com/pacrepl/pacrepl/internal/graphfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Check is the verdict on one heuristic or, with a Likeness, on a search or a problem.
type Check struct {
	Outcome
	Heuristic string `json:"heuristic,omitempty"`
	// Admissible and Consistent are nil when unknown.
	Admissible *bool `json:"admissible"`
	Consistent *bool `json:"consistent"`
	States     int   `json:"states"`
	Edges      int   `json:"edges"`
	Complete   bool  `json:"complete"`

	InadmissibleStates int         `json:"inadmissibleStates"`
	InconsistentEdges  int         `json:"inconsistentEdges"`
	Violations         []Violation `json:"violations"`
	// Untested names the key and the dominance rule if the space was too large to test them on. It is never nil.
	Untested []search.Assumption `json:"untested"`
	Quality  *Quality            `json:"quality,omitempty"`
	// KnownBest is the best plan known from the start, in a space too large to explore.
	KnownBest *Estimate `json:"bestKnownPlan,omitempty"`
	Seconds   float64   `json:"seconds"`
	// Reused says that the space was kept from an earlier command.
	Reused bool `json:"reused"`
	Threading
	Traits
	Warnings []string `json:"warnings"`

	*Likeness
	// Trials is set by fuzzing, and Instance by fuzzing or shrinking that found a failure.
	*Trials
	Instance *Instance `json:"instance,omitempty"`
	CanFuzz  bool      `json:"-"`
	// Checks has the check of each layout, when several were given. LayoutName then tells them apart.
	Checks     []*Check `json:"checks,omitempty"`
	LayoutName string   `json:"layout,omitempty"`

	// KnownPlan is the total of a plan that the check came upon, or nil. Scale is for tolerance.Rounding.
	KnownPlan *Number `json:"-"`
	Scale     float64 `json:"-"`

	// Script, Layout and Params are the instance that was checked.
	Params []luabind.Param `json:"-"`
	Script string          `json:"-"`
	Layout *layouts.Layout `json:"-"`
}

// Likeness names the model of a check, and the search that was held to it. With no Algorithm, that was the problem.
type Likeness struct {
	Model     string `json:"like"`
	Algorithm string `json:"algorithm,omitempty"`
}

// Unchecked is a check that never began. A graph file that was refused for a negative cost has its verdict already.
func Unchecked(outcome Outcome) *Check {
	if outcome.Status == Limited {
		outcome.Status = Inconclusive
	}
	c := &Check{Outcome: outcome, Violations: []Violation{}, Untested: []search.Assumption{}, Warnings: []string{}}
	edge, isNegative := errors.AsType[*graphfile.NegativeCost](outcome.cause)
	if isNegative {
		from, _ := luabind.ValueOf(edge.From) // Any string is a value.
		c.Outcome = Outcome{Status: Violated}
		c.Violations = []Violation{{Kind: search.NegativeCost, State: from, Message: edge.Error()}}
	}
	return c
}

// Violation is one counterexample. Path leads from the start to State.
type Violation struct {
	Kind  search.ViolationKind `json:"kind"`
	State luabind.Value        `json:"state"`
	H     Number               `json:"h"`
	Path  []luabind.Value      `json:"path"`
	// Plan leads from an inadmissible state to a goal, at TrueCost. In an
	// incomplete check a cheaper plan may exist.
	TrueCost *Number         `json:"trueCost,omitempty"`
	Plan     []luabind.Value `json:"plan,omitzero"`
	// Next is the far end of an inconsistent edge.
	Next *Edge `json:"next,omitempty"`
	// Other is the state that an unsound key or dominance would drop for State, whose own cost is TrueCost.
	Other         *luabind.Value `json:"other,omitempty"`
	OtherTrueCost *Number        `json:"otherTrueCost,omitempty"`
	// AreBounds says that no plan from State beats TrueCost, and that some plan from Other has OtherTrueCost.
	AreBounds bool `json:"areBounds,omitempty"`
	// OtherPath leads to Other. The two paths add up to PathCost and OtherPathCost, and IsTie says that the totals,
	// with the true costs added, are equal.
	OtherPath               []luabind.Value `json:"otherPath,omitzero"`
	PathCost, OtherPathCost Number          `json:"-"`
	IsTie                   bool            `json:"-"`
	// Message describes a fault of the problem itself or, with ByHeuristic, of how the heuristic behaves.
	Message     string `json:"message,omitempty"`
	ByHeuristic bool   `json:"byHeuristic,omitempty"`
	// Expanded names the nodes that a search expanded before it went wrong.
	Expanded []string `json:"expanded,omitempty"`

	// Board and NextBoard are State and Next.State as formatState draws them, or empty.
	Board     string `json:"-"`
	NextBoard string `json:"-"`
	// Walk is the cells of Path, and Onward those of Plan or the edge; nil with no positions.
	Walk   []layouts.Point `json:"-"`
	Onward []layouts.Point `json:"-"`
	// Marks are those of getMarks for State, or nil. Goals are the cells to mark as such.
	Marks []Span          `json:"-"`
	Goals []layouts.Point `json:"-"`
}

// Edge is a step, and the estimate after it.
type Edge struct {
	Action luabind.Value `json:"action"`
	Cost   Number        `json:"cost"`
	State  luabind.Value `json:"state"`
	H      Number        `json:"h"`
}

// Quality says how good a proved heuristic is.
type Quality struct {
	OptimalCost  Number     `json:"optimalCost"`
	MeanH        Number     `json:"meanH"`
	MeanTrueCost Number     `json:"meanTrueCost"`
	Expansions   Effort     `json:"expansions"`
	Blind        Effort     `json:"expansionsWithNull"`
	Perfect      Effort     `json:"expansionsWithPerfect"`
	Weakest      []Estimate `json:"weakest"`
	// DeadEnds counts the states that A* may expand, though they reach no goal.
	DeadEnds int `json:"deadEnds"`
	// IsPruned says that a key or a dominance rule is in use, so that each Effort is the one count with FIFO ties.
	IsPruned bool `json:"pruned,omitempty"`
}

// Effort is the range of A*'s expansions over all ways to break ties.
type Effort struct {
	AtLeast int `json:"atLeast"`
	AtMost  int `json:"atMost"`
}

// Estimate sets h beside the true cost.
type Estimate struct {
	State    luabind.Value `json:"state"`
	H        Number        `json:"h"`
	TrueCost Number        `json:"trueCost"`
	// Steps are those of a plan from State that costs TrueCost; nil if it could not be replayed.
	Steps []EstimatedStep `json:"steps,omitzero"`
	// Board is State as formatState draws it, or empty.
	Board string `json:"-"`
	// Walk is the cell of each state of the plan, or nil. Marks are those of getMarks for State, or nil.
	Walk  []layouts.Point `json:"-"`
	Marks []Span          `json:"-"`
}

// EstimatedStep is a step of a plan. FallsShort says that h fell across it by less than its cost.
type EstimatedStep struct {
	Edge
	FallsShort bool `json:"fallsShort"`
}

// Comparison is a table of searches on one problem.
type Comparison struct {
	Outcome
	Rows []Row `json:"rows"`
	// Complete says that the whole space was explored, without which there are no Verdicts.
	Complete bool      `json:"complete"`
	States   int       `json:"states,omitempty"`
	Verdicts []Verdict `json:"verdicts"`
	Reused   bool      `json:"reused"`
}

// Uncompared is a comparison with no rows yet.
func Uncompared(outcome Outcome) *Comparison {
	return &Comparison{Outcome: outcome, Rows: []Row{}, Verdicts: []Verdict{}}
}

// Row is one search of a comparison.
type Row struct {
	*Run
	// Suboptimal is set when the row has a plan, and a better one is known.
	Suboptimal bool `json:"suboptimal"`
	// Branching is the b for which b + b^2 + ... + b^steps is the number expanded.
	Branching float64 `json:"branching,omitempty"`
	// BoundRank places a row that was stopped with a bound and no plan among the others such: 1 has the tightest.
	BoundRank int `json:"boundRank,omitempty"`
}

// Verdict is a comparison's check of one heuristic.
type Verdict struct {
	*Check
	Dominates []string `json:"dominates"`
}

// Heat is a value for each cell of a layout.
type Heat struct {
	Heuristic string
	// IsGap says that the values are how far h falls short of the true cost.
	// With rewards, they are how far h lies above the true reward.
	IsGap bool
	Traits
	Layout *layouts.Layout
	Values map[layouts.Point]float64
	// Complete says that every reachable state was seen.
	Complete bool
}

// Summary is the verdict in a word or a few.
func (c *Check) Summary() string {
	is := func(finding *bool, wanted bool) bool { return finding != nil && *finding == wanted }
	switch {
	case c.Status == Proved:
		return "consistent"
	case c.Status != Violated:
		return string(c.Status)
	case c.Violations[0].Kind == search.UnsoundKey && is(c.Admissible, true) && is(c.Consistent, true):
		return "consistent, but getStateKey is unsound"
	case c.Violations[0].Kind == search.UnsoundDominance && is(c.Admissible, true) && is(c.Consistent, true):
		return "consistent, but getDominance is unsound"
	case c.Violations[0].Message != "":
		return string(c.Violations[0].Kind)
	case is(c.Admissible, false) && is(c.Consistent, false):
		return "inadmissible and inconsistent"
	case is(c.Admissible, false):
		return "inadmissible"
	case is(c.Admissible, true) && c.Instance == nil: // One drawn instance shows nothing of the others.
		return "admissible but inconsistent"
	}
	return "inconsistent"
}

// Nearest is the first violation of each kind.
func (c *Check) Nearest() (violations []Violation) {
	for i, v := range c.Violations {
		if i == 0 || v.Kind != c.Violations[i-1].Kind {
			violations = append(violations, v)
		}
	}
	return violations
}
