// Package dot writes what searches explored as a graph for Graphviz.
package dot

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// mostStates is about as many as Graphviz can lay out while one waits. The runs share it.
const mostStates = 2000

// Opening is how every graph begins.
const Opening = `digraph search {
  graph [fontname="Helvetica", labelloc=t];
`

const (
	planStyle = `color="#1d4ed8", penwidth=3`
	preamble  = Opening + `  node [shape=box, style="rounded,filled", fillcolor=white, fontname="Courier"];
  edge [fontname="Helvetica", color="#7c839a"];
`
)

// Graphviz gives a meaning to backslashes and to HTML's entities. A line that ends in \l is set to the left.
var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\l`)

func quoted(label string) string { return `"` + escaper.Replace(label) + `"` }

// Write writes one graph, with a cluster for each run if there are several.
func Write(w io.Writer, subject result.Subject, _ text.Shading) error {
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(preamble)
	if subject.Error != "" && len(subject.Runs) == 0 {
		message := "Error: " + scene.Clip(subject.Error, scene.SentenceLength) + "\n"
		fmt.Fprintf(out, "  error [label=%s, color=\"#c1121f\"];\n", quoted(message))
	}
	for i, run := range subject.Runs {
		if len(subject.Runs) > 1 {
			fmt.Fprintf(out, "  subgraph cluster_%d {\n", i)
		}
		d := newDrawing(out, run, fmt.Sprintf("r%dn", i), mostStates/len(subject.Runs))
		d.title(text.RunHeadline(run))
		d.nodes()
		d.edges()
		if len(subject.Runs) > 1 {
			fmt.Fprintln(out, "  }")
		}
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

// drawing is one run. Its slices go by the vertices of the run's graph.
type drawing struct {
	out    *bufio.Writer
	run    *result.Run
	graph  *result.Graph
	prefix string
	digits result.Digits
	// latest is nil for a state that was never queued.
	latest []*result.Entry
	// isExpanded is for the search from the start, and isRetraced for the one from the goal.
	isExpanded, isRetraced []bool
	// step is each state's place in the plan.
	step  map[int]int
	isCut bool
}

func newDrawing(out *bufio.Writer, run *result.Run, prefix string, most int) *drawing {
	d := &drawing{out: out, run: run, graph: cmp.Or(run.Graph, &result.Graph{}), prefix: prefix, step: map[int]int{}}
	count := min(len(d.graph.Vertices), most)
	d.latest = make([]*result.Entry, count)
	d.isExpanded = make([]bool, count)
	d.isRetraced = make([]bool, count)
	d.digits = scene.DigitsOf(run)
	d.isCut = run.Recording.Detailed < run.Recording.Expanded
	for i := range run.Recording.Entries {
		entry := &run.Recording.Entries[i]
		v, ok := d.graph.Index[entry.State]
		if !ok || v >= count {
			d.isCut = true
			continue
		}
		if d.latest[v] == nil || d.latest[v].Backward || !entry.Backward {
			d.latest[v] = entry
		}
		d.isExpanded[v] = d.isExpanded[v] || (entry.Fate == result.Expanded && !entry.Backward)
		d.isRetraced[v] = d.isRetraced[v] || (entry.Fate == result.Expanded && entry.Backward)
	}
	for step, state := range run.States {
		v, ok := d.graph.Index[state]
		if ok && v < count {
			d.step[v] = step
		}
	}
	return d
}

func (d *drawing) isOnPlan(v int) bool {
	_, ok := d.step[v]
	return ok
}

func (d *drawing) isShown(v int) bool {
	return v < len(d.latest) && (d.latest[v] != nil || d.isOnPlan(v))
}

func (d *drawing) title(headline string) {
	title := scene.Clip(text.Label(d.run), scene.NameLength) + ". " + scene.Clip(headline, scene.StateLength)
	if d.isCut {
		title += "\nOnly " + words.Plural(len(d.latest), "state") + " are shown: the plan's, and the first queued.\n"
	}
	fmt.Fprintf(d.out, "  label=%s;\n", quoted(title))
}

// placer turns positions, which may be degrees or metres, into points that leave each node some room.
func (d *drawing) placer() func(result.Vertex) string {
	const roomForANode = 250
	var xs, ys []float64
	for _, vertex := range d.graph.Vertices[:len(d.latest)] {
		xs = append(xs, vertex.X)
		ys = append(ys, vertex.Y)
	}
	left, bottom := slices.Min(xs), slices.Min(ys)
	extent := cmp.Or(max(slices.Max(xs)-left, slices.Max(ys)-bottom), 1)
	side := roomForANode * math.Sqrt(float64(len(xs)))
	return func(vertex result.Vertex) string {
		return fmt.Sprintf(`pos="%.1f,%.1f"`, (vertex.X-left)/extent*side, (vertex.Y-bottom)/extent*side)
	}
}

func (d *drawing) nodes() {
	if len(d.latest) == 0 {
		return
	}
	position := d.placer()
	for v, entry := range d.latest {
		if !d.isShown(v) {
			continue
		}
		vertex := d.graph.Vertices[v]
		label := scene.Clip(scene.NameOf(vertex), scene.BoardLength) + "\n"
		if entry != nil && entry.HasH() {
			label += fmt.Sprintf("g=%s h=%s\n", d.digits.Format(entry.G), d.digits.Format(entry.H))
		} else if entry != nil {
			label += fmt.Sprintf("g=%s\n", d.digits.Format(entry.G))
		}
		attributes := []string{"label=" + quoted(label)}
		if d.isExpanded[v] || d.isRetraced[v] {
			attributes = append(attributes, `fillcolor="#fedd94"`)
		}
		if d.isOnPlan(v) {
			attributes = append(attributes, planStyle)
		}
		if vertex.IsGoal {
			attributes = append(attributes, "peripheries=2")
		}
		if d.graph.IsPlaced {
			attributes = append(attributes, position(vertex))
		}
		fmt.Fprintf(d.out, "  %s%d [%s];\n", d.prefix, v, strings.Join(attributes, ", "))
	}
}

func (d *drawing) edges() {
	for _, arc := range d.graph.Arcs {
		if !d.isShown(arc.From) || !d.isShown(arc.To) {
			continue
		}
		step := d.step[arc.From]
		isOnPlan := d.isOnPlan(arc.From) && d.step[arc.To] == step+1 && d.run.Actions[step] == arc.Action
		if !isOnPlan && !d.isExpanded[arc.From] && !d.isRetraced[arc.To] {
			continue
		}
		label := arc.Cost.Short()
		if arc.Action != d.graph.Vertices[arc.To].State {
			label = scene.Clip(text.ActionText(arc.Action), scene.NameLength) + ", " + label
		}
		attributes := "label=" + quoted(label)
		if isOnPlan {
			attributes += ", " + planStyle
		}
		fmt.Fprintf(d.out, "  %s%d -> %[1]s%[3]d [%s];\n", d.prefix, arc.From, arc.To, attributes)
	}
}
