package lab_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// editable has a number in each kind of place that a graph can depend on. The last is in the heuristic.
const editable = `
local size = 20 + %d
local tolls = { 1, { deep = %d } }
local meta = setmetatable({}, { __index = function() return %d end })
bonus = %d
local function stride() return 2 + %d end
local remembered = pac.memoize(function(n) return n %% (1 + %d) end)
local Node = { weight = %d }
Node.__index = Node
function getStartState() return setmetatable({ n = %d }, Node) end
function isGoalState(s) return s.n >= size end
function getSuccessors(s)
  local cost = tolls[2].deep + meta.any + bonus + remembered(s.n) + s.weight
  return { { setmetatable({ n = s.n + 1 }, Node), "step", 1 },
    { setmetatable({ n = s.n + stride() }, Node), "leap", cost } }
end
function guessHeuristic(s) return math.max(0, size - s.n) * %d / 3 + s.weight * 0 end
`

func editedScript(numbers [9]int) []byte {
	n := numbers
	return fmt.Appendf(nil, editable, n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8])
}

func verdictText(t *testing.T, check *result.Check) string {
	t.Helper()
	timeless := *check
	timeless.Seconds = 0
	timeless.Reused = false
	timeless.Threading = result.Threading{}
	text, err := json.Marshal(timeless)
	if err != nil || check.States == 0 {
		t.Fatal(string(text), err)
	}
	return string(text)
}

func TestKeptSpaceAgreesWithAFreshLabAfterAnyEdits(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(12, 0))
	var numbers [9]int
	source := lab.Source{Script: writeFile(t, "edited.lua", string(editedScript(numbers)))}
	kept := loaded(t, source)
	kept.Check(t.Context(), lab.CheckRequest{Heuristic: "guess"})
	for range 300 {
		place := min(random.IntN(12), len(numbers)-1)
		numbers[place] = random.IntN(4)
		blankLines := []byte("\n\n\n")[:random.IntN(3)]
		if err := os.WriteFile(source.Script, append(blankLines, editedScript(numbers)...), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := kept.Load(t.Context(), source); err != nil {
			t.Fatal(err)
		}
		got := kept.Check(t.Context(), lab.CheckRequest{Heuristic: "guess"})
		want := loaded(t, source).Check(t.Context(), lab.CheckRequest{Heuristic: "guess"})
		if verdictText(t, got) != verdictText(t, want) {
			t.Fatalf("%v: kept\n%s\nfresh\n%s", numbers, verdictText(t, got), verdictText(t, want))
		}
		if place == len(numbers)-1 && !got.Reused {
			t.Fatalf("%v: an edit of the heuristic explored again", numbers)
		}
	}
}

func TestTypedLinesKeepTheSpaceOnlyIfTheyLeaveTheGraphAlone(t *testing.T) {
	t.Parallel()
	l := loaded(t, lab.Source{Script: writeFile(t, "edited.lua", string(editedScript([9]int{})))})
	l.Check(t.Context(), lab.CheckRequest{Heuristic: "guess"})
	for _, step := range []struct {
		line     string
		isReused bool
	}{
		{"bonus = 2", false},
		{"bonus = 2", true},
		{"getmetatable(getStartState()).weight = 5", false},
		{"function isGoalState(s) return s.n >= 9 end", false},
		{"function guessHeuristic() return 0 end", true},
		{"last = 7 function isGoalState(s) return s.n >= _G['la' .. 'st'] end", false},
		{"last = 6", false},
		{"function isGoalState(s) return s.n >= 8 + math.random(1) end", false},
		{"function guessHeuristic() return 1 end", false},
	} {
		if _, err := l.Eval(t.Context(), step.line); err != nil {
			t.Fatal(err)
		}
		if l.Check(t.Context(), lab.CheckRequest{Heuristic: "guess"}).Reused != step.isReused {
			t.Errorf("after %s, reused is not %v", step.line, step.isReused)
		}
	}
}

func TestKeptSpaceGivesWayToAMemoryLimit(t *testing.T) {
	l := countingLab(t)
	l.Check(t.Context(), lab.CheckRequest{Heuristic: "sound"})
	if !l.Check(t.Context(), lab.CheckRequest{Heuristic: "high"}).Reused {
		t.Fatal("nothing was kept")
	}
	ctx, cancel := lab.Limits{MaxMemory: 1}.Apply(t.Context())
	defer cancel()
	<-ctx.Done()
	if l.Check(t.Context(), lab.CheckRequest{Heuristic: "high"}).Reused {
		t.Error("the space outlived a full memory")
	}
}
