package text

import (
	"fmt"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

// Expansion prints an expansion and its successors.
func (p *Printer) Expansion(e result.Expansion) { p.Step(e, nil) }

// Step is Expansion with the g, h and f that each successor has by this route.
func (p *Printer) Step(e result.Expansion, estimates []result.Number) {
	heading := p.paint(bold, fmt.Sprintf("expand %d:", e.Number))
	p.write(fmt.Sprintf("%s %s  %s", heading, nodeText(e.Node), scores(e.G, e.H)))
	rows := successorRows(e.Successors)
	for i, h := range estimates {
		g := e.G + result.Number(e.Successors[i].Cost)
		said := scores(g, h)
		if !e.HasH() {
			said = scores(g, e.H)
		} else if math.IsNaN(float64(h)) {
			said = fmt.Sprintf("g=%s, and the heuristic fails", g)
		}
		rows[i] = append(rows[i], said)
	}
	p.successorTable(rows)
}

func scores(g, h result.Number) string {
	if math.IsNaN(float64(h)) {
		return "g=" + g.Short()
	}
	return fmt.Sprintf("g=%s h=%s f=%s", g.Short(), h.Short(), (g + h).Short())
}

// Successors prints a line for each.
func (p *Printer) Successors(steps []luabind.Successor) { p.successorTable(successorRows(steps)) }

func successorRows(steps []luabind.Successor) (rows [][]string) {
	for _, step := range steps {
		cost := result.Number(step.Cost).String()
		rows = append(rows, []string{"  " + StateText(step.State), ActionText(step.Action), cost})
	}
	return rows
}

func (p *Printer) successorTable(rows [][]string) {
	p.Table(nil, rows)
	if len(rows) == 0 {
		p.Say("  no successors")
	}
}

// Frontier prints the first waiting states.
func (p *Printer) Frontier(frontier result.Frontier) {
	var rows [][]string
	for _, n := range frontier.Nodes {
		rows = append(rows, []string{n.G.Short(), n.H.Short(), (n.G + n.H).Short(), nodeText(n)})
	}
	p.Table([]string{"g", "h", "f", "state"}, rows)
	p.Say("%s on the frontier, %s.", words.Plural(frontier.Total, "state"), frontierOrder(frontier))
}

func frontierOrder(frontier result.Frontier) string {
	best := "lowest"
	if frontier.IsReward() {
		best = "highest"
	}
	switch {
	case frontier.IsUnordered:
		return "in the order reached: only your search knows which is next"
	case frontier.HasBackward:
		return "forward and then backward: the two take turns"
	case frontier.Algorithm.TakesWeight() && frontier.IsReward():
		return fmt.Sprintf("the next one first: %s ranks by g and a weighted h, not f", frontier.Algorithm)
	case frontier.Algorithm.TakesWeight():
		return fmt.Sprintf("the next one first: %s takes the lowest g + weight * h, not f", frontier.Algorithm)
	case frontier.IsByH:
		return fmt.Sprintf("the next one first: %s takes the %s h, not f", frontier.Algorithm, best)
	}
	return "the next one first"
}

// Route prints each state of a route, with the action that led to it.
func (p *Printer) Route(route []result.Entry) {
	var rows [][]string
	for _, e := range route {
		rows = append(rows, []string{Caption(e), e.G.Short(), e.H.Short(), (e.G + e.H).Short(), StateText(e.State)})
	}
	p.Table([]string{"action", "g", "h", "f", "state"}, rows)
}

// Stepped draws a search in progress: what it explored, its frontier, and the route to its latest state.
func (p *Printer) Stepped(layout *layouts.Layout, r *result.Recording, route []result.Entry) {
	if layout == nil || r.Visits == nil {
		return
	}
	var walk []layouts.Point
	for _, e := range route {
		if e.HasPosition {
			walk = append(walk, e.At)
		}
	}
	food := result.MarksAt(result.SpansAlong(nil, layout, nil), 0)
	pic := newPicture(layout).withMarks(food).withSearch(r, ByOrder, r.Expanded, true).withWalk(walk, pathLayer)
	if len(walk) > 0 {
		pic.withPacman(walk[len(walk)-1])
	}
	p.draw(pic)
	p.legend(p.key(mark{pacmanLayer, 'P'}, "just expanded"), p.key(mark{frontierLayer, frontierGlyph}, "frontier"), p.shadingKey(ByOrder))
}

// nodeText is the state, with its direction if that is not the usual one.
func nodeText(n result.Node) string {
	if n.Backward {
		return StateText(n.State) + " (backward)"
	}
	return StateText(n.State)
}

// Caption says how the entry was reached.
func Caption(e result.Entry) string {
	switch {
	case e.Backward && e.Parent < 0:
		return "goal"
	case e.Backward:
		return "backward"
	case e.Parent < 0:
		return "start"
	}
	return ActionText(e.Action)
}
