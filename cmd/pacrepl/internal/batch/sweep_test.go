package batch_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const (
	detours = "detour.lua --instances detour.csv "
	// releasedSweep wrote detour.jsonl, in the first release.
	releasedSweep  = detours + "-a astar,wastar,beam --weight 3 --width 1 -o detour.jsonl "
	releasedLimits = "--max-nodes 10 --timeout 1m "
)

func newDetourFolder(t *testing.T) folder {
	f := newFolder(t, "")
	f.must(os.CopyFS(f.path, os.DirFS("testdata/released")))
	return f
}

// appended runs a batch, and returns what it added to a file whose old lines it must keep.
func (f folder) appended(file string, exitCode int, args string) (lines, summary string) {
	f.Helper()
	before := f.read(file)
	summary, _ = f.batch(exitCode, args)
	lines, isKept := strings.CutPrefix(f.read(file), before)
	if !isKept {
		f.Fatalf("batch %s changed the old lines", args)
	}
	return lines, summary
}

func TestReleasedSettingsResumeInAWiderSweep(t *testing.T) {
	t.Parallel()
	f := newDetourFolder(t)
	lines, summary := f.appended("detour.jsonl", 1, releasedSweep+releasedLimits)
	f.wantLines(lines, jobOf)
	f.wantIn(summary, "resumed 9")
	lines, summary = f.appended("detour.jsonl", 1, releasedSweep+releasedLimits+"--weight 1,3.0")
	f.wantLines(lines, outcomeOf, "2 solved", "40 limit nodes", "40 limit nodes")
	f.wantIn(summary, "resumed 9")
}

func TestRetryKeepsTheJob(t *testing.T) {
	t.Parallel()
	f := newDetourFolder(t)
	var limited []string
	for line := range strings.Lines(f.read("detour.jsonl")) {
		if strings.Contains(line, `"status":"limit"`) {
			limited = append(limited, f.describeLines(line, jobOf)...)
		}
	}
	for _, step := range []struct{ nodes, outcome string }{{"20", "40 limit nodes"}, {"50", "40 solved"}} {
		lines, summary := f.appended("detour.jsonl", 1, releasedSweep+"--retry limit --max-nodes "+step.nodes)
		f.wantLines(lines, jobOf, limited...)
		f.wantLines(lines, outcomeOf, slices.Repeat([]string{step.outcome}, 4)...)
		f.wantIn(lines, `"settings":{"timeout":60,"maxNodes":10,"tolerance":1e-9},"retry":{"maxNodes":`+step.nodes+"}")
		f.wantIn(summary, "retried 4; resumed 5")
	}
	for _, args := range []string{"--retry limit", releasedLimits} {
		lines, summary := f.appended("detour.jsonl", 1, releasedSweep+"--json "+args)
		f.wantLines(lines, jobOf)
		f.wantIn(summary, `"limited":0`)
	}
}

func TestRetryRunsNothingElse(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\n5\n40\n")
	f.batch(3, countAll+"-o out --max-nodes 2")
	f.batch(3, countAll+"-o out --max-nodes 10")
	f.write("t.tsv", "n\n5\n40\n41\n")
	before := f.read("out")
	_, warning := f.batch(0, countAll+"-o out --retry limit")
	f.wantIn(warning, "no line for 1 job")
	lines := strings.TrimPrefix(f.read("out"), before)
	f.wantLines(lines, outcomeOf, "40 solved")
	f.wantIn(lines, `"settings":{"maxNodes":10},"retry":{}`)
}

func TestRetryRefusesChangedInputs(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	f.write("a.lay", "%%%%%%\n%.  P%\n%%%%%%\n")
	f.batch(3, "position -l a.lay -o out --max-nodes 1")
	f.write("a.lay", "%%%%%\n%. P%\n%%%%%\n")
	_, message := f.batch(2, "position -l a.lay -o out --retry limit")
	f.wantIn(message, "a.lay has changed")
}

