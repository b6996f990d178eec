package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/internal/report"
)

const listedFailures = 10

// bySeverity orders the statuses by their claim to be the batch's own.
var bySeverity = []report.Status{report.Solved, report.Limited, report.Unsolvable, report.Mismatch, report.Failed}

// summary counts the jobs of one run, whether it ran or resumed them.
type summary struct {
	report.Outcome
	tally
	Resumed  int           `json:"resumed"`
	Searches []searchTally `json:"searches"`
	Warnings []string      `json:"warnings"`

	// failures describe the first jobs that were not solved as expected.
	failures []string
}

type searchTally struct {
	searchName
	tally
}

type tally struct {
	Jobs     int `json:"jobs"`
	Finished int `json:"finished"`
	Solved   int `json:"solved"`
	// Matched are the solved jobs that had a cost to meet.
	Matched    int `json:"matched"`
	Mismatched int `json:"mismatched"`
	Unsolvable int `json:"unsolvable"`
	Limited    int `json:"limited"`
	Errors     int `json:"errors"`
	// Cost adds up the plans that were found.
	Cost     report.Number `json:"cost"`
	Expanded int64         `json:"expanded"`
	Seconds  float64       `json:"seconds"`
}

func (t *tally) add(j job, r result) {
	t.Finished, t.Expanded, t.Seconds = t.Finished+1, t.Expanded+r.Expanded, t.Seconds+r.Seconds
	t.Cost += report.Number(r.Cost)
	switch r.Status {
	case report.Solved:
		if t.Solved++; j.instance.expected != nil {
			t.Matched++
		}
	case report.Mismatch:
		t.Mismatched++
	case report.Unsolvable:
		t.Unsolvable++
	case report.Limited:
		t.Limited++
	default:
		t.Errors++
	}
}

func (s *summary) expect(searches []searchSpec, jobs []job) {
	for _, spec := range searches {
		s.Searches = append(s.Searches, searchTally{searchName: spec.Name})
	}
	for _, j := range jobs {
		s.Jobs++
		s.Searches[j.search].Jobs++
	}
}

func (b *batch) count(j job, r result) {
	s := &b.summary
	s.add(j, r)
	s.Searches[j.search].add(j, r)
	if !slices.Contains(bySeverity, r.Status) {
		r.Status = report.Failed
	}
	if slices.Index(bySeverity, r.Status) > slices.Index(bySeverity, s.Status) {
		s.Status = r.Status
	}
	if r.Status != report.Solved && len(s.failures) < listedFailures {
		why, _, _ := strings.Cut(cmp.Or(r.Error, string(r.Limit), r.Reason, "no plan exists"), "\n")
		name := s.Searches[j.search].stopped(r.Outcome).Label()
		s.failures = append(s.failures, fmt.Sprintf("%s, %s: %s: %s", b.suite.place(*j.instance), name, r.Status, why))
	}
}

func (s *summary) progress(elapsed time.Duration) string {
	text := fmt.Sprintf("%s of %s, %s solved, %s", report.Count(s.Finished), report.Plural(s.Jobs, "job"), report.Count(s.Solved), elapsed.Round(time.Second))
	if ran := s.Finished - s.Resumed; ran > 0 {
		text += fmt.Sprintf(", about %s left", (elapsed / time.Duration(ran) * time.Duration(s.Jobs-s.Finished)).Round(time.Second))
	}
	return text
}

func (s *summary) print(out *report.Printer) {
	var rows [][]string
	for _, t := range s.Searches {
		row := []string{t.Algorithm, t.Heuristic}
		for _, count := range []int{t.Jobs, t.Solved, t.Mismatched, t.Unsolvable, t.Limited, t.Errors} {
			row = append(row, report.Count(count))
		}
		rows = append(rows, append(row, t.Cost.Short(), report.Count(t.Expanded), report.Seconds(t.Seconds)))
	}
	if s.Jobs > 0 {
		out.Table([]string{"algorithm", "heuristic", "jobs", "solved", "mismatch", "unsolvable", "limit", "error", "cost", "expanded", "time"}, rows)
	}
	for _, failure := range s.failures {
		out.Say("  %s", failure)
	}
	if more := s.Finished - s.Solved - len(s.failures); more > 0 {
		out.Say("  and %s more", report.Count(more))
	}
	text := fmt.Sprintf("Solved %s of %s", report.Count(s.Solved), report.Plural(s.Jobs, "job"))
	if s.Matched > 0 {
		text += fmt.Sprintf(", %s at the expected cost", report.Count(s.Matched))
	}
	if s.Resumed > 0 {
		text += fmt.Sprintf("; resumed %s from the output file", report.Count(s.Resumed))
	}
	out.Say("%s.", text)
	if s.Status == report.Interrupted {
		out.Say("Interrupted, with %s unfinished.", report.Plural(s.Jobs-s.Finished, "job"))
	}
}
