package report

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/plot"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// checkOutputs refuses, before any reading, a file that would replace something of value or cannot be written.
func (c *Config) checkOutputs() error {
	return console.CheckOutputs(c.Files, console.Output{Flag: "--csv", Path: c.CSV, Heading: csvHeading},
		console.Output{Flag: "--html", Path: c.HTML}, console.Output{Flag: "--svg", Path: c.SVG})
}

func (c *Config) writeFiles(report *result.Report) (written []string, err error) {
	written = slices.DeleteFunc([]string{c.CSV, c.HTML, c.SVG}, func(path string) bool { return path == "" })
	return written, errors.Join(
		console.Write(c.CSV, report, writeCSV),
		console.Write(c.HTML, report, plot.WritePage),
		console.Write(c.SVG, report, plot.WriteSVG),
	)
}

var csvHeading = []string{
	"algorithm", "heuristic", "weight", "width", "ties", "settings",
	"jobs", "solved", "mismatched", "unsolvable", "limited", "errors", "common",
	"meanExpanded", "meanSeconds", "meanRatio",
}

func writeCSV(w io.Writer, report *result.Report) error {
	rows := [][]string{csvHeading}
	for _, c := range report.Configurations {
		cells := []string{
			text.CSVCell(c.Algorithm), text.CSVCell(c.Heuristic), ifGiven(c.Weight), ifGiven(float64(c.Width)),
			text.CSVCell(c.Ties), text.CSVCell(strings.Join(text.Conditions(c), ", ")),
		}
		for _, n := range []int{c.Jobs, c.Solved, c.Mismatched, c.Unsolvable, c.Limited, c.Errors, report.Common} {
			cells = append(cells, strconv.Itoa(n))
		}
		for _, mean := range []*result.Number{c.MeanExpanded, c.MeanSeconds, c.MeanRatio} {
			cell := ""
			if mean != nil {
				cell = mean.Exact()
			}
			cells = append(cells, cell)
		}
		rows = append(rows, cells)
	}
	return text.WriteCSV(w, rows)
}

func ifGiven(setting float64) string {
	if setting == 0 {
		return ""
	}
	return result.Number(setting).Exact()
}
