package plot

import (
	"fmt"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	// band parts the edge, where the unsolved lie, from the highest count.
	band = 16.0
	// One mark stands for all in a square this wide, which bounds the size of the picture.
	markCell = 2.5
)

// scatter plots two configurations' expansions against each other.
func scatter(report *result.Report) scene.Figure {
	points := report.Scatter.Points
	scale := expansionScale(points)
	ticks := scale.ticks(powerOfTen)
	across := nameOf(report.Configurations[report.Scatter.X])
	up := nameOf(report.Configurations[report.Scatter.Y])

	c := newChart("Expansions")
	c.Add(`<path d="M%v %vH%vV%vh%vV%vH%[1]vz" fill="#f2f2f2"/>`, left, top, right, bottom, -band, top+band)
	c.frame(ticks, ticks)
	c.text(`font-size="11" text-anchor="end"`, left-6, top+2, "unsolved")
	c.text(`font-size="11" text-anchor="end" transform="rotate(-90)"`, -top-band, right+16, "unsolved")
	c.marks(points, scale)
	c.Add(`<path d="M%v %vL%v %v" stroke="%s" stroke-dasharray="5 3"/>`+"\n", left, bottom, right, top, grey)
	c.nameAxes(across, up)
	c.scatterLegend(report)
	return c.finish()
}

func isUnsolved(expanded float64) bool { return math.IsInf(expanded, 1) }

func expansionScale(points []result.Expansions) logScale {
	least := math.Inf(1)
	most := float64(result.LeastExpanded)
	for _, p := range points {
		for _, expanded := range [...]float64{p.X, p.Y} {
			if !isUnsolved(expanded) {
				least = min(least, expanded)
				most = max(most, expanded)
			}
		}
	}
	return newLogScale(min(least, most), most, side-band)
}

func (c *chart) marks(points []result.Expansions, scale logScale) {
	isTaken := map[[2]int]bool{}
	for _, p := range points {
		x := left + min(scale.at(p.X), side)
		y := bottom - min(scale.at(p.Y), side)
		cell := [2]int{int(x / markCell), int(y / markCell)}
		if isTaken[cell] {
			continue
		}
		isTaken[cell] = true
		if isUnsolved(p.X) || isUnsolved(p.Y) {
			c.cross(x, y)
		} else {
			c.dot(x, y)
		}
	}
}

func (c *chart) dot(x, y float64) {
	c.Add(`<circle cx="%v" cy="%v" r="2.4" fill="%s" opacity=".6"/>`, x, y, colours[0])
}

func (c *chart) cross(x, y float64) {
	c.Add(`<path d="M%v %vl6 6m0-6l-6 6" stroke="%s" stroke-width="1.3"/>`, x-3, y-3, colours[1])
}

func (c *chart) scatterLegend(report *result.Report) {
	points := report.Scatter.Points
	if len(points) == 0 {
		c.note("These two were run on no instance in common.")
		return
	}
	var unsolved, equal int
	for _, p := range points {
		if isUnsolved(p.X) || isUnsolved(p.Y) {
			unsolved++
		} else if p.X == p.Y {
			equal++
		}
	}
	c.dot(c.key("solved by both: " + words.Count(len(points)-unsolved)))
	c.cross(c.key("unsolved by one or both: " + words.Count(unsolved)))
	x, y := c.key("equal expansions: " + words.Count(equal))
	c.Add(`<path d="M%v %vh32" stroke="%s" stroke-dasharray="5 3"/>`, x-16, y, grey)
	for i, side := range report.Pair {
		name, where := nameOf(report.Numbered(side.Configuration)), [...]string{"Above", "Below"}[i]
		note := fmt.Sprintf("%s the line, %s won %s.", where, name, words.Count(side.Wins.Count))
		if len(side.Wins.Largest) > 0 {
			note += " Largest: " + text.WinText(side.Wins.Largest[0]) + "."
		}
		c.y += lineHeight / 4
		c.note(note)
	}
}
