package batch

import (
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func TestABoundedRewardIsHeldToItsBound(t *testing.T) {
	t.Parallel()
	const opening = `{"format":"pacrepl-batch/1","job":"j-1","status":"solved",` +
		`"objective":"max","guarantee":"bounded","cost":10,`
	if _, err := parseResult([]byte(opening + `"upperBound":"inf"}`)); err != nil {
		t.Error(err)
	}
	for rest, bestPossible := range map[string]result.Number{
		`"algorithm":"wastar"}`:                  20,
		`"algorithm":"wastar","weight":3}`:       30,
		`"algorithm":"anytime","upperBound":15}`: 15,
	} {
		r, err := parseResult([]byte(opening + rest))
		if err != nil {
			t.Fatal(err)
		}
		for expected, want := range map[result.Number]result.Status{
			9: result.Mismatch, 10: result.Solved, 11: result.Solved,
			bestPossible: result.Solved, bestPossible + 1: result.Mismatch,
		} {
			run := r.asSolvedRun()
			(&label{Expected: &expected}).judge(run, true)
			if run.Status != want {
				t.Errorf("%s, expecting %v: got %s, want %s", rest, expected, run.Status, want)
			}
		}
	}
}
