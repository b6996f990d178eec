package graphfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pacrepl/pacrepl/internal/table"
)

// tableReader reads a CSV or TSV file, with or without a header.
type tableReader struct {
	rowReader
	hasHeader bool
	// hashRows begin with an unquoted '#'. Each is an edge only if another cell shows that to be a name.
	hashRows  []mention
	hashNames map[string]bool
}

func (p *parser) readTable() error {
	all, labelled := p.separateRows()
	rows, hasHeader := all.FromHeader(p.isHeader)
	if err := p.readTitle(all, rows.First().Line); err != nil {
		return err
	}
	for _, line := range labelled {
		p.line = line.number
		p.Reserve(0)
		if err := p.readLine(line.text, separators+string(rows.Delimiter)); err != nil {
			return err
		}
	}
	t := tableReader{hasHeader: hasHeader, hashNames: map[string]bool{}}
	for row, err := range rows.Rows() {
		p.line = row.Line
		p.Reserve(0)
		if err == nil {
			err = t.readRow(p, row)
		}
		if err != nil {
			return err
		}
	}
	for _, row := range t.hashRows {
		if !t.hashNames[row.node] {
			return p.commentOrEdge(row)
		}
	}
	isBare := hasHeader && len(table.Row{Cells: t.names}.Filled()) == 2 && p.From+p.To == ""
	if isBare && slices.ContainsFunc(t.names, p.graph.Has) {
		p.line = t.line
		return p.faultf("this row names a node, so it may be a header or an edge; put the header from,to above it")
	}
	return t.finish(p, rows.Delimiter)
}

// readTitle looks through the rows above the header, so that no edge or label is passed over.
func (p *parser) readTitle(all table.Table, headerLine int) error {
	for row, err := range all.Rows() {
		if err != nil || row.Line >= headerLine {
			break
		}
		p.line = row.Line
		title := row.Filled()[0]
		label, _ := cutLabel(title)
		words := strings.Fields(title)
		if label != "" || len(words) == 3 && isNumber(words[2]) {
			const remedy = "begin it with '# ', or move it below the header"
			return p.faultf("%.40q may be a title or part of the graph; %s", title, remedy)
		}
	}
	return nil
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
		if label != "" {
			labelled = append(labelled, numberedLine{p.line, line})
		} else if !isTableComment(line) {
			text.WriteString(line)
		}
		text.WriteByte('\n')
	}
	return table.New(p.file, text.String()), labelled
}

// isTableComment is false of a line such as #tag,c,1, which may be a row.
func isTableComment(line string) bool {
	const delimiters = ",;|\t"
	rest, hasHash := strings.CutPrefix(strings.TrimLeft(line, delimiters+` "`), "#")
	if !hasHash {
		return false
	}
	isOneCell := !strings.ContainsAny(strings.TrimRight(rest, delimiters+`"`), delimiters)
	isQuoted := strings.HasSuffix(line[:len(line)-len(rest)], `"#`)
	return isOneCell || !isQuoted && strings.HasPrefix(strings.TrimLeft(rest, "#"), " ")
}

// plainSpaces makes names that look alike in a spreadsheet the same.
var plainSpaces = strings.NewReplacer("\u00a0", " ", "\t", " ", "\n", " ")

func (t *tableReader) readRow(p *parser, row table.Row) (err error) {
	label, rest := cutLabel(row.Cells[0])
	switch {
	case label != "":
		return p.readQuotedLabel(label, rest, row.Cells)
	case t.names == nil && t.hasHeader:
		t.columns, err = p.columnsOf(row.Cells)
		return err
	case t.names == nil:
		t.columns, err = p.columnsByPosition(row)
		if err != nil {
			return err
		}
	}
	for _, end := range []int{t.from, t.to} {
		if end < len(row.Cells) && strings.ContainsAny(row.Cells[end], "\u00a0\t\n") {
			row.Cells[end] = plainSpaces.Replace(row.Cells[end])
		}
	}
	if err := t.checkCells(p, row); err != nil {
		return err
	}
	return t.read(p, row.Cells)
}

// checkCells refuses a cell that is in no column, or that may not be the name that it seems.
func (t *tableReader) checkCells(p *parser, row table.Row) error {
	for i, cell := range row.Cells {
		isEnd := i == t.from || i == t.to
		isIndex := i == 0 && t.hasHeader // pandas and R leave the column of row numbers unnamed.
		isUnnamed := cellAt(t.names, i) == "" && !isIndex
		switch {
		case cell == "":
		case isUnnamed && !t.hasHeader:
			return p.faultf("cell %d is in no column: with no header, line %d sets the columns. "+
				"Only a title, of one cell a row, may be above a header", i+1, t.line)
		case isUnnamed:
			return p.faultf("cell %d is in a column that line %d does not name; a cell that holds the separator needs quotes",
				i+1, t.line)
		case isEnd && strings.ContainsFunc(cell, unicode.IsControl):
			return p.faultf("the name %.40q holds a character that cannot be seen; remove it", cell)
		case cell[0] == '#' && i == 0 && !row.IsQuoted[i]:
			t.hashRows = append(t.hashRows, mention{cell, p.line})
		case cell[0] == '#' && isEnd:
			t.hashNames[cell] = true
		case row.IsQuoted[i] || !isEnd:
		case isLikeLabel(cell):
			return p.unexpected(strings.Join(row.Cells, " "))
		case strings.Contains(cell, " # "):
			return p.faultf("a '#' may begin a comment here, or be part of a name; put the name in quotes")
		case !t.hasHeader && t.cost < 0 && i == t.to && endsInNumber(cell):
			return p.faultf("%.40q may end in a cost; give the cost a cell, or add the header from,to", cell)
		}
	}
	return nil
}

func endsInNumber(cell string) bool {
	space := strings.LastIndexByte(cell, ' ')
	return space >= 0 && isNumber(cell[space:])
}

// readQuotedLabel reads a labelled line that a spreadsheet has put in quotes.
func (p *parser) readQuotedLabel(label, rest string, cells []string) error {
	words, err := p.split(rest, separators, -1)
	if err != nil {
		return err
	}
	words = append(words, table.Row{Cells: cells[1:]}.Filled()...)
	return p.addLabelled(label, words, strings.Join(cells, " "))
}
