package graphfile

import (
	"path/filepath"
	"regexp"
	"strings"
)

// otherFormats are those that are not read, each with how its text begins.
var otherFormats = []struct {
	name    string
	opening *regexp.Regexp
}{
	{"DOT", opening(`(?i)(strict\s+)?(di)?graph(\s+("[^"]*"|\w+))?\s*\{(\s|\w|"|\}\s*\z)`)},
	{"GML", opening(`((Creator|Version)\s.*\s+)*graph\s*\[`)},
	{"GraphML, GEXF or other XML", opening(`<(\?xml|!--|!DOCTYPE|graphml|gexf)`)},
	{"JSON", opening(`(\[\s*)?\{\s*"`)},
	{"Pajek", opening(`(?i)\*(vertices|network)\s`)},
	{"Matrix Market", opening(`%%MatrixMarket`)},
	{"DIMACS coordinates (.co), with no arcs", opening(`(c.*\s+)*p\s+aux\s+sp\s+co\s`)},
	{"a workbook or a compressed file", opening(`PK\x03\x04|\x1f`)},
}

// opening matches a pattern at the start of a text, after any comments.
func opening(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`\A\s*(((#|//).*|/\*(?s:.*?)\*/)\s*)*(` + pattern + `)`)
}

// read chooses the format, and reads the text in it.
func (p *parser) read() error {
	const advice = "export the edges as CSV with the columns from, to and cost"
	const headBytes = 16 << 10
	head := p.text[:min(len(p.text), headBytes)]
	for _, format := range otherFormats {
		if format.opening.MatchString(head) {
			return p.faultf("this is %s, which is not read; %s", format.name, advice)
		}
	}
	extension := strings.ToLower(filepath.Ext(p.file))
	switch {
	case extension == ".adjlist": // Its line "1 2 3" would pass for an edge with a cost.
		return p.faultf("this is an adjacency list, which is not read; %s", advice)
	case p.isDIMACS():
		return p.readDIMACS()
	case p.isTable(head, extension == ".csv" || extension == ".tsv"):
		return p.readTable()
	}
	return p.readEdgeList()
}

// isTable goes by the head of the text: it has a header, or it has cells and is named as a table.
func (p *parser) isTable(head string, isNamedSo bool) bool {
	probe := parser{Options: p.Options, file: p.file, text: head}
	rows, _ := probe.separateRows()
	rows, hasHeader := rows.FromHeader(p.isHeader)
	first := rows.First()
	if hasHeader {
		couldBeEdge := len(first.Filled()) == 2 && p.From == "" && find(first.Cells, "u") != nil
		return isNamedSo || !couldBeEdge
	}
	for row, err := range rows.Rows() {
		if err != nil || len(row.Cells) > 1 {
			return isNamedSo && !attributeList.MatchString(strings.Join(row.Cells, ","))
		}
	}
	return false
}
