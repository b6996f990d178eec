package batch

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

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

// declaredDelimiter is the first line by which Excel is told the delimiter.
var declaredDelimiter = regexp.MustCompile(`^sep=([,;|])\n`)

func (t *table) parseDelimited(text string) error {
	var reader *csv.Reader
	if match := declaredDelimiter.FindStringSubmatch(text); match != nil {
		reader = newReader("\n"+text[len(match[0]):], rune(match[1][0]))
	} else {
		reader = newReader(text, t.delimiterOf(text))
	}
	header, err := nextRow(reader)
	if err == nil {
		err = t.setColumns(header)
	}
	for err == nil {
		var r row
		if r, err = nextRow(reader); err == nil {
			err = t.addUnder(header, r, reader.Comma)
		}
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return t.faultf(fault.StartLine, `%v; put the whole cell in quotes, and write a quote inside it as ""`, fault.Err)
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func newReader(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	// To the reader a tab is space, so trimming would swallow the empty cells of a TSV.
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	return reader
}

// delimiterOf looks only at the header, since cells such as 3,4 hold commas.
func (t *table) delimiterOf(text string) rune {
	delimiter, most := ',', 1
	if t.hasExtension(".tsv") {
		delimiter = '\t'
	}
	for _, candidate := range "\t;,|" {
		header, err := nextRow(newReader(text, candidate))
		if err == nil && len(header.cells) > most && strings.Trim(strings.Join(header.cells, ""), "\t;,|") != "" {
			delimiter, most = candidate, len(header.cells)
		}
	}
	return delimiter
}

// nextRow skips rows that hold nothing, and trims the cells.
func nextRow(reader *csv.Reader) (row, error) {
	for {
		cells, err := reader.Read()
		if err != nil {
			return row{}, err
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if slices.ContainsFunc(cells, isFilled) {
			line, _ := reader.FieldPos(0)
			return row{line, cells}, nil
		}
	}
}

func isFilled(cell string) bool { return cell != "" }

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
		} else if cell != "" {
			return t.faultf(r.line, "cell %d is in a column that line %d does not name; the header must come first, and a cell that holds %q needs quotes", i+1, header.line, delimiter)
		}
	}
	// Tabs that end a line are space, which editors drop; missing commas are a slip.
	if len(cells) < len(t.columns) && delimiter != '\t' {
		return t.faultf(r.line, "%s, but line %d names %s", words.Plural(len(cells), "cell"), header.line, words.Plural(len(t.columns), "column"))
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
