// Package table reads CSV and TSV as people and spreadsheets save them.
package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

const delimiters = "\t;,|"

// declaredDelimiter is the first line by which Excel is told the delimiter.
var declaredDelimiter = regexp.MustCompile(`^sep=([,;|])\n`)

// Table is delimited text.
type Table struct {
	// Delimiter is the one that the text declares, or else the one that best splits its first row.
	Delimiter  rune
	file, text string
	isDeclared bool
	// linesAbove is how many lines of the file come before the text.
	linesAbove int
}

// Row is a row that holds something. A quoted cell is as written; any other is trimmed.
type Row struct {
	Line     int
	Cells    []string
	IsQuoted []bool
}

// Filled gives the cells that hold something.
func (r Row) Filled() []string {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return !isFilled(cell) })
}

// New finds the delimiter of a file's text.
func New(file, text string) Table {
	var tidy strings.Builder
	tidy.Grow(len(text) + 1)
	for _, line := range textfile.Lines(text) {
		tidy.WriteString(line)
		tidy.WriteByte('\n')
	}
	t := Table{file: file, text: tidy.String()}
	match := declaredDelimiter.FindStringSubmatch(t.text)
	if match == nil {
		t.Delimiter = t.likeliestDelimiter()
		return t
	}
	t.Delimiter = rune(match[1][0])
	t.isDeclared = true
	t.text = t.text[len(match[0]):]
	t.linesAbove = 1
	return t
}

// First is the first row. It has no cells if there is none, or if it is faulty.
func (t Table) First() Row {
	for row, err := range t.Rows() {
		if err == nil {
			return row
		}
	}
	return Row{}
}

// FromHeader finds a header of two or more names, and gives the table that begins there.
// Only a title may stand above it, which is rows of one cell. isHeader is told whether the row is set off:
// by an empty row above it, by its tabs, or by a title that has the same delimiter.
func (t Table) FromHeader(isHeader func(row Row, isSetOff bool) bool) (Table, bool) {
	const maxTitleLines = 20
	rest := t
	isSetOff := true
	for lines := 0; lines <= maxTitleLines && rest.text != ""; {
		line, below, _ := strings.Cut(rest.text, "\n")
		isEmpty := strings.Trim(line, delimiters+`" `) == ""
		if !isEmpty {
			lines++
			if !t.isDeclared {
				rest.Delimiter = rest.likeliestDelimiter()
			}
			row := rest.First()
			if len(row.Filled()) > 1 && isHeader(row, isSetOff || rest.Delimiter == t.Delimiter || rest.Delimiter == '\t') {
				if !t.hasOnlyTitleAbove(rest) {
					break
				}
				return rest, true
			}
		}
		isSetOff = isEmpty
		rest.text = below
		rest.linesAbove++
	}
	return t, false
}

func (t Table) hasOnlyTitleAbove(rest Table) bool {
	t.text = strings.TrimSuffix(t.text, rest.text)
	t.Delimiter = rest.Delimiter
	for row, err := range t.Rows() {
		if err != nil || len(row.Filled()) > 1 {
			return false
		}
	}
	return true
}

// likeliestDelimiter looks only at the first row, since later cells such as 3,4 hold commas.
func (t Table) likeliestDelimiter() rune {
	best := ','
	if strings.EqualFold(filepath.Ext(t.file), ".tsv") {
		best = '\t'
	}
	most := 1
	for _, candidate := range delimiters {
		first, err := t.newReader(candidate).next()
		if err == nil && len(first.Cells) > most && strings.Trim(strings.Join(first.Cells, ""), delimiters) != "" {
			best = candidate
			most = len(first.Cells)
		}
	}
	return best
}

// Rows yields each row that holds something. An error names the file and line, and is the last thing yielded.
func (t Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		r := t.newReader(t.Delimiter)
		// Most programs that write TSV quote nothing, so a quote inside a cell is only text.
		r.csv.LazyQuotes = t.Delimiter == '\t'
		for {
			row, err := r.next()
			if errors.Is(err, io.EOF) {
				return
			}
			fault, isFault := errors.AsType[*csv.ParseError](err)
			if isFault {
				const advice = `put the whole cell in quotes, and write a quote inside it as ""`
				err = fmt.Errorf("%s:%d: %w; %s", t.file, t.linesAbove+fault.StartLine, fault.Err, advice)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// reader follows a csv.Reader through the text, to see which cells were quoted.
type reader struct {
	csv  *csv.Reader
	line int
	rest string // The text from the start of that line.

	linesAbove int
}

func (t Table) newReader(delimiter rune) *reader {
	r := csv.NewReader(strings.NewReader(t.text))
	r.Comma = delimiter
	r.FieldsPerRecord = -1
	// To the reader a tab is space, so trimming would swallow the empty cells of a TSV.
	r.TrimLeadingSpace = delimiter != '\t'
	return &reader{csv: r, line: 1, rest: t.text, linesAbove: t.linesAbove}
}

func (r *reader) next() (Row, error) {
	for {
		cells, err := r.csv.Read()
		if err != nil {
			return Row{}, err
		}
		line, _ := r.csv.FieldPos(0)
		row := Row{r.linesAbove + line, cells, make([]bool, len(cells))}
		for i, cell := range cells {
			source := r.sourceOf(i)
			row.IsQuoted[i] = strings.HasPrefix(source, `"`)
			if !row.IsQuoted[i] {
				cells[i] = strings.TrimSpace(cell)
			} else if r.csv.LazyQuotes && !strings.HasPrefix(source[1:], strings.ReplaceAll(cell, `"`, `""`)+`"`) {
				// Left to itself, a lazy reader lets an unclosed quote swallow the rows after it.
				return Row{}, &csv.ParseError{StartLine: line, Err: csv.ErrQuote}
			}
		}
		if slices.ContainsFunc(cells, isFilled) {
			return row, nil
		}
	}
}

// sourceOf is the text from where a cell of the latest row begins. Cells must be asked for in order.
func (r *reader) sourceOf(cell int) string {
	line, column := r.csv.FieldPos(cell)
	for ; r.line < line; r.line++ {
		_, r.rest, _ = strings.Cut(r.rest, "\n")
	}
	return r.rest[min(column-1, len(r.rest)):]
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }
