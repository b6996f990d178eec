package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
)

// Shades differ in glyph as well as colour. Each sets both of its colours, so
// that it reads the same on any background.
var shades = []struct {
	glyph                  string
	background, foreground ansi.IndexedColor
}{{".", 229, 143}, {":", 222, 137}, {"+", 215, 173}, {"#", 209, 167}}

var wallStyle = ansi.Style{}.ForegroundColor(ansi.IndexedColor(61))

// tile is what one character cell shows of a square block of the maze.
type tile struct {
	isWall bool
	// shade indexes shades, or is -1.
	shade int
	mark  mark
	// letter is empty but on a text grid at full size.
	letter string
}

// fit returns how many columns a tile takes, and how many cells a side it stands for.
func fit(layout *layouts.Layout, width, height int) (columns, scale int) {
	if layout.Width <= width && 2*layout.Width > width && layout.Height <= height {
		return 1, 1
	}
	up := func(a, b int) int { return (a + b - 1) / max(b, 1) }
	return 2, max(1, up(layout.Width, width/2), up(layout.Height, height))
}

func (pic *picture) tiles(scale int) [][]tile {
	l := pic.layout
	rows := make([][]tile, (l.Height+scale-1)/scale)
	for row := range rows {
		for column := 0; column*scale < l.Width; column++ {
			rows[row] = append(rows[row], pic.tileAt(column*scale, row*scale, scale))
		}
	}
	for at, m := range pic.marks {
		t := &rows[l.Row(at.Y)/scale][at.X/scale]
		// The glyph breaks ties, so that the order of the map cannot show.
		if t.isWall = false; m.layer > t.mark.layer || (m.layer == t.mark.layer && m.glyph > t.mark.glyph) {
			t.mark = m
		}
	}
	return rows
}

func (pic *picture) tileAt(left, top, scale int) tile {
	l := pic.layout
	cells, walls, shaded, sum := 0, 0, 0, 0.0
	for row := top; row < min(top+scale, l.Height); row++ {
		for x := left; x < min(left+scale, l.Width); x++ {
			cells++
			if at := (layouts.Point{X: x, Y: l.Row(row)}); l.IsWall(at) {
				walls++
			} else if shade, ok := pic.shade(at); ok {
				shaded, sum = shaded+1, sum+shade
			}
		}
	}
	t := tile{isWall: 5*walls > 3*cells, shade: -1}
	if scale == 1 {
		t.letter = LetterAt(l, layouts.Point{X: left, Y: l.Row(top)})
	}
	if shaded > 0 && !t.isWall {
		t.shade = min(int(sum/float64(shaded)*float64(len(shades))), len(shades)-1)
	}
	return t
}

func (p *Printer) drawTile(t tile, columns int) string {
	if t.isWall {
		return p.paint(wallStyle, strings.Repeat("█", columns))
	}
	glyph, style := " ", plain
	if t.shade >= 0 {
		glyph, style = shades[t.shade].glyph, style.BackgroundColor(shades[t.shade].background).ForegroundColor(shades[t.shade].foreground)
	}
	const black, white, yellow, red, green, blue ansi.IndexedColor = 16, 231, 226, 160, 157, 26
	switch t.mark.layer {
	case noLayer:
		if t.letter != "" && t.shade >= 0 {
			style = plain.BackgroundColor(shades[t.shade].background).ForegroundColor(black)
		}
	case pacmanLayer:
		style = bold.BackgroundColor(yellow).ForegroundColor(black)
	case goalLayer:
		style = bold.BackgroundColor(blue).ForegroundColor(white)
	case faultLayer:
		style = bold.BackgroundColor(red).ForegroundColor(white)
	case frontierLayer, onwardLayer:
		style = bold.BackgroundColor(green).ForegroundColor(black)
	default:
		if style = bold; t.shade >= 0 {
			style = bold.BackgroundColor(shades[t.shade].background).ForegroundColor(black)
		}
	}
	if t.mark.layer != noLayer {
		glyph = string(t.mark.glyph)
	}
	if t.letter != "" {
		return p.paint(style, p.withLetter(t, glyph, columns))
	}
	return p.paint(style, glyph+strings.Repeat(" ", columns-1))
}

// render draws a picture within a size, scaled down if need be.
func (p *Printer) render(pic *picture, width, height int) (lines []string) {
	columns, scale := fit(pic.layout, width, height)
	for _, row := range pic.tiles(scale) {
		var line strings.Builder
		for _, t := range row {
			line.WriteString(p.drawTile(t, columns))
		}
		lines = append(lines, line.String())
	}
	if scale > 1 {
		lines = append(lines, ansi.Truncate(fmt.Sprintf("scaled 1:%d from %d x %d", scale, pic.layout.Width, pic.layout.Height), width, ""))
	}
	return lines
}

// stillHeight lets a picture scroll a little before it is scaled down.
func (p *Printer) stillHeight() int { return max(p.Height-2, 64) }

func (p *Printer) draw(pic *picture) { p.write(p.render(pic, p.Width, p.stillHeight())...) }

func (p *Printer) ramp(low, high string) string {
	var ramp strings.Builder
	for shade := range shades {
		ramp.WriteString(p.drawTile(tile{shade: shade}, 2))
	}
	return low + " " + ramp.String() + " " + high
}

func (p *Printer) key(m mark, meaning string) string {
	return p.drawTile(tile{shade: -1, mark: m}, 1) + " " + meaning
}

func (p *Printer) shadingKey(shading Shading) string {
	if shading == ByCount {
		return p.ramp("expanded once", "most often")
	}
	return p.ramp("expanded first", "last")
}

func (p *Printer) legend(keys ...string) { p.sideBySide(slices.Collect(slices.Chunk(keys, 1))) }

// Heat prints a maze shaded by value.
func (p *Printer) Heat(heat *result.Heat) {
	highest := 0.0
	pic := newPicture(heat.Layout)
	for at, value := range heat.Values {
		if result.Number(value).String() == "inf" {
			pic.put(at, mark{faultLayer, faultGlyph})
		} else if highest = max(highest, value); value < 0 {
			pic.put(at, mark{faultLayer, '!'})
		}
	}
	pic.shade = func(at layouts.Point) (float64, bool) {
		value, ok := heat.Values[at]
		return max(0, min(1, value/max(highest, 1e-300))), ok
	}
	p.draw(pic)
	keys := []string{p.ramp("0", result.Number(highest).Short())}
	infinite, negative, gap := "dead end", "overestimate", " falls short of the true cost"
	if heat.IsReward() {
		infinite, negative, gap = "infinite", "below 0", " lies above the true reward"
	}
	if len(pic.marks) > 0 {
		keys = append(keys, p.key(mark{faultLayer, faultGlyph}, infinite), p.key(mark{faultLayer, '!'}, negative))
	}
	p.legend(keys...)
	title := "The value of " + heat.Heuristic
	if heat.IsGap {
		title = "How far " + heat.Heuristic + gap
	}
	p.Say("%s, at the first state to reach each cell.", title)
	if !heat.Complete {
		p.Say("Only the states nearest the start were examined.")
	}
}

// Layout prints a maze as it is before any search.
func (p *Printer) Layout(layout *layouts.Layout) {
	p.draw(runPicture(&result.Run{Layout: layout}, ByOrder))
	if layout.IsGrid() {
		p.Say("%s: %d x %d.", layout.Name, layout.Width, layout.Height)
		return
	}
	p.Say("%s: %d x %d, %s.", layout.Name, layout.Width, layout.Height, words.Plural(len(layout.Food), "dot"))
}
