package plot

import (
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
)

// A chart is as wide as a phone or a paper's column, with a square frame.
const (
	chartWidth = 390.0
	side       = 290.0
	left       = 78.0
	top        = 38.0
	right      = left + side
	bottom     = top + side

	lineHeight = 16.0
	// With no way to measure text, charWidth is a generous guess.
	charWidth = 6.6
	// nameLength is the most characters kept of a name.
	nameLength = 120

	ink  = "#1a1a1a"
	grey = "#555555"
	grid = "#e4e4e4"
)

// chart is a frame with captions under it; y is how far down those reach.
// It uses attributes and no style sheet, so that drawing programs and converters read it as browsers do.
type chart struct {
	scene.Canvas
	y float64
}

// tick is a mark at a distance along an axis. A minor one has no label. A label is markup.
type tick struct {
	at    float64
	label string
}

func newChart(title string) *chart {
	c := &chart{y: bottom + 22}
	c.Add(`<g font-family="Helvetica, Arial, sans-serif" font-size="12" fill="%s">`, ink)
	c.text(`font-size="14" font-weight="bold" text-anchor="middle"`, left+side/2, 18, title)
	return c
}

func (c *chart) finish() scene.Figure {
	c.Add("</g>\n")
	return c.Figure(chartWidth, math.Ceil(c.y+10))
}

func (c *chart) text(attributes string, x, y float64, text string) {
	c.Add(`<g %s>`, attributes)
	c.Text("label", x, y, text)
	c.Add("</g>\n")
}

func (c *chart) line(colour string, x1, y1, x2, y2 float64) {
	c.Add(`<path d="M%v %vL%v %v" stroke="%s"/>`, x1, y1, x2, y2, colour)
}

func (c *chart) frame(across, up []tick) {
	for _, t := range across {
		x := left + t.at
		if t.label != "" {
			c.line(grid, x, top, x, bottom)
			c.Add(`<text x="%v" y="%v" text-anchor="middle">%s</text>`, x, bottom+20, t.label)
		}
		c.line(ink, x, bottom, x, bottom+t.length())
	}
	for _, t := range up {
		y := bottom - t.at
		if t.label != "" {
			c.line(grid, left, y, right, y)
			c.Add(`<text x="%v" y="%v" text-anchor="end">%s</text>`, left-8, y+4, t.label)
		}
		c.line(ink, left, y, left-t.length(), y)
	}
	c.Add(`<rect x="%v" y="%v" width="%v" height="%[3]v" fill="none" stroke="%s"/>`+"\n", left, top, side, ink)
}

func (t tick) length() float64 {
	if t.label == "" {
		return 2.5
	}
	return 5
}

func wrap(text string, width float64) []string {
	return strings.Split(ansi.Wrap(text, int(width/charWidth), ""), "\n")
}

// nameAxes has room for two lines beside each axis.
func (c *chart) nameAxes(across, up string) {
	const centred = `text-anchor="middle"`
	for _, line := range twoLines(across) {
		c.y += lineHeight
		c.text(centred, left+side/2, c.y, line)
	}
	c.y += lineHeight / 2
	lines := twoLines(up)
	for i, line := range lines {
		fromLeft := 30 - lineHeight*float64(len(lines)-1-i)
		c.text(centred+` transform="rotate(-90)"`, -(top + side/2), fromLeft, line)
	}
}

func twoLines(text string) []string {
	lines := wrap(text, side+30)
	if len(lines) > 2 {
		return []string{lines[0], lines[1] + "…"}
	}
	return lines
}

// key adds a line to the legend. It returns where the middle of the sample belongs.
func (c *chart) key(meaning string) (x, y float64) {
	const sampleWidth = 40
	y = c.y + lineHeight - 4
	c.paragraph(`fill="`+ink+`"`, left+sampleWidth, meaning)
	return left + 16, y
}

func (c *chart) note(text string) { c.paragraph(`fill="`+grey+`"`, left, text) }

func (c *chart) paragraph(attributes string, x float64, text string) {
	for _, line := range wrap(text, chartWidth-x) {
		c.y += lineHeight
		c.text(attributes, x, c.y, line)
	}
}
