package dot_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

// part is a node or an edge as Graphviz laid it out, with the text that it would draw.
type part struct {
	Tail, Head int
	Penwidth   string
	Drawn      []struct{ Text string } `json:"_ldraw_"`
}

func (p part) text() string {
	var lines []string
	for _, operation := range p.Drawn {
		if operation.Text != "" {
			lines = append(lines, operation.Text)
		}
	}
	return strings.Join(lines, "|")
}

func layOut(t *testing.T, args ...string) (nodes []string, edges []part) {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("dot is not on PATH")
	}
	path := filepath.Join(t.TempDir(), "graph.dot")
	scenetest.Pacrepl(t, append(args, "--dot", path)...)
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "dot", "-Tjson", path)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("dot: %v %s", err, &complaints)
	}
	var graph struct{ Objects, Edges []part }
	if err := json.Unmarshal(output, &graph); err != nil {
		t.Fatal(err)
	}
	for _, object := range graph.Objects {
		nodes = append(nodes, object.text())
	}
	return nodes, graph.Edges
}

func TestGraphvizDrawsTheSearch(t *testing.T) {
	t.Parallel()
	nodes, edges := layOut(t, "run", "graph")
	wanted := []string{"Harbour|g=0 h=7", "Market|g=2 h=5", "Mill|g=3 h=4", "Abbey|g=6 h=2", "Castle|g=8 h=0"}
	if !slices.Equal(nodes, wanted) {
		t.Errorf("the nodes are %q", nodes)
	}
	var plan []string
	for _, edge := range edges {
		if edge.Penwidth == "3" && edge.Head == edge.Tail+1 {
			plan = append(plan, edge.text())
		}
	}
	if len(edges) != 7 || !slices.Equal(plan, []string{"2", "1", "3", "2"}) {
		t.Errorf("there are %d edges, and the plan's cost %v", len(edges), plan)
	}
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	names := []string{`a"];x[label="b`, `\N\G\l\`, `<b>&amp;</b>`, `{é|→}`}
	lines := "start: " + names[0] + "\ngoal: " + names[3] + "\n"
	for i := range 3 {
		lines += names[i] + " " + names[i+1] + " 1\n"
	}
	nodes, _ := layOut(t, "run", "graph", "--set", "file="+scenetest.Write(t, "odd.txt", lines))
	if !slices.EqualFunc(nodes, names, func(node, name string) bool { return strings.HasPrefix(node, name+"|g=") }) {
		t.Errorf("the nodes are %q", nodes)
	}
}

func TestEverySubjectCanBeLaidOut(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{
		{"check", scenetest.MarkupScript(t)},
		{"run", "position", "-l", "tinyMaze"},
		{"run", "closest_dot", "-l", "crumbs"},
		{"compare", "jugs", "-a", "bfs,dfs"},
		scenetest.Towns("run", "-a", "bidirectional"),
	} {
		nodes, edges := layOut(t, args...)
		if len(nodes) == 0 || len(edges) == 0 {
			t.Errorf("%v has %d nodes and %d edges", args, len(nodes), len(edges))
		}
	}
}

func TestDegreesAreSpreadOverThePage(t *testing.T) {
	t.Parallel()
	const lines = "start: A\ngoal: B\nA B 1\nat: A -3.25 51.5\nat: B -2.25 52\n"
	path := filepath.Join(t.TempDir(), "graph.dot")
	scenetest.Pacrepl(t, "run", "graph", "--set", "file="+scenetest.Write(t, "degrees.txt", lines), "--dot", path)
	graph, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, position := range []string{`pos="0.0,0.0"`, `pos="353.6,176.8"`} {
		if !strings.Contains(string(graph), position) {
			t.Errorf("there is no %s in %s", position, graph)
		}
	}
}
