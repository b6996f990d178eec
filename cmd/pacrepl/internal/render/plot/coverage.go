package plot

import (
	"fmt"
	"math"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const mostCurves = 30

// The colours are Okabe and Ito's, which colour-blind readers can tell apart, and the dashes are for print in grey.
// There is one dash fewer, so that no two of the curves have the same pair.
var (
	colours = []string{"#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9"}
	dashes  = []string{"none", "7 3", "2 2.5", "9 3 2 3", "14 4", "7 2.5 2 2.5 2 2.5"}
)

func stroke(curve int) string {
	const pattern = `fill="none" stroke="%s" stroke-width="1.8" stroke-dasharray="%s"`
	return fmt.Sprintf(pattern, colours[curve%len(colours)], dashes[curve%len(dashes)])
}

// coverage plots how many instances each configuration solved within a time.
func coverage(report *result.Report) scene.Figure {
	shown := report.Configurations[:min(len(report.Configurations), mostCurves)]
	scale := timeScale(shown)
	most := 0
	for _, configuration := range shown {
		most = max(most, configuration.Jobs)
	}
	counts, ceiling := countTicks(most)

	c := newChart("Instances solved against time")
	c.frame(scale.ticks(powerOfTen), counts)
	c.nameAxes("Time for each instance (s)", "Instances solved")
	for i, configuration := range shown {
		c.Add(`<path %s d="M%v %v`, stroke(i), left, bottom)
		c.steps(configuration.Times, scale, ceiling)
		c.Add(`H%v"/>`+"\n", right)
		solved := fmt.Sprintf("%s of %s", words.Count(configuration.Solved), words.Count(configuration.Jobs))
		x, y := c.key(nameOf(configuration) + ": " + solved)
		c.Add(`<path %s d="M%v %vh32"/>`, stroke(i), x-16, y)
	}
	if hidden := len(report.Configurations) - len(shown); hidden > 0 {
		c.note("Left out: " + words.Plural(hidden, "more configuration") + ".")
	}
	return c.finish()
}

func timeScale(configurations []result.Configuration) logScale {
	least := math.Inf(1)
	most := 0.0
	for _, c := range configurations {
		if len(c.Times) > 0 {
			least = min(least, c.Times[0])
			most = max(most, c.Times[len(c.Times)-1])
		}
	}
	if most == 0 {
		return newLogScale(1e-3, 1, side)
	}
	return newLogScale(least, most, side)
}

// steps climbs once for all the times in one column of the picture, which bounds the size of the path.
func (c *chart) steps(times []float64, scale logScale, ceiling int) {
	column := func(i int) float64 { return math.Round(scale.at(times[i])*2) / 2 }
	for i := range times {
		if i+1 == len(times) || column(i+1) > column(i) {
			c.Add(`H%vV%v`, left+column(i), bottom-side*float64(i+1)/float64(ceiling))
		}
	}
}
