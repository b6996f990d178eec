package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batch"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/plot"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

type output struct {
	flag, path string
	write      func(io.Writer, *result.Report) error
}

func (c *Config) outputs() []output {
	all := []output{{"--csv", c.CSV, writeCSV}, {"--html", c.HTML, plot.WritePage}, {"--svg", c.SVG, plot.WriteSVG}}
	return slices.DeleteFunc(all, func(o output) bool { return o.path == "" })
}

// checkOutputs refuses, before any reading, a file that would replace something of value or cannot be written.
func (c *Config) checkOutputs() error {
	outputs := c.outputs()
	for i, o := range outputs {
		if err := o.check(c.Files); err != nil {
			return err
		}
		for _, other := range outputs[:i] {
			if areOneFile(o.path, other.path) {
				return fmt.Errorf("%s and %s both name %s; give each a file of its own", other.flag, o.flag, o.path)
			}
		}
	}
	return console.CheckTable(c.CSV, csvHeading)
}

func (o output) check(inputs []string) error {
	info, err := os.Stat(o.path)
	_, folderErr := os.Stat(filepath.Dir(o.path))
	switch {
	case strings.HasPrefix(o.path, "-"):
		return fmt.Errorf("%s needs a file's name, but was given %s", o.flag, o.path)
	case folderErr != nil:
		return fmt.Errorf("cannot write %s: there is no folder %s", o.path, filepath.Dir(o.path))
	case err == nil && info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", o.path)
	case batch.IsAmong(o.path, inputs):
		return fmt.Errorf("%s %s is an input, and is left alone; write to another file", o.flag, o.path)
	case err == nil && info.Mode().IsRegular() && isScriptOrResults(o.path):
		return fmt.Errorf("%s %s is batch output or a script, and is left alone; write to another file", o.flag, o.path)
	}
	return nil
}

// isScriptOrResults catches "report --csv *.jsonl", where the first of the results is taken for the flag's value.
func isScriptOrResults(path string) bool {
	if slices.Contains([]string{".lua", ".jsonl"}, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	scanner := newScanner(io.LimitReader(file, 1<<20))
	for scanner.Scan() {
		if bytes.HasPrefix(trim(scanner.Bytes()), []byte(lineOpening)) {
			return true
		}
	}
	return false
}

// areOneFile also holds for a file that is yet to be made.
func areOneFile(a, b string) bool {
	shareFolder := batch.IsAmong(filepath.Dir(a), []string{filepath.Dir(b)})
	return batch.IsAmong(a, []string{b}) || (shareFolder && filepath.Base(a) == filepath.Base(b))
}

func (c *Config) writeFiles(report *result.Report) (written []string, err error) {
	for _, o := range c.outputs() {
		var contents bytes.Buffer
		if err := o.write(&contents, report); err != nil {
			return nil, err
		}
		if err := console.WriteWhole(o.path, contents.Bytes()); err != nil {
			return nil, err
		}
		written = append(written, o.path)
	}
	return written, nil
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
				cell = mean.String()
			}
			cells = append(cells, cell)
		}
		rows = append(rows, cells)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func ifGiven(setting float64) string {
	if setting == 0 {
		return ""
	}
	return result.Number(setting).String()
}
