package scene

import (
	_ "embed"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/internal/words"
)

// Style colours the classes that figures use, for a light background.
//
//go:embed scene.css
var Style string

// The most characters kept of each kind of text.
const (
	NameLength     = 60
	StateLength    = 240
	BoardLength    = 600
	SentenceLength = 1000
)

// Clip cuts a text to a number of characters, and spells out its control codes.
func Clip(text string, most int) string {
	for offset := range text {
		if most--; most < 0 {
			return words.Safe(text[:offset]) + "…"
		}
	}
	return words.Safe(text)
}

// Figure is SVG markup that fills a box whose top left is the origin.
type Figure struct {
	Width, Height float64
	Markup        string
}

// Canvas collects markup.
type Canvas struct{ strings.Builder }

// Add appends markup. A string from a script must go through Text instead.
func (c *Canvas) Add(format string, args ...any) {
	for i, arg := range args {
		if number, ok := arg.(float64); ok {
			// Rounding keeps the file small, and the same on every processor.
			args[i] = strconv.FormatFloat(math.Round(number*1000)/1000, 'f', -1, 64)
		}
	}
	fmt.Fprintf(&c.Builder, format, args...)
}

// Text appends one line of any text, with its baseline at y.
func (c *Canvas) Text(class string, x, y float64, text string) {
	c.Add(`<text class="%s" x="%v" y="%v">`, class, x, y)
	_ = xml.EscapeText(c, []byte(text))
	c.Add(`</text>`)
}

// Place appends a figure, moved and scaled.
func (c *Canvas) Place(figure Figure, x, y, scale float64) {
	c.Add(`<g transform="translate(%v %v) scale(%v)">%s</g>`, x, y, scale, figure.Markup)
}

// Figure is what has been drawn so far.
func (c *Canvas) Figure(width, height float64) Figure { return Figure{width, height, c.String()} }

type vector struct{ x, y float64 }

func (v vector) plus(w vector, times float64) vector { return vector{v.x + w.x*times, v.y + w.y*times} }

func (v vector) towards(w vector) vector {
	length := math.Hypot(w.x-v.x, w.y-v.y)
	return vector{(w.x - v.x) / length, (w.y - v.y) / length}
}

func (v vector) rounded() [2]float64 {
	return [2]float64{math.Round(v.x*1000) / 1000, math.Round(v.y*1000) / 1000}
}

// right is a quarter turn clockwise on the screen.
func (v vector) right() vector { return vector{-v.y, v.x} }
