// Package plot draws a report: instances solved against time, and a scatter of two configurations' expansions.
// The same report always gives the same bytes, and their number does not grow with that of the instances.
package plot

import (
	"io"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// plotted is a figure, and what it shows for one who cannot see it.
type plotted struct {
	scene.Figure
	Description string
}

func plots(report *result.Report) []plotted {
	all := []plotted{{coverage(report), "Instances solved against time, for each configuration"}}
	if report.Scatter != nil {
		all = append(all, plotted{scatter(report), "Expansions of two configurations, on logarithmic axes"})
	}
	return all
}

func nameOf(c result.Configuration) string { return scene.Clip(text.ConfigurationName(c), nameLength) }

// WriteSVG draws the plots side by side, on white.
func WriteSVG(w io.Writer, report *result.Report) error {
	const margin = 8.0
	var sheet scene.Canvas
	width := margin
	height := 0.0
	for _, p := range plots(report) {
		sheet.Place(p.Figure, width, margin, 1)
		width += p.Width + margin
		height = max(height, p.Height+margin)
	}
	var file scene.Canvas
	file.Add(`<svg xmlns="http://www.w3.org/2000/svg" width="%v" height="%v" viewBox="0 0 %[1]v %[2]v">`, width, height)
	file.Add("\n"+`<rect width="%v" height="%v" fill="#ffffff"/>`+"\n%s</svg>\n", width, height, sheet.String())
	_, err := io.WriteString(w, file.String())
	return err
}
