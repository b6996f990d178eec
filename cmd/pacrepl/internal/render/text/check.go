package text

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Check prints a verdict, with the nearest counterexample of each kind.
func (p *Printer) Check(c *result.Check) {
	if c.Checks != nil {
		p.checks(c.Checks)
		return
	}
	p.sayIn(styleOf(c.Status), "%s", CheckHeadline(c))
	if c.Status == result.Proved {
		p.Say("%s", Scope(c))
		for _, name := range c.Pruning {
			if !slices.Contains(c.Untested, name) {
				p.Say("%s is sound there too.", name)
			}
		}
	}
	if c.Status == result.Violated && c.Limit == search.LimitInterrupt {
		p.Say("Interrupted: this is what it had found.")
	}
	p.instance(c)
	p.Counterexamples(c)
	if q := c.Quality; q != nil {
		p.quality(c, q)
	}
	p.knownBest(c)
	if c.Status == result.Proved && c.CanFuzz {
		p.Say("\nIt may still be wrong on another instance: --fuzz looks for one.")
	}
	if c.Trials != nil && c.Instance == nil {
		p.skips(c)
	} else if c.Status == result.Inconclusive {
		p.Say("%s", nextTry(c.Limit))
	}
	p.hindrance(c.Threading, c.Seconds)
	p.Warnings(c.Warnings)
	p.reproduction(c.Instance)
}

func (p *Printer) checks(checks []*result.Check) {
	var rows [][]string
	for _, c := range checks {
		p.sayIn(bold, "== %s", c.LayoutName)
		p.Check(c)
		p.write("")
		rows = append(rows, []string{c.LayoutName, c.Summary()})
	}
	p.Table([]string{"layout", "verdict"}, rows)
}

// EarlyCheck prints the counterexample of a check that is still going on.
func (p *Printer) EarlyCheck(c *result.Check) {
	p.sayIn(bad, "Found so far: %s is %s.", c.Heuristic, c.Summary())
	p.Counterexamples(c)
	p.Say("\nGoing on to the full counts. Ctrl-C stops it, and --first would have stopped here.\n")
}

// CheckHeadline is the verdict in a sentence or two, and what it leaves untested.
func CheckHeadline(c *result.Check) string {
	if len(c.Untested) == 0 {
		return verdictText(c)
	}
	return verdictText(c) + " Not tested whole, but only attacked: " + ruleNames(c.Untested, " and ") + "."
}

func ruleNames(rules []search.Assumption, separator string) string {
	var names []string
	for _, rule := range rules {
		names = append(names, string(rule))
	}
	return strings.Join(names, separator)
}

func verdictText(c *result.Check) string {
	if c.Likeness != nil && (c.Status == result.Passed || c.Status == result.Violated) {
		return likenessHeadline(c)
	}
	switch c.Status {
	case result.Proved:
		states := words.Plural(c.States, "reachable state")
		return fmt.Sprintf("Proved: %s is admissible and consistent on all %s.", c.Heuristic, states)
	case result.Violated:
		first := c.Violations[0]
		if first.ByHeuristic {
			return fmt.Sprintf("Violated: the heuristic, %s, is at fault (%s).", c.Heuristic, first.Kind)
		} else if first.Message != "" {
			return fmt.Sprintf("Violated: the problem itself is at fault (%s).", first.Kind)
		}
		return fmt.Sprintf("Violated: %s is %s.", c.Heuristic, c.Summary())
	case result.Failed:
		return "Error: " + c.Error
	}
	if c.Trials != nil {
		return trialsHeadline(c)
	}
	found := "no state was examined."
	if c.States > 0 {
		found = fmt.Sprintf("no violation in the %s examined, but there may be more.", words.Plural(c.States, "state"))
	}
	if c.Status == result.Interrupted {
		return Stop(c.Outcome) + " So far: " + found
	}
	return "Inconclusive: " + found + " " + Stop(c.Outcome)
}

// Scope says what a proof holds for.
func Scope(c *result.Check) string {
	instance := c.Script
	if c.Layout != nil {
		instance += " on " + c.Layout.Name
	}
	var settings []string
	for _, param := range c.Params {
		settings = append(settings, param.Name+"="+param.Value)
	}
	if settings != nil {
		instance += " with " + strings.Join(settings, ", ")
	}
	return "That holds for " + instance + ". Goals are not expanded, so states beyond a goal are not checked."
}

