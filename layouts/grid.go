package layouts

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

// ParseGrid reads any rectangle of characters, of which those in walls cannot be entered. Its top left cell is (0,0).
// A fault in the text is an [*Error]. Once ctx is done it returns the cause.
func ParseGrid(ctx context.Context, file, text, walls string) (*Layout, error) {
	text, err := textfile.DecodeContext(ctx, file, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	p := parser{Layout: &Layout{Name: nameOf(file)}, ctx: ctx, file: file}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	frame := frameWidth(text)
	if err := p.splitGrid(text, frame > 0); err != nil {
		return nil, err
	}
	if err := p.measureGrid(frame); err != nil {
		return nil, err
	}
	if err := p.fillGrid(walls); err != nil {
		return nil, err
	}
	return p.Layout, nil
}

// IsGrid reports whether the layout came from [ParseGrid].
func (l *Layout) IsGrid() bool { return l.characters != nil }

// Character is what a grid's text has at a cell. It is 0 outside the grid, and in a layout that is no grid.
func (l *Layout) Character(p Point) rune {
	if !l.IsGrid() || l.At(p) == 0 {
		return 0
	}
	return l.characters[l.index(p)]
}

func trimEnd(line string) string { return strings.TrimRight(line, " \t\u00a0") }

// frameWidth is the width of a perfect rectangle whose first or last row is all spaces, and otherwise 0.
// No stray space comes out so even, so those are cells.
func frameWidth(text string) int {
	text = strings.Trim(text, "\n")
	first, _, _ := strings.Cut(text, "\n")
	last := text[strings.LastIndex(text, "\n")+1:]
	if strings.TrimSpace(text) == "" || (strings.Trim(first, " ") != "" && strings.Trim(last, " ") != "") {
		return 0
	}
	width := utf8.RuneCountInString(first)
	for line := range strings.SplitSeq(text, "\n") {
		if utf8.RuneCountInString(line) != width {
			return 0
		}
	}
	return width
}

// splitGrid drops the blank lines around the grid. Rows keep their trailing space, which may be cells.
func (p *parser) splitGrid(text string, isFramed bool) error {
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		if err := context.Cause(p.ctx); err != nil {
			return err
		}
		r := row{number, line}
		isBlank := line == "" || (trimEnd(line) == "" && !isFramed)
		switch {
		case isBlank && (len(p.rows) == 0 || len(p.rows) == maxSide):
			continue
		case len(p.rows) == maxSide:
			return p.tooLarge(r)
		case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
			isNoText := func(c rune) bool { return c == 0 || c == utf8.RuneError }
			return p.fault(r, slices.IndexFunc([]rune(line), isNoText), "the row is not UTF-8 text")
		}
		p.rows = append(p.rows, r)
		if !isBlank {
			p.Height = len(p.rows)
		}
	}
	if p.Height == 0 {
		return p.fault(row{line: 1}, 0, "the grid is empty")
	}
	p.rows = p.rows[:p.Height]
	return nil
}

func (r row) cells() int { return utf8.RuneCountInString(trimEnd(r.text)) }

// measureGrid takes the width from the longest row. Any other must reach it, if only with spaces.
func (p *parser) measureGrid(least int) error {
	longest := slices.MaxFunc(p.rows, func(a, b row) int { return a.cells() - b.cells() })
	p.Width = max(longest.cells(), least)
	if p.Width > maxSide {
		return p.tooLarge(longest)
	}
	short := slices.DeleteFunc(slices.Clone(p.rows), func(r row) bool {
		return utf8.RuneCountInString(r.text) >= p.Width
	})
	if len(short) == 0 {
		return nil
	}
	odd, usual := short[0], longest
	if odd.cells() == 0 {
		return p.fault(odd, 0, "a blank line inside the grid")
	}
	if 2*len(short) > p.Height {
		odd, usual = usual, odd
	}
	const ragged = "the grid is ragged: this row is %d wide, but line %d is %d wide"
	return p.fault(odd, short[0].cells(), ragged, odd.cells(), usual.line, usual.cells())
}

func (p *parser) fillGrid(walls string) error {
	const cellBytes = 5
	cells := p.Width * p.Height
	if err := budget.Reserve(p.ctx, cellBytes*int64(cells)); err != nil {
		return err
	}
	p.letters = make([]byte, 0, cells)
	p.characters = make([]rune, 0, cells)
	for _, r := range p.rows {
		if err := context.Cause(p.ctx); err != nil {
			return err
		}
		text := trimEnd(r.text) + strings.Repeat(" ", p.Width-r.cells())
		for _, character := range text {
			letter := byte(' ')
			if strings.ContainsRune(walls, character) {
				letter = '%'
			}
			p.letters = append(p.letters, letter)
			p.characters = append(p.characters, character)
		}
	}
	return nil
}
