package text

import (
	"encoding/csv"
	"io"
	"regexp"

	"github.com/pacrepl/pacrepl/internal/words"
)

// formulaStart is a formula's sign wherever a cell may begin. A spreadsheet that splits at semicolons or tabs does not
// see the quotes round a cell, so it also begins one after each of those, and after a line break.
var formulaStart = regexp.MustCompile(`(^|[;\t\n])([\pZ"]*[-=+@])`)

// CSVCell keeps a spreadsheet from taking a cell, or a part of it, for a formula.
func CSVCell(cell string) string { return formulaStart.ReplaceAllString(words.Safe(cell), "$1'$2") }

// WriteCSV writes a table for a spreadsheet, which takes it for UTF-8 only if it has a byte order mark.
func WriteCSV(out io.Writer, rows [][]string) error {
	_, err := io.WriteString(out, "\uFEFF")
	if err != nil {
		return err
	}
	return csv.NewWriter(out).WriteAll(rows)
}