func TestAllowingSuboptimalJudgesStoredLinesAgain(t *testing.T) {
	t.Parallel()
	f := newDetourFolder(t)
	f.write("detour.jsonl", "\ufeff"+strings.ReplaceAll(f.read("detour.jsonl"), "\n", " \r\n\r\n"))
	released := f.read("detour.jsonl")
	const args = releasedSweep + releasedLimits
	allowed, summary := f.appended("detour.jsonl", 3, args+"--allow-suboptimal")
	f.wantIn(summary, "3 suboptimal as allowed; resumed 9")
	if strings.Count(allowed, `"ratio":1.5`) != 3 || strings.Contains(allowed, "reason") {
		t.Errorf("got %s", allowed)
	}
	again, _ := f.appended("detour.jsonl", 3, args+"--allow-suboptimal")
	f.wantLines(again, jobOf)

	// Dropping the flag gives back the released lines, times and all, with a ratio.
	strict, _ := f.appended("detour.jsonl", 1, args)
	f.wantLines(strict, jobOf, f.describeLines(allowed, jobOf)...)
	var want []string
	for line := range strings.Lines(released) {
		if strings.Contains(line, "mismatch") {
			want = append(want, f.sortedFields(line))
		}
	}
	for line := range strings.Lines(strict) {
		f.wantIn(strings.Join(want, ""), f.sortedFields(strings.Replace(line, `"ratio":1.5,`, "", 1)))
		f.wantIn(line[:30], `{"format":"pacrepl-batch/1"`)
	}
}

func (f folder) sortedFields(line string) string {
	var fields map[string]json.RawMessage
	f.must(json.Unmarshal([]byte(line), &fields))
	return fmt.Sprintf("%s", fields)
}

func TestOnlyAKeptGuaranteeIsAllowed(t *testing.T) {
	t.Parallel()
	f := newDetourFolder(t)
	// With n = 4 the leap costs 6, and the optimum is 4.
	for _, c := range []struct {
		args, expected string
		exitCode       int
		want           string
	}{
		{"-a wastar --weight 3", "4", 0, `"ratio":1.5,"suboptimal":true,"status":"solved"`},
		{"-a wastar --weight 3", "2", 0, `"ratio":3,"suboptimal":true`},
		{"-a wastar --weight 3", "1.9", 1, `"status":"mismatch"`},
		{"-a wastar", "3", 0, `"ratio":2,"suboptimal":true`},
		{"-a wastar", "2.9", 1, `"status":"mismatch"`},
		{"-a wastar", "6", 0, `"ratio":1,"status":"solved"`},
		{"-a bfs", "1", 0, `"ratio":6,"suboptimal":true`},
		{"-a greedy", "0", 0, `},"suboptimal":true`},
		{"-a greedy", "12", 1, `"ratio":0.5,"status":"mismatch"`},
		{"-a astar", "2", 1, `"ratio":2,"status":"mismatch"`},
		{"-a ucs", "2", 1, `"ratio":2,"status":"mismatch"`},
	} {
		f.write("detour.csv", "n,expected\n4,"+c.expected+"\n")
		line, _ := f.batch(c.exitCode, detours+"--allow-suboptimal "+c.args)
		f.wantIn(line, c.want)
	}
}

func TestAStoppedSearchIsHeldToItsLowerBound(t *testing.T) {
	t.Parallel()
	// The optimum is 26, and the Manhattan distance alone is 18.
	f := newFolder(t, "tiles\texpected\twrong\n7 2 4 5 0 6 8 3 1\t26\t10\n")
	const anytime = "puzzle --instances t.tsv -a anytime -H manhattan --allow-suboptimal "
	f.batch(1, anytime+"--max-nodes 1000 --expect wrong")
	f.batch(0, anytime+"--max-nodes 1000 -o out")
	f.wantIn(f.read("out"), `"suboptimal":true,"status":"solved","limit":"nodes"`)
	line, _ := f.appended("out", 0, anytime+"-o out --retry limit")
	f.wantIn(line, `"ratio":1,"status":"solved","cost":26`)
}

func TestALowerRewardIsTheWorseOne(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "id\texpected\na\t8\nb\t2\n")
	f.write("prize.lua", `
defaults = { objective = "max" }
function getStartState() return 0 end
function isGoalState(state) return state == 1 end
function getSuccessors(state) return state == 0 and { { 1, "take", 4 } } or {} end
function getPlan() return { "take" } end`)
	out, summary := f.batch(1, "prize --instances t.tsv --allow-suboptimal")
	f.wantIn(out, `"ratio":0.5,"suboptimal":true,"status":"solved"`)
	f.wantIn(out, `"ratio":2,"status":"mismatch"`)
	f.wantIn(summary, "1 suboptimal")
}

func TestNothingForNothingIsARatioOfOne(t *testing.T) {
	t.Parallel()
	out, _ := newFolder(t, "n\texpected\n0\t0\n").batch(0, countAll)
	if !strings.Contains(out, `"ratio":1,`) {
		t.Error(out)
	}
}
