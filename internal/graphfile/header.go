package graphfile

import (
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/table"
)

// noCost is the choice of cost column that makes every cost 1.
const noCost = "none"

var (
	fromNames = strings.Fields("from source src origin u")
	toNames   = strings.Fields("to target dst dest destination v")
	costNames = strings.Fields("cost weight distance length")
	// asideNames are columns that can be neither a cost nor a direction.
	asideNames = append(strings.Fields("id label name note notes comment remarks description kind timeset"), "")
	// exportedNames are what osmnx and pgRouting write beside a cost.
	exportedNames = strings.Fields(`key osmid highway lanes maxspeed reversed geometry ref bridge tunnel junction
		access width service area est_width landuse gid osm_id tag_id source_osm target_osm length_m cost_s
		reverse_cost_s rule x1 y1 x2 y2 maxspeed_forward maxspeed_backward priority the_geom geom`)
)

// columns says where each part of an edge is in a row. A part that is absent is at -1.
type columns struct {
	line           int
	names          []string
	from, to, cost int
	// forward and backward are pgRouting's cost and reverse_cost, in which a negative number is no edge.
	forward, backward int
	// costBack is the cost of the way back.
	costBack   int
	directions []int
}

func (c columns) nameOfCost() string {
	if c.cost < 0 {
		return "missing"
	}
	return c.names[c.cost]
}

var nameSpelling = strings.NewReplacer(" ", "_", "-", "_")

// plainName is a column's name without what people vary.
func plainName(name string) string {
	return nameSpelling.Replace(strings.ToLower(strings.Trim(name, "# \t")))
}

// find gives the columns with the chosen name or, if none is chosen, with any of the usual names.
func find(names []string, chosen string, usual ...string) (found []int) {
	if chosen != "" {
		usual = []string{plainName(chosen)}
	}
	for i, name := range names {
		if slices.Contains(usual, plainName(name)) {
			found = append(found, i)
		}
	}
	return found
}

func (p *parser) isHeader(row table.Row, _ bool) bool {
	hasEnds := find(row.Cells, p.From, fromNames...) != nil && find(row.Cells, p.To, toNames...) != nil
	return hasEnds && (p.From+p.To+p.Cost != "" || !slices.ContainsFunc(row.Cells, isNumber))
}

func (p *parser) columnsFault(names []string, cause, remedy string) error {
	listed := strings.Join(table.Row{Cells: names}.Filled(), ", ")
	return p.faultf("%s; the columns are %.600s. %s", cause, listed, remedy)
}

const (
	chooseEnds = "Name the ends with --set from=COLUMN --set to=COLUMN, or those options of pac.graph"
	chooseCost = "Choose with --set cost=COLUMN, or --set cost=none for a cost of 1, or that option of pac.graph"
)

// columnsOf reads a header. Until the user chooses the cost, any column that is not known may be it.
func (p *parser) columnsOf(names []string) (columns, error) {
	from := find(names, p.From, fromNames...)
	to := find(names, p.To, toNames...)
	if len(from) != 1 || len(to) != 1 || from[0] == to[0] {
		return columns{}, p.columnsFault(names, "an edge needs just one column for each end", chooseEnds)
	}
	c := columns{line: p.line, names: names, from: from[0], to: to[0], cost: -1, forward: -1, backward: -1}
	isEnd := func(i int) bool { return i == c.from || i == c.to }
	costs := slices.DeleteFunc(find(names, p.Cost, costNames...), isEnd)
	backward := find(names, "reverse_cost")
	if backward != nil {
		forward := find(names, "cost")
		if len(forward) != 1 || len(backward) != 1 {
			return c, p.columnsFault(names, "reverse_cost goes with one column named cost", "Rename the columns")
		}
		c.forward, c.backward = forward[0], backward[0]
		if p.Cost == "" {
			costs = forward
		}
	}
	switch {
	case len(costs) > 1:
		return c, p.columnsFault(names, "the cost may be "+names[costs[0]]+" or "+names[costs[1]], chooseCost)
	case len(costs) == 1:
		c.cost = costs[0]
	case p.Cost != "" && p.Cost != noCost:
		return c, p.columnsFault(names, "there is no column "+p.Cost+" for the cost", chooseCost)
	}
	c.costBack = c.cost
	for i, name := range names {
		name = plainName(name)
		switch {
		case isEnd(i) || i == c.cost:
		case c.cost >= 0 && name == "reverse_"+plainName(names[c.cost]):
			c.costBack = i
		case directionWords[name] != nil:
			c.directions = append(c.directions, i)
		case p.Cost != "" || slices.Contains(asideNames, name):
		case c.cost >= 0 && (slices.Contains(exportedNames, name) || slices.Contains(costNames, name)):
		default:
			return c, p.columnsFault(names, "the column "+names[i]+" is not known, and may be the cost", chooseCost)
		}
	}
	if c.backward < 0 && c.costBack != c.cost {
		c.forward, c.backward = c.cost, c.costBack
	}
	return c, nil
}

// columnsByPosition takes the first row of a table with no header as FROM, TO and perhaps COST.
func (p *parser) columnsByPosition(first table.Row) (columns, error) {
	filled := first.Filled()
	var decimals table.Decimals
	isEdge := len(filled) == 2 || len(filled) == 3 && isNumber(decimals.WithPoint(0, withoutComment(filled[2])))
	if !isEdge || p.From != "" || p.To != "" || p.Cost != "" && p.Cost != noCost {
		const cause = "this row is neither an edge, FROM TO COST, nor a header that names both ends"
		return columns{}, p.columnsFault(first.Cells, cause, chooseEnds)
	}
	at := slices.Index(first.Cells, filled[0])
	names := append(make([]string, at), []string{"from", "to", "cost"}[:len(filled)]...)
	return p.columnsOf(names)
}
