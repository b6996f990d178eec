package layouts

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

// Parse reads a layout; a fault in it is an [*Error]. The text is a Moving AI
// map if it begins with that format's "type" line.
func Parse(file string, r io.Reader) (*Layout, error) {
	text, err := textfile.Decode(file, r)
	if err != nil {
		return nil, err
	}
	return parse(file, text)
}

// row is a line that is not blank.
type row struct {
	line int
	text string
}

type parser struct {
	*Layout
	file string
	rows []row
}

func parse(file, text string) (*Layout, error) {
	p := parser{Layout: &Layout{Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))}, file: file}
	for line, text := range textfile.Lines(text) {
		if text != "" {
			p.rows = append(p.rows, row{line, text})
		}
		if len(p.rows) > maxSide+mapHeaderRows {
			return nil, p.tooLarge(p.rows[len(p.rows)-1])
		}
	}
	var err error
	switch {
	case len(p.rows) == 0:
		err = p.fault(row{line: 1}, 0, "the layout is empty")
	case strings.HasPrefix(p.rows[0].text, "type") || filepath.Ext(file) == ".map":
		err = p.readMap()
	default:
		err = p.readPacman()
	}
	if err != nil {
		return nil, err
	}
	return p.Layout, nil
}

// fault takes the column counted from 0.
func (p *parser) fault(at row, column int, format string, args ...any) error {
	return &Error{p.file, at.line, column + 1, fmt.Sprintf(format, args...)}
}

func (p *parser) tooLarge(at row) error {
	return p.fault(at, 0, "the layout is over the limit of %d x %d cells", maxSide, maxSide)
}
