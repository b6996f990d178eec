package repl

import (
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
)

// abridge cuts a value to what fills some rows of a screen.
func abridge(value string, rows, columns int) (shown string, isCut bool) {
	column := 0
	for at, letter := range value {
		if letter == '\n' || column == columns {
			rows--
			column = 0
		}
		if rows == 0 {
			return value[:at], true
		}
		if letter != '\n' {
			column++
		}
	}
	return value, false
}

// showValues abridges only on a terminal: a program that reads the output wants all of it.
func showValues(out *text.Printer, values []string) {
	const fewestRows, spareRows = 10, 4
	whole := strings.Join(values, "\t")
	if !out.IsTerminal {
		out.Verbatim(whole)
		return
	}
	shown, isCut := abridge(whole, max(out.Height-spareRows, fewestRows), out.Width)
	out.Verbatim(shown)
	if isCut {
		out.Say("... abridged; put it in print(...) to see all of it.")
	}
}
