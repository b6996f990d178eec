package table

import (
	"strings"

	"github.com/pacrepl/pacrepl/internal/words"
)

// TextCell keeps a spreadsheet from taking a cell for a formula.
func TextCell(cell string) string {
	cell = words.Safe(cell)
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
