package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// mostFailed is how many of the instances that failed are named.
const mostFailed = 1000

// reasonOf is the first line of an error, or the limit that was hit.
func reasonOf(l *line) string {
	reason, _, _ := strings.Cut(cmp.Or(l.Error, string(l.Limit)), "\n")
	return scene.Clip(reason, scene.StateLength)
}

func (c *collection) jobOf(r row) result.Job {
	job := result.Job{
		Configuration: int(r.configuration) + 1,
		Status:        statuses[r.status],
		Expanded:      int64(r.expanded),
		Reason:        c.reasons.values[r.reason],
	}
	if job.Status == result.Mismatch {
		found, expected := result.Contrast(r.cost, r.expected)
		job.Reason = fmt.Sprintf("found %s, expected %s", found, expected)
	}
	return job
}

// addFailures lists the instances that some configuration ran and did not solve, the worst status first.
func (c *collection) addFailures(report *result.Report) {
	byWorst := make([][][]row, len(statuses))
	for rows := range byInstance(c.rows) {
		worst := slices.MinFunc(rows, func(a, b row) int { return cmp.Compare(a.status, b.status) })
		if worst.isSolved() {
			continue
		}
		report.Failed++
		if len(byWorst[worst.status]) < mostFailed {
			byWorst[worst.status] = append(byWorst[worst.status], rows)
		}
	}
	report.Failures = []result.FailedInstance{}
	for _, rows := range slices.Concat(byWorst...)[:min(report.Failed, mostFailed)] {
		failure := result.FailedInstance{Instance: c.instances.name(rows[0].instance)}
		for _, r := range rows {
			if !r.isSolved() {
				failure.Jobs = append(failure.Jobs, c.jobOf(r))
			}
		}
		slices.SortFunc(failure.Jobs, func(a, b result.Job) int { return a.Configuration - b.Configuration })
		report.Failures = append(report.Failures, failure)
	}
}
