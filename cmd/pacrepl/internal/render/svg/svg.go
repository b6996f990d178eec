// Package svg writes the still picture of runs or of a check.
package svg

import (
	_ "embed"
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

//go:embed sheet.css
var sheetStyle string

// Opening is how every picture begins.
const Opening = `<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" width="`

const margin, gap = 22.0, 20.0

// font is a class of sheet.css. With no way to measure text, charWidth is a generous guess.
type font struct {
	class                 string
	charWidth, lineHeight float64
}

var (
	titleFont   = font{"title", 14.5, 32}
	headingFont = font{"heading", 12, 26}
	proseFont   = font{"prose", 8.8, 22}
	faultFont   = font{"prose faulty", 8.8, 22}
	errorFont   = font{"heading faulty", 12, 26}
	listingFont = font{"board", 8, 19}
	noteFont    = font{"note", 7.6, 19}
)

// sheet is filled from the top down; y is how far.
type sheet struct {
	scene.Canvas
	y float64
}

// Write draws runs side by side, under any counterexamples. The same search always gives the same bytes.
func Write(w io.Writer, subject result.Subject, shading text.Shading) error {
	drawn := scene.New(subject, shading)
	s := &sheet{}
	s.text(titleFont, 0, scene.FullWidth, drawn.Title)
	s.text(proseFont, 0, scene.FullWidth, drawn.Verdicts...)
	for _, notice := range drawn.Notices {
		s.notice(notice)
	}
	for _, example := range drawn.Counterexamples {
		s.y += gap / 2
		s.text(headingFont, 0, scene.FullWidth, example.Title)
		s.figure(example.Figure, 0, scene.FullWidth*2/3)
		s.figure(scene.Flow(example.Cards), 0, scene.FullWidth)
		s.text(proseFont, 0, scene.FullWidth, example.Lines...)
	}
	s.panels(drawn.Panels)
	if drawn.HasShades() {
		drawn.Legend = append(drawn.Legend, drawn.ShadeKey(drawn.Shading))
	}
	s.legend(drawn.Legend)
	s.text(noteFont, 0, scene.FullWidth, drawn.Omissions...)
	_, err := io.WriteString(w, s.document())
	return err
}

// document lays the sheet on its own light card, so that it reads the same on any background.
func (s *sheet) document() string {
	width, height := scene.FullWidth+2*margin, math.Ceil(s.y+2*margin)
	var file scene.Canvas
	file.Add(Opening+`%v" height="%v" viewBox="0 0 %[1]v %[2]v">`, width, height)
	// A checkout may have changed the line ends of the embedded files.
	file.Add("\n<style>\n%s</style>\n", strings.ReplaceAll(scene.Style+sheetStyle, "\r", ""))
	file.Add(`<rect class="sheet" x=".5" y=".5" width="%v" height="%v" rx="10"/>`, width-1, height-1)
	file.Place(s.Figure(width, height), margin, margin, 1)
	file.Add("</svg>\n")
	return file.String()
}

func (s *sheet) text(f font, x, width float64, paragraphs ...string) {
	for _, paragraph := range paragraphs {
		for line := range strings.Lines(ansi.Wrap(paragraph, int(width/f.charWidth), "")) {
			s.y += f.lineHeight
			s.Text(f.class, x, s.y-f.lineHeight/4, strings.TrimSuffix(line, "\n"))
		}
	}
}

func (s *sheet) notice(notice scene.Notice) {
	s.y += gap / 2
	heading := headingFont
	if notice.IsError {
		heading = errorFont
	}
	s.text(heading, 0, scene.FullWidth, notice.Title)
	s.text(proseFont, 0, scene.FullWidth, notice.Prose)
	s.text(listingFont, gap, scene.FullWidth-gap, strings.ReplaceAll(notice.Listing, "\t", "  "))
	if notice.Command != "" {
		s.text(proseFont, 0, scene.FullWidth, notice.CommandCaption)
		s.command(notice.Command)
	}
}

// command wraps within one element, and drops no space, so that it is copied as the one line that it is.
func (s *sheet) command(line string) {
	s.Add(`<text class="%s">`, listingFont.class)
	for part := range slices.Chunk([]rune(line), int((scene.FullWidth-gap)/listingFont.charWidth)) {
		s.y += listingFont.lineHeight
		s.Add(`<tspan x="%v" y="%v">`, gap, s.y-listingFont.lineHeight/4)
		_ = xml.EscapeText(s, []byte(string(part)))
		s.Add(`</tspan>`)
	}
	s.Add(`</text>`)
}

func (s *sheet) figure(figure scene.Figure, x, width float64) {
	if figure.Markup == "" {
		return
	}
	const space = 6
	scale := min(1, width/figure.Width)
	s.Place(figure, x, s.y+space, scale)
	s.Add("\n")
	s.y += figure.Height*scale + 2*space
}

func (s *sheet) panels(panels []scene.Panel) {
	columns := min(len(panels), 2)
	if len(panels) > 4 {
		columns = 3
	}
	if slices.ContainsFunc(panels, func(panel scene.Panel) bool { return panel.View == scene.OnMap }) {
		columns = 1 // Its labels could not be read at half the size.
	}
	width := (scene.FullWidth+gap)/float64(columns) - gap
	top, bottom := s.y, s.y
	for i, panel := range panels {
		if i%columns == 0 {
			top = bottom + gap/2
		}
		x := float64(i%columns) * (width + gap)
		s.y = top
		s.text(headingFont, x, width, panel.Label)
		s.text(proseFont, x, width, panel.Summary)
		s.figure(panel.Work, x, width)
		s.figure(panel.Figure, x, width)
		if len(panels) == 1 {
			s.figure(scene.Flow(panel.Cards), x, width)
		}
		if panel.IsFaulty {
			s.text(faultFont, x, width, panel.Headline)
		}
		s.text(noteFont, x, width, slices.Concat(panel.Omissions, panel.LabelOmission())...)
		bottom = max(bottom, s.y)
	}
	s.y = bottom
}

func (s *sheet) legend(keys []scene.Key) {
	const rowHeight, space = 28.0, 6.0
	x := math.Inf(1)
	for _, key := range keys {
		width := key.Figure.Width + space + proseFont.charWidth*float64(len(key.Meaning))
		if x+width > scene.FullWidth {
			x, s.y = 0, s.y+rowHeight
		}
		s.Place(key.Figure, x, s.y-key.Figure.Height, 1)
		s.Text(proseFont.class, x+key.Figure.Width+space, s.y-4, key.Meaning)
		x += width + gap
	}
}
