package text

import (
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// Grades prints the feedback of those that did not pass or were warned, or of an only one, and then the table.
func (p *Printer) Grades(g *result.Grades) {
	count := func(n *int64) string {
		if n == nil {
			return "-"
		}
		return words.Count(*n)
	}
	var rows [][]string
	for _, m := range g.Submissions {
		hasWarning := strings.Contains("\n"+m.Feedback, "\nwarning: ")
		if m.Status != result.Passed || hasWarning || len(g.Submissions) == 1 {
			p.sayIn(bold, "== %s", oneLine(m.File))
			for line := range strings.SplitSeq(m.Feedback, "\n") {
				p.Verbatim(strings.TrimRight("  "+line, " ")) // Indented, so that no message can pass for a row.
			}
			p.write("")
		}
		points := fmt.Sprintf("%d/%d", m.Points, g.PassPoints+len(g.Thresholds))
		rows = append(rows, []string{m.File, string(m.Status), points, count(m.Expanded), count(m.Searched)})
	}
	p.Table([]string{"file", "status", "points", "expanded", "searched"}, rows)
	if g.Status == result.Interrupted {
		p.Say("Interrupted: the others are not marked, and no file is written.")
	}
}

// ThresholdText says whether a submission earns the point of a threshold.
func ThresholdText(m result.Mark, threshold int64) string {
	switch {
	case m.Status != result.Passed:
		return "No point: only a heuristic that passes the checks earns one."
	case m.Meets(threshold):
		return fmt.Sprintf("1 point: %s is within %s.", words.Count(*m.Expanded), words.Count(threshold))
	}
	return fmt.Sprintf("No point: %s is over %s.", words.Count(*m.Expanded), words.Count(threshold))
}
