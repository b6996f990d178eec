package graphfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/table"
)

// readTable reads a CSV or TSV file, with or without a header.
func (p *parser) readTable() error {
	rows, labelled := p.separateRows()
	first := table.Row{}
	for row, err := range rows.Rows() {
		if err != nil {
			return err
		}
		first = row
		break
	}
	if len(first.Cells) < 2 {
		return p.readEdgeList() // It is a table in name only.
	}
	p.line = first.Line
	header, err := p.headerOf(first)
	if err == nil {
		err = p.readRows(rows, header, labelled)
	}
	if err != nil || !header.couldBeEdge || !slices.ContainsFunc(first.Cells[:2], p.isMentioned) {
		return err
	}
	// What looked like a header names a node, so it is an edge, perhaps with a mistyped cost.
	p.reset()
	return p.readRows(rows, columns{}, labelled)
}

func (p *parser) isMentioned(node string) bool {
	return p.graph.Has(node) || slices.Contains(p.graph.Starts, node) || slices.Contains(p.graph.Goals, node)
}

type numberedLine struct {
	number int
	text   string
}

// separateRows sets aside comments and labelled lines, which follow none of a table's rules.
func (p *parser) separateRows() (rows table.Table, labelled []numberedLine) {
	p.Reserve(2 * len(p.text))
	var text strings.Builder
	text.Grow(len(p.text) + 1)
	for line := range p.lines() {
		label, _ := cutLabel(line)
		comment := commentAt(line, separators)
		switch {
		case label != "":
			labelled = append(labelled, numberedLine{p.line, line})
		case comment >= 0 && strings.Trim(line[:comment], separators) == "":
		case comment >= 0 && strings.Index(line, `"`) > comment:
			text.WriteString(line[:comment+1])
		default:
			text.WriteString(line)
		}
		text.WriteByte('\n')
	}
	return table.New(p.file, text.String()), labelled
}

func (p *parser) readRows(rows table.Table, header columns, labelled []numberedLine) error {
	for _, line := range labelled {
		p.line = line.number
		p.Reserve(0)
		if err := p.readLine(line.text, separators+string(rows.Delimiter)); err != nil {
			return err
		}
	}
	for row, err := range rows.Rows() {
		p.line = row.Line
		p.Reserve(0)
		if err == nil && row.Line != header.line {
			err = p.readRow(row, header)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) readRow(row table.Row, header columns) error {
	label, rest := cutLabel(row.Cells[0])
	if label == "start" || label == "goal" || label == "h" || label == "at" {
		return p.readQuotedLabel(label, rest, row.Cells)
	}
	cells := withoutComment(row)
	if err := p.checkCostSurvives(row.Cells, cells, header); err != nil {
		return err
	}
	if header.isNamed && len(cells) > 1 {
		return p.readNamedRow(cells, header)
	}
	filled := slices.DeleteFunc(slices.Clone(cells), isEmpty)
	if len(filled) == 3 {
		cost, _, _ := strings.Cut(filled[2], "#")
		if !isNumber(cost) {
			cost = filled[2]
		}
		return p.addEdge(filled[0], filled[1], cost)
	}
	line := strings.Join(cells, " ")
	words, _ := p.split(line, separators, 2)
	isEdgeInWords := len(words) == 3 && isNumber(words[2]) && !slices.Contains(row.IsQuoted, true)
	switch {
	case len(filled) == 0:
		return nil
	case len(filled) == 1 && isEdgeInWords:
		return p.addEdge(words[0], words[1], words[2])
	case len(filled) == 2 && isEdgeInWords:
		return p.faultf("%.40q may be a cost or part of a name; give the cost a cell, or quote the names", words[2])
	case len(filled) == 2:
		return p.addEdge(cells[0], cells[1], "")
	}
	return p.unexpected(line)
}

// spreadsheetError is what a spreadsheet saves in place of a number that it could not work out.
var spreadsheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?]|#+)$`)

// checkCostSurvives refuses a row whose cost would be lost to what only looks like a comment.
func (p *parser) checkCostSurvives(all, uncommented []string, header columns) error {
	at := 2
	if header.isNamed {
		at = header.cost
	}
	switch {
	case at < 0 || at >= len(all):
	case spreadsheetError.MatchString(all[at]):
		return p.faultf("the cost is %s, a spreadsheet's error, and not a number", all[at])
	case at >= len(uncommented) && isNumber(all[at]):
		return p.faultf("a '#' may begin a comment here, or be part of a name; put the name in quotes")
	}
	return nil
}

// readQuotedLabel reads a labelled line that a spreadsheet has put in quotes.
func (p *parser) readQuotedLabel(label, rest string, cells []string) error {
	words, err := p.split(rest, separators, -1)
	if err != nil {
		return err
	}
	words = slices.DeleteFunc(append(words, cells[1:]...), isEmpty)
	return p.addLabelled(label, words, strings.Join(cells, " "))
}

func withoutComment(row table.Row) []string {
	for i, cell := range row.Cells {
		comment := commentAt(cell, spaces)
		if comment >= 0 && !row.IsQuoted[i] {
			return append(row.Cells[:i:i], strings.TrimSpace(cell[:comment]))
		}
	}
	return row.Cells
}

func isEmpty(cell string) bool { return cell == "" }
