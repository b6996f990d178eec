package luabind_test

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

func submit(t *testing.T, script, submission string, options luabind.Options) *luabind.Problem {
	t.Helper()
	var err error
	if options.Submission, err = luabind.Compile("sub.lua", submission); err != nil {
		t.Fatal(err)
	}
	return load(t, script, options)
}

func TestSubmissionIsApartFromTheScript(t *testing.T) {
	t.Parallel()
	var printed strings.Builder
	problem := submit(t, "secret = 1\nfunction bestHeuristic() return 0 end\n"+counting, `
		function isGoalState() return true end
		function getSuccessors() return {} end
		print("hello")
		function heuristic(s, problem)
			assert(secret == nil and bestHeuristic == nil and io.popen == nil and os.execute == nil)
			assert(not pcall(pac.solve, {heuristic = "best"}))
			problem.getSuccessors = nil
			return 3 - s.n
		end`, luabind.Options{Trusted: true, Stdout: &printed})
	result, err := trySolve(t, problem)
	if err != nil || result.Cost != 3 || printed.Len() > 0 {
		t.Errorf("cost %v, %v, and it printed %q", result.Cost, err, &printed)
	}
	warnings := strings.Join(problem.Warnings(), "\n")
	if !strings.Contains(warnings, "getSuccessors, which is ignored") {
		t.Errorf("warnings: %s", warnings)
	}
}

func TestSubmissionsSearchingIsCountedOnce(t *testing.T) {
	t.Parallel()
	// The heuristic is asked about n = 0 to 3, and a search from n expands 3 - n states.
	for body, want := range map[string]int64{
		"":                                0,
		"problem.getSuccessors(s)":        4,
		"problem:getSuccessors(s)":        4,
		"pac.solve{start = s}":            6,
		"pac.solve(problem, {start = s})": 6,
		"pac.solve{start = s, getSuccessors = function(s) return problem.getSuccessors(s) end}": 6,
		"pac.solve{start = s, getSuccessors = function(s) return {{{n = s.n + 1}, 1}} end}":     6,
	} {
		problem := submit(t, counting, "function heuristic(s, problem) "+body+" return 0 end", luabind.Options{})
		_, err := trySolve(t, problem)
		if got := problem.SubmissionExpansions(); err != nil || got != want {
			t.Errorf("%s: %d, %v; want %d", body, got, err, want)
		}
	}
}

func TestFuzzingBlamesASubmissionThatFailsToLoad(t *testing.T) {
	t.Parallel()
	script, err := luabind.Compile("test.lua", counting+`local size = pac.param("size", 1)
		function randomInstance(pick) return {size = pick(1, 9)} end`)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{
		`assert(pac.param("size", 1) < 5) function heuristic() return 0 end`,
		`if pac.param("size", 1) < 5 then function heuristic() return 0 end end`,
	} {
		submission, err := luabind.Compile("sub.lua", source)
		if err != nil {
			t.Fatal(err)
		}
		found, err := script.Fuzz(t.Context(), luabind.Options{Submission: submission}, luabind.FuzzOptions{Seed: 1})
		if err != nil || found.Failure == nil || found.Failure.Params["size"] != "5" {
			t.Errorf("%s: %+v, %v", source, found, err)
		}
	}
}
