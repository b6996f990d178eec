package layouts

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

// Parse reads a layout; a fault in it is an [*Error]. The text is a Moving AI
// map if it begins with that format's "type" line.
func Parse(file string, r io.Reader) (*Layout, error) {
	return ParseContext(context.Background(), file, r)
}

// ParseContext is [Parse] within the time and memory limits of ctx. Once ctx is done it returns the cause.
func ParseContext(ctx context.Context, file string, r io.Reader) (*Layout, error) {
	text, err := textfile.DecodeContext(ctx, file, r)
	if err != nil {
		return nil, err
	}
	return parse(ctx, file, text)
}

// row is a line of the text.
type row struct {
	line int
	text string
}

type parser struct {
	*Layout
	ctx  context.Context
	file string
	rows []row
}

func nameOf(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func parse(ctx context.Context, file, text string) (*Layout, error) {
	// The letters take as much again as the text.
	if err := budget.Reserve(ctx, int64(len(text))); err != nil {
		return nil, err
	}
	p := parser{Layout: &Layout{Name: nameOf(file)}, ctx: ctx, file: file}
	for line, text := range textfile.Lines(text) {
		if err := context.Cause(p.ctx); err != nil {
			return nil, err
		}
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
	case strings.HasPrefix(strings.ToLower(p.rows[0].text), "type") || strings.EqualFold(filepath.Ext(file), ".map"):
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
