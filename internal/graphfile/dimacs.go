package graphfile

import (
	"strconv"
	"strings"
)

func isDIMACSComment(line string) bool {
	line = strings.TrimLeft(line, spaces)
	return line == "" || line[0] == 'c' || line[0] == '#'
}

// isDIMACS goes by the problem line, which no edge list can hold, and not by the file's name.
func (p *parser) isDIMACS() bool {
	for line := range p.lines() {
		if !isDIMACSComment(line) {
			words, _ := p.split(line, spaces, -1)
			return len(words) == 4 && words[0] == "p" && words[1] == "sp"
		}
	}
	return false
}

// maxLoneNodes keeps a short file from asking for any amount of memory.
const maxLoneNodes = 1_000_000

// problemLine is "p sp NODES ARCS".
type problemLine struct{ line, nodes, arcs int }

func (p *parser) readDIMACS() error {
	var problem problemLine
	arcs := 0
	for line := range p.lines() {
		if isDIMACSComment(line) {
			continue
		}
		label, _ := cutLabel(line)
		words, err := p.split(line, spaces, -1)
		switch {
		case err != nil:
		case label != "":
			err = p.readLine(line, separators)
		case problem.line == 0:
			problem, err = p.readProblemLine(words)
		case len(words) == 4 && words[0] == "a":
			arcs++
			err = p.addArc(words[1:], problem.nodes)
		default:
			err = p.faultf("expected a FROM TO COST, but found '%.200s'", line)
		}
		if err != nil {
			return err
		}
	}
	if arcs != problem.arcs {
		p.line = problem.line
		return p.faultf("this line gives the number of arcs as %d, but the file has %d", problem.arcs, arcs)
	}
	for node := 1; node <= problem.nodes && len(p.graph.Nodes) < problem.nodes; node++ {
		p.Reserve(0)
		p.idOf(strconv.Itoa(node)) // A node may be on no arc.
	}
	return nil
}

func (p *parser) readProblemLine(words []string) (problemLine, error) {
	nodes, nodesErr := strconv.Atoi(words[2])
	arcs, arcsErr := strconv.Atoi(words[3])
	if nodesErr != nil || arcsErr != nil {
		return problemLine{}, p.faultf("expected p sp NODES ARCS, in whole numbers")
	}
	if arcs < (nodes-maxLoneNodes)/2 {
		return problemLine{}, p.faultf("over the limit of %d nodes that are on no arc", maxLoneNodes)
	}
	return problemLine{p.line, nodes, arcs}, nil
}

func (p *parser) addArc(words []string, nodes int) error {
	for i, word := range words[:2] {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > nodes {
			return p.faultf("the node %.40q is not a number from 1 to %d", word, nodes)
		}
		words[i] = strings.TrimLeft(word, "+0")
	}
	return p.addPlainEdge(words[0], words[1], words[2])
}
