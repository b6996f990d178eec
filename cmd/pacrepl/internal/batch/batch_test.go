package batch_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

const countAll = "count --instances t.tsv "

func TestExpectedCosts(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "\ufeffn\texpected\tother\n2\t2\t2.001\n3\t4\t3\n4\t-\n5\n")
	out, summary := f.batch(1, countAll)
	f.wantLines(out, outcomeOf, "2 solved", "3 mismatch", "4 solved", "5 solved")
	f.wantIn(out, `"instance":{"expected":"4","n":"3","other":"3"},"expected":4,`)
	f.wantIn(summary, "t.tsv:3, astar with gap: mismatch: expected cost 4, but the plan costs 3")
	f.wantIn(summary, "Solved 3 of 4 jobs, 1 at the expected cost.")
	f.batch(1, countAll+"--expect other")
	f.batch(0, countAll+"--expect other --tolerance 0.01")
}

func TestExitCodeIsTheWorstOutcome(t *testing.T) {
	t.Parallel()
	for rows, exitCode := range map[string]int{"1\n": 0, "1\n40\n": 3, "40\n2\t3\n": 1, "2\t3\nmany\n40\n": 2} {
		newFolder(t, "n\texpected\n"+rows).batch(exitCode, countAll+"--max-nodes 10")
	}
	newFolder(t, "n\n99\n").batch(1, countAll)
}

func TestLayoutsTimesSearches(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "layout\tid\na.lay\t1\n\t2\n")
	f.write("a.lay", "%%%%%\n%. P%\n%%%%%\n")
	f.write("b.lay", "%%%%\n%.P%\n%%%%\n")
	describe := func(l outputLine) string { return l.Instance["layout"] + " " + l.Algorithm + " " + l.Heuristic }
	out, _ := f.batch(0, "position -l a.lay -l b.lay -a bfs,astar,aStarSearch -H null,manhattanHeuristic")
	f.wantLines(out, describe, "a.lay bfs null", "a.lay astar null", "a.lay astar manhattan", "b.lay bfs null", "b.lay astar null", "b.lay astar manhattan")
	out, _ = f.batch(0, "position --instances t.tsv -l b.lay -a bfs")
	f.wantLines(out, describe, "a.lay bfs null", "b.lay bfs null")
}

func TestScenarioUsesTheMapBesideIt(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	f.write("data/room.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
	f.write("walled.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
	f.write("data/room.scen", "version 1\n0\tmaps/room.map\t3\t2\t0\t0\t2\t1\t2.41421\n")
	_, summary := f.batch(0, "grid --instances data/room.scen")
	f.wantIn(summary, "1 at the expected cost")
	_, summary = f.batch(1, "grid --instances data/room.scen -l walled.map")
	f.wantIn(summary, "the plan costs 3")
}

func TestMistakesAreOneErrorBeforeAnyJob(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\n1\n2\n")
	for args, want := range map[string]string{
		"nowhere":                  `script "nowhere"`,
		"position -l nowhere":      `layout "nowhere"`,
		"count --instances no.csv": "no.csv",
		"count --expect cost":      "needs --instances",
		countAll + "-a best":       `"best"`,
		countAll + "-H best":       `"best"`,
		countAll + "-a bfs -H gap": "none of the algorithms uses a heuristic",
		countAll + "--weight 2":    "--weight is for",
		countAll + "--set m=1":     `unknown parameter "m"`,
		countAll + "--expect cost": `no column "cost"; choose from n`,
		countAll + "--shard 0/2":   "from 1 to n",
		countAll + "-j 0":          "--jobs",
	} {
		out, message := f.batch(2, args)
		if f.wantIn(message, want); out != "" || strings.Count(message, "error:") != 1 {
			t.Errorf("%s printed %s%s", args, out, message)
		}
	}
}

func TestColumnsMatchInAnyCase(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "My runs\n\nN\tExpected\n2\t2\n7\t7\n")
	_, summary := f.batch(0, countAll)
	f.wantIn(summary, "2 at the expected cost")
}

func TestTableOfIdleColumnsIsRefusedSafely(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "m\t\x1b[2Jsize\n1\t2\n")
	out, warnings := f.batch(2, countAll)
	f.wantIn(warnings, "asks for none of the columns")
	if strings.Contains(out+warnings, "\x1b") {
		t.Errorf("an escape reached the terminal: %q", out+warnings)
	}
}

