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

// csvHeading is how the first row of a report begins, in every release.
var csvHeading = []string{
	"algorithm", "heuristic", "weight", "width", "ties", "settings",
	"jobs", "solved", "mismatched", "unsolvable", "limited", "errors", "common",
	"meanExpanded", "meanSeconds", "meanRatio",
}

var findingsHeading = []string{"won", "wins", "largestWins", "failures", "scripts", "files"}

func writeCSV(w io.Writer, report *result.Report) error {
	rows := [][]string{slices.Concat(csvHeading, findingsHeading)}
	for i, c := range report.Configurations {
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
		rows = append(rows, append(cells, findings(report, i+1)...))
	}
	return text.WriteCSV(w, rows)
}

// findings are the cells under findingsHeading, for a configuration by its number.
func findings(report *result.Report, number int) []string {
	const mostListed = 50
	c := report.Numbered(number)
	var wins, failures []string
	for _, win := range c.Wins.Largest {
		wins = append(wins, text.WinText(win))
	}
	for _, failed := range report.Failures {
		for _, job := range failed.Jobs {
			if job.Configuration == number {
				failures = append(failures, failed.Instance+" ("+string(job.Status)+")")
			}
		}
	}
	list := func(items []string, total int) string { return text.CSVCell(text.Listed(items, total, mostListed)) }
	return []string{
		strconv.FormatBool(slices.Contains(report.Winners, number)), strconv.Itoa(c.Wins.Count),
		list(wins, len(wins)), list(failures, c.Jobs-c.Solved),
		list(text.ScriptNames(report), len(report.Scripts)), list(report.Files, len(report.Files)),
	}
}

func ifGiven(setting float64) string {
	if setting == 0 {
		return ""
	}
	return result.Number(setting).Exact()
}
