package acceptance_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/layouts"
)

var courseField = regexp.MustCompile(`(?ms)^(\w+): (?:"""\s*?\n(.*?)^"""|"([^"\n]*)")`)

// courseCase is a .test file's fields with its .solution file's.
type courseCase map[string]string

func (c courseCase) number(name string) float64 {
	n, _ := strconv.ParseFloat(c[name], 64)
	return n
}

func (c courseCase) open(t *testing.T, script string, pairs ...string) *lab.Lab {
	t.Helper()
	return open(t, lab.Source{Script: script, Layout: write(t, "case.lay", c["layout"]), Params: params(pairs...)})
}

func (c courseCase) wantWords(t *testing.T, name string, got []string) {
	t.Helper()
	if want := strings.Fields(c[name]); !slices.Equal(got, want) {
		t.Errorf("%s: %v, want %v", name, got, want)
	}
}

func actionsOf(run *result.Run) (actions []string) {
	for _, action := range run.Actions {
		actions = append(actions, text.ActionText(action))
	}
	return actions
}

func TestAutograder(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(data(t, "cs188/test_cases/*/*.test"))
	if len(files) != 62 {
		t.Fatalf("found %d cases", len(files))
	}
	for _, file := range files {
		t.Run(filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			c := courseCase{}
			for _, match := range courseField.FindAllStringSubmatch(read(t, file)+"\n"+read(t, strings.TrimSuffix(file, ".test")+".solution"), -1) {
				c[match[1]] = match[2] + match[3]
			}
			map[string]func(*testing.T){
				"GraphSearchTest": c.graph, "PacmanSearchTest": c.pacman, "ClosestDotTest": c.closestDot,
				"CornerProblemTest": c.cornersProblem, "CornerHeuristicSanity": c.cornersHeuristic, "CornerHeuristicPacman": c.cornersHeuristic,
				"HeuristicTest": c.foodHeuristic, "HeuristicGrade": c.foodGrade,
			}[c["class"]](t)
		})
	}
}

func (c courseCase) graph(t *testing.T) {
	script := `local edges, goals, h, start = {}, {}, {}
function getStartState() return start end
function isGoalState(s) return goals[s] end
function getSuccessors(s) return edges[s] or {} end
function heuristic(s) return h[s] or 0 end
`
	for line := range strings.Lines(c["graph"] + c["heuristic"]) {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[0] == "start_state:":
			script += fmt.Sprintf("start = %q\n", words[1])
		case words[0] == "goal_states:":
			for _, goal := range words[1:] {
				script += fmt.Sprintf("goals[%q] = true\n", goal)
			}
		case len(words) == 2:
			script += fmt.Sprintf("h[%q] = %s\n", words[0], words[1])
		default:
			script += fmt.Sprintf("edges[%q] = edges[%[1]q] or {}; table.insert(edges[%[1]q], {%[3]q, %[2]q, %[4]s})\n", words[0], words[1], words[2], append(words, "1")[3])
		}
	}
	for _, with := range searchers {
		var expanded []string
		run := solved(t, open(t, lab.Source{Script: write(t, "graph.lua", script), With: with}), lab.Request{
			Algorithm: c["algorithm"],
			Trace:     func(e result.Expansion) { expanded = append(expanded, text.ActionText(e.State)) },
		})
		c.wantSearch(t, run, with)
		c.wantWords(t, "expanded_states", expanded)
	}
}

// searchers are the files that give the course's algorithms: none for those built in, and the textbook's in Lua.
var searchers = [][]string{nil, {"../../../../luabind/testdata/textbook.lua"}}

func (c courseCase) wantSearch(t *testing.T, run *result.Run, with []string) {
	t.Helper()
	if run.IsWritten != (with != nil) {
		t.Errorf("with %v, it ran %s", with, run.Algorithm)
	}
	c.wantWords(t, "solution", actionsOf(run))
}

func (c courseCase) pacman(t *testing.T) {
	source := lab.Source{Script: "food", Layout: write(t, "case.lay", c["layout"])}
	if c["searchProblemClass"] != "FoodSearchProblem" {
		costs := map[string]string{"": "unit", "lambda pos: .5 ** pos[0]": "east", "lambda pos: 2 ** pos[0]": "west"}
		source.Script, source.Params = "position", params("cost="+costs[c["costFn"]])
	}
	for _, source.With = range searchers {
		run := solved(t, open(t, source), lab.Request{Algorithm: c["algorithm"], Heuristic: c["heuristic"]})
		c.wantSearch(t, run, source.With)
		c.wantWords(t, "expanded_nodes", []string{fmt.Sprint(run.Expanded)})
	}
}

// closestDot asks only for the way to the first dot.
func (c courseCase) closestDot(t *testing.T) {
	run := solved(t, c.open(t, "closest_dot"), lab.Request{})
	firstDot := slices.IndexFunc(run.Walk, func(at layouts.Point) bool { return slices.Contains(run.Layout.Food, at) })
	c.wantWords(t, "solution_length", []string{fmt.Sprint(firstDot)})
}

func (c courseCase) cornersProblem(t *testing.T) {
	wantCost(t, solved(t, c.open(t, "corners"), lab.Request{Algorithm: "bfs"}), c.number("solution_length"))
}

func (c courseCase) cornersHeuristic(t *testing.T) {
	l := c.open(t, "corners")
	wantProved(t, l, "")
	wantCost(t, solved(t, l, lab.Request{Limits: lab.Limits{MaxNodes: 200}}), c.number("cost"))
}

func (c courseCase) foodHeuristic(t *testing.T) {
	l := c.open(t, "food")
	wantCost(t, solved(t, l, lab.Request{}), c.number("solution_cost"))
	check := l.Check(t.Context(), lab.CheckRequest{Heuristic: "", Limits: lab.Limits{MaxNodes: 20_000}})
	if check.Status != result.Proved && check.Status != result.Inconclusive {
		t.Error(text.CheckHeadline(check))
	}
}

func (c courseCase) foodGrade(t *testing.T) {
	l := c.open(t, "food")
	wantProved(t, l, "")
	wantCost(t, solved(t, l, lab.Request{Limits: lab.Limits{MaxNodes: 260}}), 60)
}
