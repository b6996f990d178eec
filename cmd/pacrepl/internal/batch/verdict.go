package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/search"
)

// plan is what a line says of its plan, and promises about it.
type plan struct {
	Cost       float64          `json:"cost"`
	Guarantee  search.Guarantee `json:"guarantee"`
	LowerBound *result.Number   `json:"lowerBound"`
	UpperBound *result.Number   `json:"upperBound"`
	Algorithm  search.Algorithm `json:"algorithm"`
	Objective  string           `json:"objective"`
	result.Tuning
}

// judge holds a run to the expected cost, if there is one.
func (l *label) judge(run *result.Run, allowsSuboptimal bool) {
	if l.Expected == nil {
		return
	}
	expected := float64(*l.Expected)
	if run.Cost == nil {
		run.Expect(expected, l.Settings.Tolerance)
		return
	}
	cost := float64(*run.Cost)
	run.Expect(expected, l.toleranceAt(cost))
	l.Ratio = ratio(cost, expected)
	l.Suboptimal = allowsSuboptimal && run.Status == result.Mismatch && l.keepsGuarantee(run)
	if l.Suboptimal {
		run.Status = result.Solved
		run.Reason = ""
	}
}

// toleranceAt is the relative error allowed between a cost and the expected one.
func (l label) toleranceAt(cost float64) float64 {
	if cost <= 0 {
		return l.Settings.Tolerance
	}
	return l.Settings.Tolerance + l.Rounding/max(float64(*l.Expected), cost)
}

// ratio is nil where it has no finite value.
func ratio(cost, expected float64) *float64 {
	if cost == expected {
		return new(1.0)
	}
	quotient := cost / expected
	if math.IsInf(quotient, 0) {
		return nil
	}
	return &quotient
}

// keepsGuarantee reports whether a plan is worse than expected, but by no more than its guarantee allows.
func (l label) keepsGuarantee(run *result.Run) bool {
	expected := float64(*l.Expected)
	isWorse := func(total float64) bool {
		if run.IsReward() {
			return total < expected
		}
		return total > expected
	}
	if !isWorse(float64(*run.Cost)) {
		return false
	}
	if run.Guarantee != search.Bounded {
		return run.Guarantee == search.NoGuarantee || run.Guarantee == search.FewestSteps
	}
	best := bestPossible(run)
	return !isWorse(best) || !tolerance.Differs(best, expected, l.toleranceAt(best))
}

// bestPossible is the least cost, or the greatest reward, that a bounded run leaves possible for any plan.
func bestPossible(run *result.Run) float64 {
	weight := run.Or(result.DefaultTuning(search.Algorithm(run.Algorithm))).Weight
	switch {
	case weight != 0 && run.IsReward() && *run.Cost >= 0:
		return float64(*run.Cost) * weight
	case weight != 0 && !run.IsReward():
		return float64(*run.Cost) / weight
	case run.IsReward():
		return float64(*cmp.Or(run.UpperBound, new(result.Number(math.Inf(1)))))
	}
	return float64(*cmp.Or(run.LowerBound, new(result.Number(0))))
}

// judgeAgain brings a stored verdict into step with --allow-suboptimal, and searches nothing.
// A verdict that changes is appended, so that the file says what the summary does.
func (b *batch) judgeAgain(file *outputFile, j job, r record) (record, error) {
	mayBeAllowed := b.AllowsSuboptimal && r.Status == result.Mismatch
	isNoLongerAllowed := !b.AllowsSuboptimal && r.Suboptimal
	if j.instance.expected == nil || (!mayBeAllowed && !isNoLongerAllowed) {
		return r, nil
	}
	l := b.label(j)
	run := r.asSolvedRun()
	l.judge(run, b.AllowsSuboptimal)
	if run.Status == r.Status {
		return r, nil
	}
	line, err := file.lineOf(r)
	if err != nil {
		return r, err
	}
	line, err = l.withVerdict(line, run)
	if err != nil {
		return r, err
	}
	r.Status = run.Status
	r.Reason = run.Reason
	r.Suboptimal = l.Suboptimal
	b.summary.Rejudged++
	return r, writeLine(file, line)
}

// asSolvedRun is the run before it was judged, as far as judge reads it.
func (p plan) asSolvedRun() *result.Run {
	return &result.Run{
		Outcome: result.Outcome{Status: result.Solved}, Traits: result.Traits{Objective: p.Objective},
		Cost: new(result.Number(p.Cost)), Guarantee: p.Guarantee, LowerBound: p.LowerBound, UpperBound: p.UpperBound,
		Algorithm: string(p.Algorithm), Tuning: p.Tuning,
	}
}

// withVerdict copies a line with another verdict. It keeps the fields that this release does not know.
func (l label) withVerdict(line []byte, run *result.Run) ([]byte, error) {
	verdict, err := json.Marshal(struct {
		Status     result.Status `json:"status"`
		Reason     string        `json:"reason,omitempty"`
		Ratio      *float64      `json:"ratio,omitempty"`
		Suboptimal bool          `json:"suboptimal,omitempty"`
	}{run.Status, run.Reason, l.Ratio, l.Suboptimal})
	var fields map[string]json.RawMessage
	if err := errors.Join(err, json.Unmarshal(line, &fields)); err != nil {
		return nil, err
	}
	delete(fields, "reason")
	delete(fields, "suboptimal")
	// A map is written in the order of its keys, but a line must open with its format.
	delete(fields, "format")
	if err := json.Unmarshal(verdict, &fields); err != nil {
		return nil, err
	}
	var rest bytes.Buffer
	if err := result.WriteJSON(&rest, fields); err != nil {
		return nil, err
	}
	return append([]byte(batchfile.Opening+","), bytes.TrimSpace(rest.Bytes())[1:]...), nil
}
