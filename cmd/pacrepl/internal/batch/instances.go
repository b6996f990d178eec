package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/internal/tolerance"
	"github.com/pacrepl/pacrepl/layouts"
)

const layoutColumn, expectedColumn = "layout", "expected"

// instance is a row on one layout.
type instance struct {
	row
	// layout is as the user named it. It is empty for a scenario's own map, or the script's default.
	layout   string
	expected *result.Number
	// rounding is how far expected may be off for want of digits.
	rounding float64
}

// suite is the instances of a batch, and what their columns mean.
type suite struct {
	*table
	instances []instance
	// params are the columns that are offered to the script.
	params    map[string]int
	tolerance float64
}

func readSuite(config *Config) (*suite, error) {
	// A context that is over lets a layout be found, and leaves the reading to a worker and its limits.
	over, cancel := context.WithCancel(context.Background())
	cancel()
	for _, name := range config.Layouts {
		_, err := layouts.FindContext(over, textfile.OS{}, name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if config.Instances == "" {
		if config.Expect != "" {
			return nil, errors.New("--expect names a column, so it needs --instances")
		}
		return newSuite(&table{rows: []row{{}}}, config)
	}
	text, err := textfile.Read(textfile.OS{}, config.Instances)
	if err != nil {
		return nil, fmt.Errorf("--instances: %w", err)
	}
	t, err := parseTable(config.Instances, text)
	if err != nil {
		return nil, err
	}
	return newSuite(t, config)
}

func newSuite(t *table, config *Config) (*suite, error) {
	s := &suite{table: t, params: map[string]int{}, tolerance: tolerance.Noise}
	expectedName := expectedColumn
	if t.isScenario {
		s.tolerance, expectedName = scenarioTolerance, lengthColumn
	}
	if config.Tolerance != nil {
		s.tolerance = *config.Tolerance
	}
	layoutAt, expectedAt := t.find(layoutColumn), t.find(cmp.Or(config.Expect, expectedName))
	if expectedAt < 0 && config.Expect != "" {
		return nil, fmt.Errorf("%s has no column %q; choose from %s", t.file, config.Expect, strings.Join(t.columns, ", "))
	}
	for i, name := range t.columns {
		if i != layoutAt && i != expectedAt && (!t.isScenario || name == startColumn || name == goalColumn) {
			s.params[name] = i
		}
	}
	for _, r := range t.rows {
		expected, err := t.expectedCost(r, expectedAt)
		if err != nil {
			return nil, err
		}
		rounding := 0.0
		if t.isScenario && config.Tolerance == nil {
			rounding = roundingOf(r.cell(expectedAt))
		}
		names := config.Layouts
		if own := r.cell(layoutAt); own != "" || len(names) == 0 {
			names = []string{own}
		}
		for _, name := range names {
			s.instances = append(s.instances, instance{r, name, expected, rounding})
		}
		if len(s.instances) > maxJobs {
			return nil, errTooManyJobs
		}
	}
	line, err := t.decimals.Check(t.delimiter)
	if err != nil {
		return nil, t.faultf(line, "%v", err)
	}
	return s, nil
}

func (t *table) expectedCost(r row, column int) (*result.Number, error) {
	cell := r.cell(column)
	if cell == "" || cell == "-" {
		return nil, nil
	}
	cost, err := strconv.ParseFloat(t.decimals.WithPoint(r.line, cell), 64)
	if err != nil || math.IsNaN(cost) || math.IsInf(cost, 0) {
		return nil, t.faultf(r.line, "%s is %.40q; write a cost such as 1234.5, or - to expect nothing", t.columns[column], cell)
	}
	return new(result.Number(cost)), nil
}

// source is the problem of one instance.
func (s *suite) source(base lab.Source, in instance) lab.Source {
	base.Layout = s.layoutName(in)
	base.OptionalParams = map[string]string{}
	for name, column := range s.params {
		if cell := in.cell(column); cell != "" {
			base.OptionalParams[name] = cell
		}
	}
	return base
}

// layoutName is empty for the script's default.
func (s *suite) layoutName(in instance) string {
	if s.isScenario && in.layout == "" {
		return s.mapBeside(in.cell(s.find(mapColumn)))
	}
	return in.layout
}

// fields are what the output says of an instance.
func (s *suite) fields(in instance) map[string]string {
	fields := map[string]string{}
	for i, name := range s.columns {
		fields[name] = in.cell(i)
	}
	if in.layout != "" && in.cell(s.find(layoutColumn)) == "" {
		fields[layoutColumn] = in.layout
	}
	return fields
}

// place tells people which instance is meant.
func (s *suite) place(in instance) string {
	if s.file == "" {
		return cmp.Or(in.layout, "the script's own instance")
	}
	return strings.TrimSpace(fmt.Sprintf("%s:%d %s", s.file, in.line, in.layout))
}
