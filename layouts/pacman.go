package layouts

import (
	"bytes"
	"context"
	"strings"

	"github.com/pacrepl/pacrepl/internal/budget"
)

const pacmanLetters = "%.oPG1234 "

func (p *parser) readPacman() error {
	p.IsPacman, p.Width, p.Height = true, len(p.rows[0].text), len(p.rows)
	if p.Width > maxSide || p.Height > maxSide {
		return p.tooLarge(p.rows[0])
	}
	p.letters = make([]byte, p.Width*p.Height)
	startLine := 0
	for i, r := range p.rows {
		if err := context.Cause(p.ctx); err != nil {
			return err
		}
		if err := p.checkPacmanRow(r, i == 0 || i == p.Height-1); err != nil {
			return err
		}
		for x := range p.Width {
			at, letter := Point{x, p.Row(i)}, r.text[x]
			switch letter {
			case '1', '2', '3', '4':
				letter = 'G'
			case 'P':
				if startLine != 0 {
					return p.fault(r, x, "a second 'P'; Pacman already starts on line %d", startLine)
				}
				p.Start = at
				startLine = r.line
			}
			p.letters[p.index(at)] = letter
		}
	}
	if startLine == 0 {
		return p.fault(p.rows[0], 0, "no 'P' marks where Pacman starts")
	}
	var err error
	for letter, points := range map[byte]*[]Point{'.': &p.Food, 'o': &p.Capsules, 'G': &p.Ghosts} {
		*points, err = p.pointsOf(letter)
		if err != nil {
			return err
		}
	}
	return nil
}

// pointsOf lists the cells that have the letter, by X and then by Y.
func (p *parser) pointsOf(letter byte) ([]Point, error) {
	count := bytes.Count(p.letters, []byte{letter})
	if count == 0 {
		return nil, nil
	}
	if err := budget.Reserve(p.ctx, 16*int64(count)); err != nil {
		return nil, err
	}
	points := make([]Point, 0, count)
	for x := range p.Width {
		if err := context.Cause(p.ctx); err != nil {
			return nil, err
		}
		for y := range p.Height {
			if p.At(Point{x, y}) == letter {
				points = append(points, Point{x, y})
			}
		}
	}
	return points, nil
}

func (p *parser) checkPacmanRow(r row, isBorder bool) error {
	for x, letter := range r.text {
		switch {
		case !strings.ContainsRune(pacmanLetters, letter):
			return p.fault(r, x, "unknown letter %q; a layout has '%%' wall, '.' food, 'o' capsule, 'P' Pacman, 'G' or '1'-'4' ghost, and space", letter)
		case letter == '%':
		case x >= p.Width:
			return p.fault(r, x, "the row is wider than the first, which has %d cells", p.Width)
		case isBorder || x == 0 || x == p.Width-1:
			return p.fault(r, x, "a gap in the outer wall: %q should be '%%'", letter)
		}
	}
	if len(r.text) < p.Width {
		return p.fault(r, len(r.text), "the row is short: it has %d cells, and the first has %d", len(r.text), p.Width)
	}
	return nil
}