// Explain puts a violation into words: a title, and then a sentence a line.
func Explain(c *result.Check, v result.Violation) (title string, lines []string) {
	if c.Likeness != nil {
		return explainMistake(v)
	}
	// Off a maze the boards are shown, so the words give the states in Lua.
	name := func(state luabind.Value, board string) string {
		if v.Walk == nil {
			return StateText(state)
		}
		return StateLine(state, board)
	}
	if v.Path != nil {
		lines = []string{"State: " + name(v.State, v.Board), reached(v.Path)}
	} else if v.Kind == search.Mutation && v.State != (luabind.Value{}) {
		lines = []string{"State: " + StateText(v.State)}
	}
	digits := v.Digits()
	among := "examined"
	if c.Complete {
		among = "reachable"
	}
	switch {
	case v.Other != nil:
		title = v.Message + ":"
		onward := totalThrough(c, digits, v.OtherPathCost, *v.OtherTrueCost)
		if v.AreBounds {
			onward = strings.Replace(onward, "at best", "by one plan", 1)
		}
		lines = append(lines, totalThrough(c, digits, v.PathCost, *v.TrueCost),
			"The other: "+StateText(*v.Other), reached(v.OtherPath), onward)
		if v.IsTie {
			lines = append(lines, "The totals are equal, but the best way on goes through the other, which is dropped.")
		}
	case v.Kind == search.Inadmissible && v.TrueCost != nil:
		title = fmt.Sprintf("Inadmissible in %s of the %s %s states. The one nearest the start:",
			words.Count(c.InadmissibleStates), words.Count(c.States), among)
		if c.IsReward() {
			return title, append(lines, underestimate(v)...)
		}
		lines = append(lines, overestimate(v, c.Complete)...)
	case v.Kind == search.Inconsistent && v.Next != nil:
		title = fmt.Sprintf("Inconsistent on %s of the %s %s edges. The one nearest the start:",
			words.Count(c.InconsistentEdges), words.Count(c.Edges), among)
		if c.IsReward() {
			return title, append(lines, shortfall(v)...)
		}
		lines = append(lines, steepDrop(v, name(v.Next.State, v.NextBoard))...)
	case v.Kind == search.NoGoal:
		title, lines = v.Message, nil
	default:
		title, _, _ = strings.Cut(v.Message, "\n")
	}
	return title, lines
}

func reached(path []luabind.Value) string {
	if len(path) == 0 {
		return "This is the start."
	}
	return "Reached from the start by: " + PlanText(path)
}

func totalThrough(c *result.Check, digits result.Digits, soFar, toGo result.Number) string {
	if math.IsInf(float64(toGo), 0) {
		return "From there no goal can be reached."
	}
	return fmt.Sprintf("The %s is %s so far, and at best %s from there: %s in all.",
		c.Total(), digits.Format(soFar), digits.Format(toGo), digits.Format(soFar+toGo))
}

func steepDrop(v result.Violation, nextState string) []string {
	spell := v.Digits().Format
	fall, cost := result.Contrast(drop(v.H, v.Next.H), v.Next.Cost)
	return []string{
		fmt.Sprintf("Here h = %s. The step %s costs %s, and leads to %s, where h = %s.",
			spell(v.H), ActionText(v.Next.Action), cost, nextState, spell(v.Next.H)),
		fmt.Sprintf("So h drops by %s across a step that costs %s. ", fall, cost) +
			"It may drop by the step's cost at most.",
	}
}

// drop subtracts the numbers as they are written, since 1000000.3 - 1000000.1 is 0.20000000006984919 in binary.
func drop(from, to result.Number) result.Number {
	high, isHighFinite := new(big.Rat).SetString(from.Exact())
	low, isLowFinite := new(big.Rat).SetString(to.Exact())
	if !isHighFinite || !isLowFinite {
		return from - to
	}
	difference, _ := high.Sub(high, low).Float64()
	return result.Number(difference)
}

func overestimate(v result.Violation, isComplete bool) []string {
	spell := v.Digits().Format
	claim, cost := "Here h = "+spell(v.H), "the true cost to a goal is only "
	if v.H.String() == "inf" {
		claim = "Here h = math.huge, which claims a dead end"
	}
	if len(v.Plan) == 0 {
		return []string{claim + ", but this is a goal, where h must be 0."}
	} else if !isComplete {
		cost = "a goal can be reached for "
	}
	return []string{
		claim + ", but " + cost + spell(*v.TrueCost) + ", by: " + PlanText(v.Plan),
		"An admissible heuristic never overestimates.",
	}
}

