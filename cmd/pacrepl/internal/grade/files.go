package grade

import (
	"errors"
	"io"
	"strconv"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// checkOutputs refuses, before any marking, a file that would replace an input or cannot be written.
func (c *Config) checkOutputs(inputs []string) error {
	return console.CheckOutputs(inputs,
		console.Output{Flag: "--csv", Path: c.CSV, Heading: csvHeading},
		console.Output{Flag: "--gradescope", Path: c.Gradescope})
}

func (c *Config) writeFiles(grades *result.Grades) error {
	return errors.Join(console.Write(c.CSV, grades, writeCSV), console.Write(c.Gradescope, grades, writeGradescope))
}

var csvHeading = []string{"file", "status", "points", "expanded", "searched", "feedback"}

func writeCSV(out io.Writer, grades *result.Grades) error {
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
	return text.WriteCSV(out, rows)
}

type gradescopeTest struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max_score"`
	Status   string `json:"status"`
	Output   string `json:"output"`
}

// writeGradescope writes the only submission: a test for the checks, and one for each threshold.
func writeGradescope(out io.Writer, grades *result.Grades) error {
	m := grades.Submissions[0]
	status := map[bool]string{true: "passed", false: "failed"}
	checks := gradescopeTest{
		Name: "Admissible and consistent", Score: min(m.Points, grades.PassPoints), MaxScore: grades.PassPoints,
		Status: status[m.Status == result.Passed], Output: m.Feedback,
	}
	if grades.Like != "" {
		checks.Name = "Like " + grades.Like
	}
	tests := []gradescopeTest{checks}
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
