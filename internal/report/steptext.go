package report

import (
	"fmt"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

// Expansion is one line of a trace, with its successors.
type Expansion struct {
	Number int64
	Node
	Successors []luabind.Successor
}

// Expansion prints an expansion and its successors.
func (p *Printer) Expansion(e Expansion) {
	p.write(fmt.Sprintf("%s %s  g=%s h=%s f=%s", p.paint(bold, fmt.Sprintf("expand %d:", e.Number)), e.text(), e.G, e.H, e.G+e.H))
	p.Successors(e.Successors)
}

// Successors prints a line for each.
func (p *Printer) Successors(steps []luabind.Successor) {
	var rows [][]string
	for _, step := range steps {
		rows = append(rows, []string{"  " + StateText(step.State), ActionText(step.Action), Number(step.Cost).String()})
	}
	if p.Table(nil, rows); len(steps) == 0 {
		p.Say("  no successors")
	}
}

// Frontier prints the first nodes of a frontier that has so many, and is in an order.
func (p *Printer) Frontier(nodes []Node, total int, order string) {
	var rows [][]string
	for _, n := range nodes {
		rows = append(rows, []string{n.G.Short(), n.H.Short(), (n.G + n.H).Short(), n.text()})
	}
	p.Table([]string{"g", "h", "f", "state"}, rows)
	p.Say("%s on the frontier, %s.", Plural(total, "state"), order)
}

// Route prints each state of a route, with the action that led to it.
func (p *Printer) Route(route []Entry) {
	var rows [][]string
	for _, e := range route {
		rows = append(rows, []string{e.Caption(), e.G.Short(), e.H.Short(), (e.G + e.H).Short(), StateText(e.State)})
	}
	p.Table([]string{"action", "g", "h", "f", "state"}, rows)
}

// Stepped draws a search in progress: what it explored, its frontier, and the route to its latest state.
func (p *Printer) Stepped(layout *layouts.Layout, r *Recording, route []Entry) {
	if layout == nil || r.Visits == nil {
		return
	}
	var walk []layouts.Point
	for _, e := range route {
		if e.HasPosition {
			walk = append(walk, e.At)
		}
	}
	pic := newPicture(layout).withFood().withSearch(r, ByOrder, r.Expanded, true).withWalk(walk, pathLayer)
	if len(walk) > 0 {
		pic.withPacman(walk[len(walk)-1])
	}
	p.draw(pic)
	p.legend(p.key(mark{pacmanLayer, 'P'}, "just expanded"), p.key(mark{frontierLayer, frontierGlyph}, "frontier"), p.shadingKey(ByOrder))
}
