package graphfile

import (
	"cmp"
	"strings"
)

// ways is the directions in which a row's edge runs. Its zero value says nothing.
type ways int

const (
	forward ways = 1 << iota
	backward
	both = forward | backward
)

// meanings gives the words of a column in which "yes" means one thing and "no" another. Both may be 0.
func meanings(yes, no ways) map[string]ways {
	words := map[string]ways{}
	add := func(meaning ways, list string) {
		for word := range strings.FieldsSeq(list) {
			words[word] = meaning
		}
	}
	add(forward, "directed oneway one_way forward")
	add(backward, "backward reverse reversed")
	add(both, "undirected mutual both twoway two_way bidirectional")
	add(yes, "true t yes y 1 1.0")
	add(no, "false f no n 0 0.0")
	return words
}

var (
	oneWayWords = meanings(forward, both)
	twoWayWords = meanings(both, forward)
	// directionWords are the columns that give a direction, each with the words that it may hold.
	directionWords = map[string]map[string]ways{
		"type": meanings(0, 0), "direction": meanings(0, 0), "dir": meanings(0, 0),
		"directed": oneWayWords, "oneway": oneWayWords, "one_way": oneWayWords,
		"undirected": twoWayWords, "bidirectional": twoWayWords, "twoway": twoWayWords, "two_way": twoWayWords,
	}
)

// rowReader turns rows into edges.
type rowReader struct {
	columns
	// A type column may hold directions, or kinds such as "ferry", but not both.
	typeHasDirection bool
	typeFault        error
	// waysBack are the edges that two-way rows imply, by index.
	waysBack []int
}

func cellAt(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return cells[i]
}

// withoutComment takes a comment from after a cost. A spreadsheet's error, such as #N/A, stays.
func withoutComment(cell string) string {
	before, _, _ := strings.Cut(cell, "#")
	return cmp.Or(strings.TrimSpace(before), cell)
}

func (r *rowReader) read(p *parser, cells []string) error {
	costAt := func(column int) string {
		if column < 0 {
			return "1"
		}
		return p.decimals.WithPoint(p.line, withoutComment(cellAt(cells, column)))
	}
	cost := costAt(r.cost)
	if cost == "" {
		return p.faultf("this row has no cost, though line %d has a column for it", r.line)
	}
	open, err := r.statedWays(p, cells)
	if err != nil {
		return err
	}
	if r.backward >= 0 {
		stated := open
		open, err = p.waysBySign(costAt(r.forward), costAt(r.backward))
		if err != nil {
			return err
		}
		if open == both && (stated == forward || stated == backward) {
			return p.faultf("this row is one-way, but has a cost each way; write -1 for the way that is closed")
		}
	} else if open == 0 || p.Undirected {
		open = forward // Where the whole graph is undirected, addEdge adds the way back.
	}
	from, to := cellAt(cells, r.from), cellAt(cells, r.to)
	if open&forward != 0 {
		err = p.addEdge(from, to, cost)
	}
	if err != nil || open&backward == 0 {
		return err
	}
	if open == both && r.backward < 0 {
		const indexBytes = 8
		r.waysBack = append(withRoom(p, r.waysBack, indexBytes), len(p.graph.edges))
	}
	return p.addEdge(to, from, costAt(r.costBack))
}

func (p *parser) waysBySign(cost, reverseCost string) (open ways, err error) {
	for i, text := range []string{cost, reverseCost} {
		number, isNumber := parseNumber(text)
		if !isNumber {
			return 0, p.faultf("the cost %.40q is not a number; write -1 for a way that is closed", text)
		}
		if number >= 0 {
			open |= forward << i
		}
	}
	return open, nil
}

// statedWays is what the row's direction columns say.
func (r *rowReader) statedWays(p *parser, cells []string) (stated ways, err error) {
	for _, column := range r.directions {
		name := plainName(r.names[column])
		cell := cellAt(cells, column)
		meaning := directionWords[name][plainName(cell)]
		if cell == "-1" && name == "oneway" {
			meaning = backward // As in OpenStreetMap.
		}
		unknown := func() error {
			return p.faultf("%s is %.40q; write directed or undirected, or rename the column if it is no direction",
				r.names[column], cell)
		}
		switch {
		case meaning != 0 && stated != 0 && meaning != stated && r.backward < 0:
			return 0, p.faultf("%s is %.40q, but another column gives another direction", r.names[column], cell)
		case meaning != 0:
			stated = meaning
			r.typeHasDirection = r.typeHasDirection || name == "type"
		case r.backward >= 0: // The signs of the costs say it.
		case name != "type":
			return 0, unknown()
		case r.typeFault == nil:
			r.typeFault = unknown()
		}
	}
	return stated, nil
}

// finish settles what depends on all the rows.
func (r *rowReader) finish(p *parser, delimiter rune) error {
	if r.typeHasDirection && r.typeFault != nil {
		return r.typeFault
	}
	line, err := p.decimals.Check(delimiter)
	if err != nil {
		p.line = line
		return p.faultf("%v", err)
	}
	if find(r.names, "osmid") != nil {
		r.dropListedWaysBack(p)
	}
	return nil
}

// dropListedWaysBack serves osmnx, which may give a two-way street a row for each way, each with its own cost.
func (r *rowReader) dropListedWaysBack(p *parser) {
	const entryBytes = 32
	p.Reserve(entryBytes * len(r.waysBack))
	edges := p.graph.edges
	isListed := map[[2]int32]bool{}
	for _, i := range r.waysBack {
		isListed[[2]int32{edges[i].to, edges[i].from}] = true
	}
	kept := edges[:0]
	waysBack := r.waysBack
	for i, e := range edges {
		isWayBack := len(waysBack) > 0 && waysBack[0] == i
		if isWayBack {
			waysBack = waysBack[1:]
		}
		if !isWayBack || !isListed[[2]int32{e.from, e.to}] {
			kept = append(kept, e)
		}
	}
	p.graph.edges = kept
}
