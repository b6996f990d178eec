package graphfile

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/internal/table"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

// Options say how to read a graph.
type Options struct {
	// Undirected makes each edge go both ways.
	Undirected bool
	// From, To and Cost name columns, in place of the usual names. A Cost of "none" makes every cost 1.
	From, To, Cost string
	// Reserve, if not nil, is told of each large allocation beforehand, and is called with 0 at
	// every line. It may panic to abandon the reading.
	Reserve func(bytes int)
}

// Parse reads a file's text. An error begins with the file and line.
func Parse(file, text string, options Options) (*Graph, error) {
	if options.Reserve == nil {
		options.Reserve = func(int) {}
	}
	p := &parser{Options: options, file: file, text: text, line: 1}
	p.graph = &Graph{ids: map[string]int32{}, estimates: map[string]float64{}, positions: map[string][2]float64{}}
	if err := p.read(); err != nil {
		return nil, err
	}
	return p.finish()
}

type parser struct {
	Options
	file, text string
	line       int
	graph      *Graph
	mentions   []mention
	words      []string // Reused from line to line.
	decimals   table.Decimals
}

type mention struct {
	node string
	line int
}

// lines yields the lines of the text, and keeps p.line at the current one.
func (p *parser) lines() iter.Seq[string] {
	return func(yield func(string) bool) {
		if strings.Contains(p.text, "\r") {
			p.Reserve(2 * len(p.text)) // Mending the line ends makes copies.
		}
		for number, line := range textfile.Lines(p.text) {
			p.line = number
			p.Reserve(0)
			if !yield(line) {
				return
			}
		}
	}
}

func (p *parser) faultf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.file, p.line, fmt.Sprintf(format, args...))
}

func (p *parser) unexpected(found string) error {
	const forms = "FROM TO COST, h: NODE VALUE, start: NODE or goal: NODE"
	return p.faultf("expected %s, but found '%.200s'", forms, found)
}

// addPlainEdge adds an edge that is in no named columns. It takes an empty cost as 1.
func (p *parser) addPlainEdge(from, to, cost string) error {
	if p.From != "" || p.To != "" || p.Cost != "" && p.Cost != noCost {
		return p.faultf("from, to and cost choose among the columns of a table's header, but this edge is under none; " +
			"a route's ends are start and goal")
	}
	if cost == "" || p.Cost == noCost && isNumber(cost) {
		cost = "1"
	}
	return p.addEdge(from, to, cost)
}

func (p *parser) addEdge(from, to, costText string) error {
	cost, isNumber := parseNumber(costText)
	switch {
	case from == "" || to == "":
		return p.faultf("an edge needs a name at each end")
	case !isNumber:
		return p.faultf("expected FROM TO COST, but the cost %.40q is not a number such as 1234.5", costText)
	case cost < 0:
		const why = "no search here can find a cheapest route with such an edge"
		return &NegativeCost{p.faultf("the cost %s is negative; %s", costText, why), from}
	}
	e := edge{p.idOf(from), p.idOf(to), cost}
	const edgeBytes = 16
	p.graph.edges = append(withRoom(p, p.graph.edges, edgeBytes), e)
	if p.Undirected {
		p.graph.edges = append(withRoom(p, p.graph.edges, edgeBytes), edge{e.to, e.from, cost})
	}
	return nil
}

func (p *parser) idOf(node string) int32 {
	g := p.graph
	id, isKnown := g.ids[node]
	if !isKnown {
		const nameBytes = 16
		id = int32(len(g.Nodes))
		g.Nodes = append(withRoom(p, g.Nodes, nameBytes), node)
		g.ids[node] = id
	}
	return id
}

// withRoom grows a full list, having asked for the memory.
func withRoom[T any](p *parser, list []T, itemBytes int) []T {
	if len(list) < cap(list) {
		return list
	}
	more := len(list)/2 + 1
	p.Reserve((len(list) + more) * itemBytes)
	return slices.Grow(list, more)
}

// addLabelled takes what follows start:, goal:, h: or at: on a line.
func (p *parser) addLabelled(label string, words []string, line string) error {
	g := p.graph
	switch {
	case label == "start":
		g.Starts = append(g.Starts, words...)
	case label == "goal":
		g.Goals = append(g.Goals, words...)
	case label == "h" && len(words) == 2:
		estimate, isNumber := parseNumber(words[1])
		if !isNumber {
			return p.unexpected(line)
		}
		before, isGiven := g.estimates[words[0]]
		if isGiven && before != estimate {
			return p.faultf("%s already has the estimate %v; remove one of the two", words[0], before)
		}
		g.estimates[words[0]] = estimate
		p.mentions = append(p.mentions, mention{words[0], p.line})
	case label == "at":
		return p.addPosition(words, line)
	default:
		return p.unexpected(line)
	}
	return nil
}

func (p *parser) addPosition(words []string, line string) error {
	var at [2]float64
	isValid := len(words) == 1+len(at)
	for i := 0; isValid && i < len(at); i++ {
		at[i], isValid = parseNumber(words[1+i])
		isValid = isValid && !math.IsInf(at[i], 0)
	}
	if !isValid {
		return p.faultf("expected at: NODE X Y, with quotes round a name that has spaces, but found '%.200s'", line)
	}
	node := words[0]
	before, isPlaced := p.graph.positions[node]
	if isPlaced && before != at {
		return p.faultf("%s is already at %v %v", node, before[0], before[1])
	}
	const positionBytes = 96
	p.Reserve(positionBytes)
	p.graph.positions[node] = at
	p.mentions = append(p.mentions, mention{node, p.line})
	return nil
}

func (p *parser) finish() (*Graph, error) {
	g := p.graph
	for _, m := range p.mentions {
		if !g.Has(m.node) {
			p.line = m.line
			return nil, p.faultf("%s is on no edge of the graph", m.node)
		}
	}
	p.Reserve(8 * (len(g.Nodes) + len(g.edges)))
	g.out = g.groupBy(tail)
	g.into = g.groupBy(head)
	return g, nil
}

// parseNumber reads a decimal or hexadecimal numeral. Words such as "inf" and "nan" are not numbers.
func parseNumber(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || strings.Contains(digits, "_") || !strings.Contains(".0123456789", digits[:1]) {
		return 0, false
	}
	if strings.ContainsAny(digits, "xX") && !strings.ContainsAny(digits, "pP") {
		text += "p0"
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// NegativeCost refuses an edge out of a node. To a check it is a finding, not a failure.
type NegativeCost struct {
	error
	From string
}
