package scene

import (
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/layouts"
)

const mostLetters = 24_000

// drawLetters writes a text grid's characters on its open cells.
func (c *composer) drawLetters(m *maze) {
	layout := m.grid.layout
	if !layout.IsGrid() || m.grid.Scale > 1 {
		return
	}
	// Text is set large and scaled down, since some programs round a font's size to whole units.
	const side = 20.0
	var letters Canvas
	count := 0
	for cell := range layout.Width * layout.Height {
		at := layouts.Point{X: cell % layout.Width, Y: cell / layout.Width}
		letter := text.LetterAt(layout, at)
		if letter == "" {
			continue
		}
		count++
		if count > mostLetters/c.shares {
			c.omit("The grid has too many letters to draw.")
			return
		}
		centre := m.grid.centre(at)
		letters.Text("letter", centre.x*side, (centre.y+0.25)*side, letter)
	}
	m.Add(`<g class="letters" transform="scale(%v)" font-family="monospace" font-size="14" `, 1/side)
	// The outline keeps a letter legible where the plan runs under it.
	m.Add(`stroke="#fff" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke" `)
	m.Add(`text-anchor="middle" fill="#1c2033" pointer-events="none">%s</g>`, letters.String())
}