func TestFaultyRowsCostOnlyThemselves(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\tact\nmany\n2\tos.exit(0)\n3\twhile true do end\n4\n")
	out, _ := f.batch(2, countAll+"-j 1 --timeout 1s")
	f.wantLines(out, outcomeOf, "many error", "2 error", "3 limit time", "4 solved")
}

func TestMemoryLimitIsPerJob(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\tact\n1\tlocal t = {} for i = 1, 1e9 do t[i] = { i } end\n2\n")
	out, _ := f.batch(3, countAll+"-j 1 --max-memory 32MB")
	f.wantLines(out, outcomeOf, "1 limit memory", "2 solved")
}

func TestResumeNeitherRepeatsNorLoses(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\n1\n1\n2\n3\n")
	f.batch(0, countAll+"-o out")
	whole := f.read("out")
	jobs, lines := f.describeLines(whole, jobOf), strings.SplitAfter(whole, "\n")
	f.write("t.tsv", "n\n3\n1\n2\n1\n")
	for left, resumed := range map[string]int{lines[0] + lines[1][:50]: 1, lines[0] + strings.TrimSpace(lines[1]): 2, whole: 4} {
		f.write("out", left)
		summary, _ := f.batch(0, countAll+"-o out --json -a astar -j 1")
		f.wantIn(summary, `"jobs":4,"finished":4,"solved":4`)
		f.wantIn(summary, fmt.Sprintf(`"resumed":%d`, resumed))
		f.wantLines(f.read("out"), jobOf, jobs...)
	}
	summary, warning := f.batch(0, countAll+"-o out --json --ties deep")
	f.wantIn(summary, `"resumed":0`)
	f.wantIn(warning, "also holds 4 jobs")
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\n1\n")
	ours, _ := f.batch(0, countAll)
	refuses := func(text, args, want string) {
		f.write("out", text)
		_, message := f.batch(2, countAll+"-o out "+args)
		if f.wantIn(message, want); f.read("out") != text {
			t.Errorf("%q became %q", text, f.read("out"))
		}
	}
	refuses("my notes", "", "out:1: this is not a line of batch output")
	refuses(ours+`{"status":"solved"}`+"\n", "", "out:2: this is not a line of batch output")
	refuses(strings.Replace(ours, "batch/1", "batch/2", 1), "", `its format is "pacrepl-batch/2"`)
	f.write("more.lua", "x = 1")
	refuses(ours, "--with more.lua", "different contents")
	f.write("count.lua", countScript+"x = 1")
	refuses(ours+ours[:30], "", "different contents")
}

func TestEditingTheScriptStopsTheBatch(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\tact\n1\tlocal f = io.open('count.lua', 'a') f:write('x = 1') f:close()\n2\n")
	out, message := f.batch(2, countAll+"-j 1")
	f.wantIn(message, "changed while the batch ran")
	f.wantLines(out, outcomeOf, "1 solved")
}

const shardedTable = "n\n1\n2\n2\n2\n3\n"

func TestShardsPartitionTheJobs(t *testing.T) {
	t.Parallel()
	f := newFolder(t, shardedTable)
	whole, _ := f.batch(0, countAll)
	var joined string
	for i, want := range [][]string{{"1 solved", "2 solved"}, {"2 solved", "3 solved"}, {"2 solved"}} {
		part, _ := f.batch(0, fmt.Sprintf("%s--shard %d/3", countAll, i+1))
		f.wantLines(part, outcomeOf, want...)
		joined += part
	}
	f.wantLines(joined, jobOf, f.describeLines(whole, jobOf)...)
	f.batch(0, countAll+"--shard 9/9")
}

func TestShardsUnderGNUParallel(t *testing.T) {
	t.Parallel()
	if version, _ := exec.Command("parallel", "--version").Output(); !strings.Contains(string(version), "GNU parallel") {
		t.Skip("GNU parallel is not installed")
	}
	f := newFolder(t, shardedTable)
	args := append([]string{"-q", f.executable()}, strings.Fields("batch "+countAll+"-j 1 --shard {}/3 -o part{} ::: 1 2 3")...)
	parallel := f.program("parallel", args...)
	parallel.Env = append(parallel.Env, "PARALLEL_HOME="+f.path)
	if out, err := parallel.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	f.write("all", f.read("part1")+f.read("part2")+f.read("part3"))
	summary, _ := f.batch(0, countAll+"-o all")
	f.wantIn(summary, "Solved 5 of 5 jobs; resumed 5")
}
