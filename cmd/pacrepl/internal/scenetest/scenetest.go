// Package scenetest makes the subjects on which the page and the picture are tested.
package scenetest

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/cli"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

// Markup is in every state, action and board of MarkupScript, and is followed by control codes.
const Markup = `</script></text>]]><img src=x onerror=alert(1)><!--&amp;`

// MarkupScript writes a problem with awkward text, whose heuristic wrongly calls a state a dead end.
func MarkupScript(t *testing.T) (path string) {
	t.Helper()
	return Write(t, "a&amp;'b.lua", `
local text = "`+Markup+`\27[31m\0\255\239\191\191"
function getStartState() return { 0, text } end
function isGoalState(state) return state[1] == 2 end
function getSuccessors(state) return { { { state[1] + 1, text }, text }, { { 2, text }, text, 5 } } end
function heuristic(state) return state[1] == 1 and math.huge or 0 end
function formatState(state) return state[1] .. "\n" .. text end
`)
}

// Pacrepl runs a command line that must not end in an error, and returns its standard output.
func Pacrepl(t *testing.T, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if cli.Main(t.Context(), args, &stdout, &stderr, nil) == result.Failed.ExitCode() {
		t.Fatalf("pacrepl %v: %s%s", args, &stdout, &stderr)
	}
	return stdout.Bytes()
}

// SkipUnlessThorough leaves a slow test to the runs that set PACREPL_THOROUGH=1, as .ci/run does.
func SkipUnlessThorough(t *testing.T) {
	t.Helper()
	if os.Getenv("PACREPL_THOROUGH") != "1" {
		t.Skip("slow: set PACREPL_THOROUGH=1 to run it")
	}
}

// Oversized is runs that cannot be shown whole, and phrases that must say so.
type Oversized struct {
	Name    string
	Runs    []*result.Run
	Notices []string
}

// OversizedSubjects are made up, as real searches of their size would be slow.
func OversizedSubjects(t *testing.T) []Oversized {
	t.Helper()
	tree := LongRun(t, "state")
	return []Oversized{
		{"a million expansions", []*result.Run{tree}, []string{"as they stood after 30,000 expansions", "of the plan"}},
		{"many runs of huge states", slices.Repeat([]*result.Run{LongRun(t, strings.Repeat("<\x1b\"\n", 500))}, 30),
			[]string{"first 24 of the 30 runs"}},
		{"a huge maze", []*result.Run{mazeRun(t, tree, 2000)}, []string{"from 2000 x 2000", "of the 1,000,000 steps"}},
		{"the finest maze that is not scaled", []*result.Run{mazeRun(t, tree, 268)}, []string{"of the 1,000,000 steps"}},
		{"a huge map", []*result.Run{mapRun(t, tree)}, []string{"only 6,000 places and 20,000 edges"}},
		{"many mazes", slices.Repeat([]*result.Run{mazeRun(t, tree, 162)}, 24), []string{"scaled 1:3"}},
	}
}

const million = 1_000_000

// LongRun has a million expansions and steps, and the given text wherever text can go.
func LongRun(t *testing.T, text string) *result.Run {
	value, err := luabind.ValueOf(text)
	must(t, err)
	recording := &result.Recording{Expanded: million, Detailed: 30_000}
	for i := range 60_000 {
		recording.Entries = append(recording.Entries, result.Entry{
			Node: result.Node{State: value, G: result.Number(i) / 7, H: math.Pi}, Parent: (i+1)/2 - 1, Action: value,
			Queued: int64(i+1) / 2, Left: int64(i + 1), Fate: result.Expanded, Board: text,
		})
	}
	for time := int64(500); time <= million; time += 500 {
		recording.Curve = append(recording.Curve, result.CurvePoint{Time: time, F: float64(time) / 7})
	}
	steps := slices.Repeat([]luabind.Value{value}, million+1)
	return &result.Run{
		Outcome: result.Outcome{Status: result.Solved}, Script: text, Algorithm: "astar", Heuristic: text, Expanded: million,
		Cost: new(result.Number(million)), Actions: steps[1:], States: steps, Boards: slices.Repeat([]string{text}, 200),
		Warnings: slices.Repeat([]string{text}, 100), Recording: recording,
	}
}

// mazeRun moves a run to a maze that compresses badly: a chessboard of walls and food.
func mazeRun(t *testing.T, base *result.Run, side int) *result.Run {
	wall, pairs := strings.Repeat("%", side)+"\n", side/2-1
	rows := "%" + strings.Repeat(".%", pairs) + "%\n%" + strings.Repeat("%.", pairs) + "%\n"
	text := strings.Replace(wall+strings.Repeat(rows, pairs)+wall, ".", "P", 1)
	layout, err := layouts.Parse("chessboard.lay", strings.NewReader(text))
	must(t, err)
	run, recording := *base, *base.Recording
	run.Layout, run.Recording, run.Boards = layout, &recording, nil
	for cell := range side * side {
		visits := 1 + int64(cell)*7919%million
		if layout.IsWall(layouts.Point{X: cell % side, Y: cell / side}) {
			visits = 0
		}
		recording.FirstVisit, recording.Visits = append(recording.FirstVisit, visits), append(recording.Visits, visits)
	}
	for step := range million + 1 {
		run.Walk = append(run.Walk, layouts.Point{X: step % side, Y: step / side % side})
	}
	return &run
}

// mapRun moves a run to a crowded map of one-way roads, with a new mark at every step.
func mapRun(t *testing.T, base *result.Run) *result.Run {
	const vertices, arcs = 20_000, 200_000
	run := *base
	run.Graph = &result.Graph{Index: map[luabind.Value]int{base.States[0]: 0}, IsPlaced: true}
	for i := range vertices {
		state, err := luabind.ValueOf(i)
		must(t, err)
		at := luabind.Mark{X: math.Sin(float64(i)), Y: math.Cos(float64(3 * i)), Kind: "key"}
		run.Graph.Vertices = append(run.Graph.Vertices, result.Vertex{State: state, X: at.X, Y: at.Y, IsGoal: true})
		run.Marks = append(run.Marks, result.Span{Mark: at, From: i / 10, Until: i/10 + 1})
	}
	run.MarkedStates = vertices / 10
	for i := range arcs {
		run.Graph.Arcs = append(run.Graph.Arcs, result.Arc{From: i / 10, To: (i/10 + i%10 + 1) % vertices, Cost: 1})
	}
	return &run
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write saves a file in a new folder.
func Write(t *testing.T, name, contents string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(contents), 0o600))
	return path
}

// Towns is a command's script and flags for the manual's road map, as seen from a package of cmd/pacrepl/internal/render.
func Towns(command string, more ...string) []string {
	const file = "file=../../../../../docs/towns.txt"
	return append([]string{command, "graph", "--set", file, "--set", "undirected=true"}, more...)
}
