package batch

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	delimited "github.com/pacrepl/pacrepl/internal/table"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	maxRows    = 1_000_000
	maxColumns = 1000
)

// table is an instance file of any kind.
type table struct {
	file       string
	columns    []string
	rows       []row
	isScenario bool
	delimiter  rune
	decimals   delimited.Decimals
}

type row struct {
	line  int
	cells []string
}

func (t *table) faultf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", t.file, line, fmt.Sprintf(format, args...))
}

func (t *table) add(line int, cells []string) error {
	if len(t.rows) == maxRows {
		return t.faultf(line, "over the limit of %s; split the file", words.Plural(maxRows, "row"))
	}
	t.rows = append(t.rows, row{line, cells})
	return nil
}

// parseTable reads a scenario, CSV or TSV file that has at least one row.
func parseTable(file, text string) (*table, error) {
	t := &table{file: file}
	var tidy strings.Builder
	for number, line := range textfile.Lines(text) {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, t.faultf(number, "this is not UTF-8 text; save the table as CSV UTF-8")
		}
		tidy.WriteString(line)
		tidy.WriteByte('\n')
	}
	parse := t.parseDelimited
	if t.isScenario = t.hasExtension(".scen") || scenarioVersion.MatchString(tidy.String()); t.isScenario {
		parse = t.parseScenario
	}
	if err := parse(tidy.String()); err != nil {
		return nil, err
	}
	if len(t.rows) == 0 {
		return nil, fmt.Errorf("%s has no rows: it needs a header line, and then a line for each instance", file)
	}
	return t, nil
}

func (t *table) hasExtension(extension string) bool {
	return strings.EqualFold(filepath.Ext(t.file), extension)
}

func (t *table) parseDelimited(text string) error {
	source, _ := delimited.New(t.file, text).FromHeader(isHeader)
	t.delimiter = source.Delimiter
	var header row
	for r, err := range source.Rows() {
		switch {
		case err != nil:
		case header.cells == nil:
			header = row{r.Line, r.Cells}
			for i, name := range header.cells {
				header.cells[i] = strings.TrimSpace(name) // A name is no data, even in quotes.
			}
			err = t.setColumns(header)
		default:
			err = t.addUnder(header, row{r.Line, r.Cells}, source.Delimiter)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isHeader tells a header under a title from a row of a table that has one column, such as 3,4 or left;up.
func isHeader(r delimited.Row, isSetOff bool) bool {
	isValue := func(cell string) bool { return strings.IndexFunc(strings.TrimSpace(cell), unicode.IsLetter) != 0 }
	return isSetOff && !slices.ContainsFunc(r.Filled(), isValue)
}

func (t *table) setColumns(header row) error {
	for _, name := range header.cells {
		switch {
		case name == "":
		case slices.Contains(t.columns, name):
			return t.faultf(header.line, "two columns are named %q; the first line must name the columns", name)
		case len(t.columns) == maxColumns:
			return t.faultf(header.line, "over the limit of %s", words.Plural(maxColumns, "column"))
		default:
			t.columns = append(t.columns, name)
		}
	}
	return nil
}

// addUnder keeps the cells that the header names; any other must be empty.
func (t *table) addUnder(header, r row, delimiter rune) error {
	cells := make([]string, 0, len(t.columns))
	for i, cell := range r.cells {
		if i < len(header.cells) && header.cells[i] != "" {
			cells = append(cells, cell)
		} else if strings.TrimSpace(cell) != "" {
			return t.faultf(r.line, "cell %d is in a column that line %d does not name; only a title of one cell may be above the header, and a cell that holds %q needs quotes", i+1, header.line, delimiter)
		}
	}
	// Tabs that end a line are space, which editors drop; missing commas are a slip.
	if len(cells) < len(t.columns) && delimiter != '\t' {
		return t.faultf(r.line, "%s, but line %d names %s",
			words.Plural(len(cells), "cell"), header.line, words.Plural(len(t.columns), "column"))
	} else if slices.Equal(cells, t.columns) {
		return t.faultf(r.line, "this repeats the header; remove it")
	}
	return t.add(r.line, cells)
}

// cell is empty for a column of -1, and past the end of a TSV's short row.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// find gives a column's index, or -1. It ignores case only if it must.
func (t *table) find(name string) int {
	if i := slices.Index(t.columns, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(t.columns, func(column string) bool { return strings.EqualFold(column, name) })
}
