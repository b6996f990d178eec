package layouts

import (
	"cmp"
	"slices"
	"strings"
)

const pacmanLetters = "%.oPG1234 "

func (p *parser) readPacman() error {
	p.IsPacman, p.Width, p.Height = true, len(p.rows[0].text), len(p.rows)
	if p.Width > maxSide || p.Height > maxSide {
		return p.tooLarge(p.rows[0])
	}
	p.letters = make([]byte, p.Width*p.Height)
	var start *row
	for i, r := range p.rows {
		if err := p.checkPacmanRow(r, i == 0 || i == p.Height-1); err != nil {
			return err
		}
		copy(p.letters[p.index(Point{0, p.Row(i)}):], r.text[:p.Width])
		for x := range p.Width {
			switch at := (Point{x, p.Row(i)}); r.text[x] {
			case ' ', '%':
			case '.':
				p.Food = append(p.Food, at)
			case 'o':
				p.Capsules = append(p.Capsules, at)
			case 'P':
				if start != nil {
					return p.fault(r, x, "a second 'P'; Pacman already starts on line %d", start.line)
				}
				p.Start, start = at, &p.rows[i]
			default:
				p.letters[p.index(at)] = 'G'
				p.Ghosts = append(p.Ghosts, at)
			}
		}
	}
	if start == nil {
		return p.fault(p.rows[0], 0, "no 'P' marks where Pacman starts")
	}
	for _, points := range [][]Point{p.Food, p.Capsules, p.Ghosts} {
		slices.SortFunc(points, func(a, b Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	}
	return nil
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
