// Package text writes results for a terminal, and words them for the other renderers.
package text

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/luabind"
)

// Printer writes text for people, within a window.
type Printer struct {
	Out           io.Writer
	Width, Height int
	// IsTerminal allows redrawing and wraps prose; Colour allows colour.
	IsTerminal, Colour bool
	// Err is the first failure to write.
	Err error
}

var (
	plain = ansi.Style{}
	bold  = ansi.Style{}.Bold()
	good  = ansi.Style{}.Bold().ForegroundColor(ansi.Green)
	bad   = ansi.Style{}.Bold().ForegroundColor(ansi.Red)
	// Yellow cannot be read on white.
	notable = ansi.Style{}.Bold().ForegroundColor(ansi.Magenta)
)

func (p *Printer) paint(style ansi.Style, text string) string {
	if !p.Colour || len(style) == 0 {
		return text
	}
	return style.Styled(text)
}

func (p *Printer) write(lines ...string) {
	for _, line := range lines {
		_, err := io.WriteString(p.Out, line+"\n")
		p.Err = cmp.Or(p.Err, err)
	}
}

// Verbatim prints any text as it is laid out, made safe.
func (p *Printer) Verbatim(text string) { p.write(words.Safe(text)) }

// Say prints prose, made safe.
func (p *Printer) Say(format string, args ...any) { p.sayIn(plain, format, args...) }

func (p *Printer) sayIn(style ansi.Style, format string, args ...any) {
	text := words.Safe(fmt.Sprintf(format, args...))
	body := strings.TrimLeft(text, " ")
	indent := text[:len(text)-len(body)]
	if p.IsTerminal {
		body = ansi.Wrap(body, p.Width-len(indent), "")
	}
	for line := range strings.SplitSeq(body, "\n") {
		p.write(indent + p.paint(style, line))
	}
}

// Error prints an error, which may take several lines.
func (p *Printer) Error(message string) { p.write(p.paint(bad, "error: ") + words.Safe(message)) }

// Warnings prints each warning.
func (p *Printer) Warnings(warnings []string) {
	for _, warning := range warnings {
		p.sayIn(notable, "warning: %s", warning)
	}
}

// Table aligns rows under a heading, if there is one.
func (p *Printer) Table(heading []string, rows [][]string) {
	if heading != nil {
		rows = append([][]string{heading}, rows...)
	}
	var text strings.Builder
	aligner := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = oneLine(cell)
		}
		fmt.Fprintln(aligner, strings.Join(cells, "\t"))
	}
	_ = aligner.Flush()
	for line := range strings.Lines(text.String()) {
		if line = strings.TrimRight(line, " \n"); p.IsTerminal {
			line = ansi.Truncate(line, p.Width, "…")
		}
		if heading != nil {
			line, heading = p.paint(bold, line), nil
		}
		p.write(line)
	}
}

func oneLine(text string) string {
	return strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(words.Safe(text))
}

// sideBySide sets blocks of lines in rows that fit the window.
func (p *Printer) sideBySide(blocks [][]string) {
	const gap = 3
	var row []string
	used := 0
	for _, block := range blocks {
		width := 0
		for _, line := range block {
			width = max(width, ansi.StringWidth(line))
		}
		if used > 0 && used+width > p.Width {
			p.write(append(row, "")...)
			row, used = nil, 0
		}
		for i, line := range block {
			if i == len(row) {
				row = append(row, "")
			}
			row[i] += strings.Repeat(" ", max(0, used-ansi.StringWidth(row[i]))) + line
		}
		used += width + gap
	}
	p.write(row...)
}

// ActionText is an action for people: a string loses its quotes.
func ActionText(action luabind.Value) string {
	if text, ok := action.Text(); ok && text != "" {
		return oneLine(text)
	}
	return StateText(action)
}

// StateText is a state in Lua, cut short if it is very long.
func StateText(state luabind.Value) string { return ansi.Truncate(state.String(), 400, "…") }

// PlanText lists actions, counting each run of the same one.
func PlanText(actions []luabind.Value) string {
	const mostRuns = 400
	var runs []string
	for i := 0; i < len(actions); {
		if len(runs) == mostRuns {
			return strings.Join(runs, ", ") + fmt.Sprintf(", and %s more (--json lists them all)", words.Count(len(actions)-i))
		}
		first := i
		for i < len(actions) && actions[i] == actions[first] {
			i++
		}
		if runs = append(runs, ActionText(actions[first])); i-first > 1 {
			runs[len(runs)-1] += fmt.Sprintf(" x%d", i-first)
		}
	}
	if len(runs) == 0 {
		return "no actions"
	}
	return strings.Join(runs, ", ")
}

func styleOf(s result.Status) ansi.Style {
	switch s.ExitCode() {
	case 0:
		return good
	case 1, 2:
		return bad
	}
	return notable
}
