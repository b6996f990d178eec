package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/graphfile"
	"github.com/pacrepl/pacrepl/internal/words"
)

// likenessHeadline is for a check against a model that passed or was violated.
func likenessHeadline(c *result.Check) string {
	work, instance := c.Algorithm, "random graph"
	if work == "" {
		work, instance = c.Script, "random instance"
	}
	if c.Status == result.Violated {
		return fmt.Sprintf("Violated: %s is not like %s (%s).", work, c.Model, c.Violations[0].Kind)
	}
	return fmt.Sprintf("Passed: %s was like %s on %s.", work, c.Model, words.Plural(c.Instances, instance))
}

// explainMistake is Explain for a check against a model.
func explainMistake(v result.Violation) (title string, lines []string) {
	title = "What goes wrong:"
	if len(v.Expanded) > 0 {
		title = "What goes wrong, after expanding " + strings.Join(v.Expanded, ", ") + ":"
	}
	return title, strings.Split(v.Message, "\n")
}

// graphDrawing has each node of a graph file's text, with an arrow for each of its edges.
func graphDrawing(text string) string {
	graph, err := graphfile.Parse("graph", text, graphfile.Options{})
	if err != nil {
		return text
	}
	hasEstimates := slices.ContainsFunc(graph.Nodes, func(node string) bool { return graph.Estimate(node) > 0 })
	label := func(node string) string {
		if hasEstimates {
			return fmt.Sprintf("%s (h=%v)", node, result.Number(graph.Estimate(node)))
		}
		return node
	}
	var drawing strings.Builder
	for _, from := range graph.Nodes {
		var arrows []string
		for to, cost := range graph.Successors(from) {
			arrows = append(arrows, fmt.Sprintf("─ %v ─→ %s", result.Number(cost), label(to)))
		}
		for i, arrow := range arrows {
			fmt.Fprintf(&drawing, "%s %s%s\n", onFirstLine(label(from), i), branch(i, len(arrows)), arrow)
		}
	}
	fmt.Fprintf(&drawing, "The start is %s, and the goal is %s.\n", graph.Starts[0], graph.Goals[0])
	return drawing.String()
}

func onFirstLine(text string, line int) string {
	if line > 0 {
		return strings.Repeat(" ", len(text))
	}
	return text
}

// branch begins the ith of so many arrows from one node.
func branch(i, count int) string {
	switch {
	case count == 1:
		return "──"
	case i == 0:
		return "─┬"
	case i == count-1:
		return " └"
	}
	return " ├"
}
