package grade

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batch"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// checkOutputs refuses, before any marking, a file that would replace an input or cannot be written.
func (c *Config) checkOutputs(inputs []string) error {
	areOne := filepath.Clean(c.CSV) == filepath.Clean(c.Gradescope) || batch.IsAmong(c.CSV, []string{c.Gradescope})
	if c.CSV != "" && areOne {
		return fmt.Errorf("--csv and --gradescope both name %s; give each a file of its own", c.CSV)
	}
	for _, path := range []string{c.CSV, c.Gradescope} {
		_, folderErr := os.Stat(filepath.Dir(path))
		switch {
		case path == "":
		case strings.HasPrefix(path, "-"):
			return fmt.Errorf("--csv and --gradescope need a file's name, but were given %s", path)
		case strings.EqualFold(filepath.Ext(path), ".lua") || batch.IsAmong(path, inputs):
			return fmt.Errorf("%s is a script or another input, and is left alone; write to another file", path)
		case folderErr != nil:
			return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
	}
	return console.CheckTable(c.CSV, csvHeading)
}

func (c *Config) writeFiles(grades *result.Grades) error {
	return errors.Join(writeFile(c.CSV, grades, writeCSV), writeFile(c.Gradescope, grades, writeGradescope))
}

func writeFile(path string, grades *result.Grades, write func(*bytes.Buffer, *result.Grades) error) error {
	if path == "" {
		return nil
	}
	var contents bytes.Buffer
	if err := write(&contents, grades); err != nil {
		return err
	}
	return console.WriteWhole(path, contents.Bytes())
}

var csvHeading = []string{"file", "status", "points", "expanded", "searched", "feedback"}

func writeCSV(out *bytes.Buffer, grades *result.Grades) error {
	count := func(n *int64) string {
		if n == nil {
			return ""
		}
		return strconv.FormatInt(*n, 10)
	}
	rows := [][]string{csvHeading}
	for _, m := range grades.Submissions {
		points := strconv.Itoa(m.Points)
		rows = append(rows, []string{
			text.CSVCell(m.File), string(m.Status), points,
			count(m.Expanded), count(m.Searched), text.CSVCell(m.Feedback),
		})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

type gradescopeTest struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max_score"`
	Status   string `json:"status"`
	Output   string `json:"output"`
}

// writeGradescope writes the only submission: a test for soundness, which has no points, and one for each threshold.
func writeGradescope(out *bytes.Buffer, grades *result.Grades) error {
	m := grades.Submissions[0]
	status := map[bool]string{true: "passed", false: "failed"}
	tests := []gradescopeTest{
		{Name: "Admissible and consistent", Status: status[m.Status == result.Passed], Output: m.Feedback},
	}
	for _, threshold := range grades.Thresholds {
		test := gradescopeTest{
			Name: "At most " + words.Plural(threshold, "expansion"), MaxScore: 1,
			Status: status[m.Meets(threshold)], Output: text.ThresholdText(m, threshold),
		}
		if m.Meets(threshold) {
			test.Score = 1
		}
		tests = append(tests, test)
	}
	return result.WriteJSON(out, struct {
		Score int              `json:"score"`
		Tests []gradescopeTest `json:"tests"`
	}{m.Points, tests})
}
