package layouts

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode"
)

const mapHeaderRows = 4

func (p *parser) readMap() error {
	if err := p.readMapHeader(); err != nil {
		return err
	}
	rows := p.rows[mapHeaderRows:]
	if len(rows) != p.Height {
		return p.fault(p.rows[len(p.rows)-1], 0, "the map has %d rows, but its header says %d", len(rows), p.Height)
	}
	p.letters = make([]byte, p.Width*p.Height)
	for y, r := range rows {
		if err := context.Cause(p.ctx); err != nil {
			return err
		}
		for x, letter := range r.text {
			switch {
			case !strings.ContainsRune(".GS@OTWgsotw", letter):
				return p.fault(r, x, "unknown letter %q; a map has '.', 'G' and 'S' for ground, "+
					"'W' for water, and '@', 'O' and 'T' for obstacles", letter)
			case x < p.Width:
				p.letters[p.index(Point{x, y})] = byte(unicode.ToUpper(letter))
			}
		}
		if len(r.text) != p.Width {
			return p.fault(r, min(len(r.text), p.Width), "the row has %d cells, but the header says %d", len(r.text), p.Width)
		}
	}
	return nil
}

func (p *parser) readMapHeader() error {
	for i, wanted := range [mapHeaderRows]string{"type octile", "height", "width", "map"} {
		r := p.rows[min(i, len(p.rows)-1)]
		// The type says how the map's author moved, which is the script's affair. The cells are the same.
		words := strings.Fields(strings.TrimSuffix(strings.ToLower(r.text), "-corner"))
		size := map[string]*int{"height": &p.Height, "width": &p.Width}[wanted]
		if size == nil {
			if i >= len(p.rows) || strings.Join(words, " ") != wanted {
				return p.fault(r, 0, "the header needs '%s' here", wanted)
			}
			continue
		}
		if len(words) != 2 || words[0] != wanted {
			return p.fault(r, 0, "the header needs '%s' and a number here", wanted)
		}
		var err error
		if *size, err = strconv.Atoi(words[1]); *size > maxSide && (err == nil || errors.Is(err, strconv.ErrRange)) {
			return p.tooLarge(r)
		} else if err != nil || *size < 1 {
			return p.fault(r, len(wanted)+1, "the %s must be a whole number above 0", wanted)
		}
	}
	return nil
}
