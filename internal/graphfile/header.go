package graphfile

import (
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/table"
)

var (
	fromNames  = []string{"from", "source", "src", "origin"}
	toNames    = []string{"to", "target", "dst", "dest", "destination"}
	costNames  = []string{"cost", "weight", "distance", "length"}
	asideNames = []string{"", "id", "label", "name", "type", "note"}
)

// columns is what a table's header says. Its zero value is no header.
type columns struct {
	line int
	// couldBeEdge is true of a header that is one only so long as it names no node.
	couldBeEdge bool
	// isNamed is true if the fields below hold, and otherwise the order is from, to, cost.
	isNamed        bool
	from, to, cost int // The cost is -1 if there is none.
	count          int
}

func (p *parser) headerOf(first table.Row) (columns, error) {
	cells := withoutComment(first)
	var from, to, costs, others []int
	for i, cell := range cells {
		name := strings.ToLower(strings.TrimSpace(cell))
		switch {
		case isNumber(name):
			return columns{}, nil
		case slices.Contains(fromNames, name):
			from = append(from, i)
		case slices.Contains(toNames, name):
			to = append(to, i)
		case slices.Contains(costNames, name):
			costs = append(costs, i)
		case !slices.Contains(asideNames, name):
			others = append(others, i)
		}
	}
	if len(from) != 1 || len(to) != 1 {
		return p.headerByPosition(cells, costs)
	}
	if len(costs) == 0 {
		costs = others
	}
	if len(costs) > 1 {
		return columns{}, p.faultf("the cost may be %q or %q; name one column cost, and no other %s",
			cells[costs[0]], cells[costs[1]], strings.Join(costNames[1:], ", "))
	}
	header := columns{line: first.Line, isNamed: true, from: from[0], to: to[0], cost: -1, count: len(cells)}
	if len(costs) == 1 {
		header.cost = costs[0]
	}
	header.couldBeEdge = len(costs) == 0 && len(slices.DeleteFunc(slices.Clone(cells), isEmpty)) == 2
	return header, nil
}

// headerByPosition takes three cells as a header if the third does not even begin as a number.
func (p *parser) headerByPosition(cells []string, costs []int) (columns, error) {
	filled := slices.DeleteFunc(slices.Clone(cells), isEmpty)
	if len(filled) != 3 || isNumber(filled[2][:1]) {
		return columns{}, nil
	}
	if len(costs) > 0 && cells[costs[0]] != filled[2] {
		return columns{}, p.faultf("the cost is not the third column, so name the other two from and to")
	}
	return columns{line: p.line, couldBeEdge: true}, nil
}

func (p *parser) readNamedRow(cells []string, header columns) error {
	spare := cells[min(header.count, len(cells)):]
	if strings.Join(spare, "") != "" {
		return p.faultf("this row has more cells than the %d that line %d names", header.count, header.line)
	}
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	if header.cost >= 0 && cell(header.cost) == "" {
		return p.faultf("this row has no cost, though line %d names a column for it", header.line)
	}
	return p.addEdge(cell(header.from), cell(header.to), cell(header.cost))
}