// Counterexamples prints the nearest violation of each kind.
func (p *Printer) Counterexamples(c *result.Check) {
	for _, v := range c.Nearest() {
		title, lines := Explain(c, v)
		p.write("")
		p.sayIn(bold, "%s", title)
		if v.Walk != nil && v.Kind != search.NoGoal {
			pic := newPicture(c.Layout).withMarks(c.MarksOf(v)).withGoals(v.Goals)
			pic.withWalk(v.Walk, pathLayer).withWalk(v.Onward, onwardLayer).withPacman(v.Walk[0])
			pic.put(v.Walk[len(v.Walk)-1], mark{faultLayer, faultGlyph})
			p.draw(pic)
			p.counterexampleLegend(v)
		} else if v.Board != "" && v.Next != nil {
			before := strings.Split(words.Safe(v.Board), "\n")
			after := strings.Split(words.Safe(v.NextBoard), "\n")
			p.sideBySide([][]string{before, {"→"}, after})
		} else if v.Board != "" {
			p.Verbatim(v.Board)
		}
		for _, line := range lines {
			p.Say("  %s", line)
		}
	}
}

func (p *Printer) counterexampleLegend(v result.Violation) {
	keys := []string{p.key(mark{pacmanLayer, 'P'}, "start")}
	if v.Goals != nil {
		keys = append(keys, p.key(mark{goalLayer, goalGlyph}, "goal"))
	}
	p.legend(append(keys, p.key(mark{pathLayer, '→'}, "the way there"),
		p.key(mark{faultLayer, faultGlyph}, "the state"), p.key(mark{onwardLayer, '⇒'}, "the way on"))...)
}

func effortText(e result.Effort) string {
	if e.AtLeast == e.AtMost {
		return words.Count(e.AtLeast)
	}
	return words.Count(e.AtLeast) + " to " + words.Count(e.AtMost)
}

func (p *Printer) quality(c *result.Check, q *result.Quality) {
	share := 100.0
	if q.MeanTrueCost > 0 {
		share = 100 * float64(q.MeanH/q.MeanTrueCost)
	}
	p.Say("The optimal cost is %s. On average h is %s, %.0f%% of the true cost of %s.",
		q.OptimalCost, mean(q.MeanH), share, mean(q.MeanTrueCost))
	if q.IsPruned {
		p.Say("\nNodes that A* expands, using %s, with --ties fifo:", ruleNames(c.Pruning, " and "))
	} else {
		p.Say("\nNodes that A* must expand, depending on how ties fall:")
	}
	rows := [][]string{{"  with no heuristic", effortText(q.Blind)}}
	if c.Heuristic != "null" {
		rows = append(rows, []string{"  with " + c.Heuristic, effortText(q.Expansions)})
	}
	p.Table(nil, append(rows, []string{"  with a perfect one", effortText(q.Perfect)}))
	if q.DeadEnds > 0 {
		p.Say("\nOf the states that A* can expand, %s can reach no goal, and so could have h = math.huge.",
			words.Count(q.DeadEnds))
	}
	switch {
	case len(q.Weakest) > 0:
		p.weakest(c)
	case q.DeadEnds > 0:
		p.Say("It is exact on all the others.")
	default:
		p.Say("\nIt is exact on every state that A* can expand.")
	}
}

// mean keeps four digits, and never takes an exponent for a large number.
func mean(n result.Number) string {
	if n < 1000 {
		return fmt.Sprintf("%.4g", float64(n))
	}
	return humanize.Commaf(result.Digits(4).Round(float64(n)))
}

// Update prints what watch found.
func (p *Printer) Update(u *result.Update) {
	if u.Run.Status == result.Failed {
		p.Error(u.Run.Error)
		return
	}
	status := u.Run.Status
	if u.Check != nil && status == result.Solved {
		status = u.Check.Status
	}
	p.sayIn(styleOf(status), "%s", u.Change)
	if hasHiddenCondition(u.Run) {
		p.Say("%s", RunHeadline(u.Run))
	}
	p.Warnings(u.Run.Warnings)
	if u.Check == nil {
		return
	}
	if u.Check.Status == result.Failed {
		p.Error(u.Check.Error)
	}
	p.instance(u.Check)
	p.Counterexamples(u.Check)
	p.reproduction(u.Check.Instance)
}
