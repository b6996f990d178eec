package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const listedFailures = 10

// bySeverity orders the statuses by their claim to be the batch's own.
var bySeverity = []result.Status{result.Solved, result.Limited, result.Unsolvable, result.Mismatch, result.Failed}

// summary counts the jobs of one run, whether it ran or resumed them.
type summary struct {
	result.Outcome
	tally
	Resumed int `json:"resumed"`
	// Retried are the jobs that --retry chose, and Rejudged the resumed ones whose verdict changed.
	Retried  int           `json:"retried"`
	Rejudged int           `json:"rejudged"`
	Searches []searchTally `json:"searches"`
	Warnings []string      `json:"warnings"`

	// failures describe the first jobs that were not solved as expected.
	failures []string
}

type searchTally struct {
	searchName
	result.Tuning
	tally
}

// asRun names the search, for what prints a run.
func (t searchTally) asRun() *result.Run {
	return &result.Run{Algorithm: t.Algorithm, Heuristic: t.Heuristic, Tuning: t.Tuning}
}

type tally struct {
	Jobs     int `json:"jobs"`
	Finished int `json:"finished"`
	Solved   int `json:"solved"`
	// Of the solved jobs that had a cost to meet, Matched met it and Suboptimal were allowed not to.
	Matched    int `json:"matched"`
	Suboptimal int `json:"suboptimal"`
	Mismatched int `json:"mismatched"`
	Unsolvable int `json:"unsolvable"`
	Limited    int `json:"limited"`
	Errors     int `json:"errors"`
	// Cost adds up the plans that were found.
	Cost     result.Number `json:"cost"`
	Expanded int64         `json:"expanded"`
	Seconds  float64       `json:"seconds"`
}

func (t *tally) add(j job, r record) {
	t.Finished, t.Expanded, t.Seconds = t.Finished+1, t.Expanded+r.Expanded, t.Seconds+r.Seconds
	t.Cost += result.Number(r.Cost)
	switch r.Status {
	case result.Solved:
		t.Solved++
		if r.Suboptimal {
			t.Suboptimal++
		} else if j.instance.expected != nil {
			t.Matched++
		}
	case result.Mismatch:
		t.Mismatched++
	case result.Unsolvable:
		t.Unsolvable++
	case result.Limited:
		t.Limited++
	default:
		t.Errors++
	}
}

func (s *summary) expect(searches []searchSpec, jobs []job) {
	for _, spec := range searches {
		s.Searches = append(s.Searches, searchTally{searchName: spec.Name, Tuning: spec.Request.Tuning})
	}
	for _, j := range jobs {
		s.Jobs++
		s.Searches[j.search].Jobs++
	}
}

func (b *batch) count(j job, r record) {
	s := &b.summary
	s.add(j, r)
	s.Searches[j.search].add(j, r)
	if !slices.Contains(bySeverity, r.Status) {
		r.Status = result.Failed
	}
	if slices.Index(bySeverity, r.Status) > slices.Index(bySeverity, s.Status) {
		s.Status = r.Status
	}
	if r.Status != result.Solved && len(s.failures) < listedFailures {
		why, _, _ := strings.Cut(cmp.Or(r.Error, string(r.Limit), r.Reason, "no plan exists"), "\n")
		name := text.Label(s.Searches[j.search].asRun())
		s.failures = append(s.failures, fmt.Sprintf("%s, %s: %s: %s", b.suite.place(*j.instance), name, r.Status, why))
	}
}

func (s *summary) progress(elapsed time.Duration) string {
	text := fmt.Sprintf("%s of %s, %s solved, %s",
		words.Count(s.Finished), words.Plural(s.Jobs, "job"), words.Count(s.Solved), elapsed.Round(time.Second))
	if ran := s.Finished - s.Resumed; ran > 0 {
		text += fmt.Sprintf(", about %s left", (elapsed / time.Duration(ran) * time.Duration(s.Jobs-s.Finished)).Round(time.Second))
	}
	return text
}

func (s *summary) print(out *text.Printer) {
	var rows [][]string
	var searches []*result.Run
	for _, t := range s.Searches {
		searches = append(searches, t.asRun())
		var row []string
		for _, count := range []int{t.Jobs, t.Solved, t.Mismatched, t.Unsolvable, t.Limited, t.Errors} {
			row = append(row, words.Count(count))
		}
		rows = append(rows, append(row, t.Cost.Short(), words.Count(t.Expanded), words.Seconds(t.Seconds)))
	}
	if s.Jobs > 0 {
		heading := []string{"jobs", "solved", "mismatch", "unsolvable", "limit", "error", "cost", "expanded", "time"}
		out.SearchTable(searches, heading, rows)
	}
	for _, failure := range s.failures {
		out.Say("  %s", failure)
	}
	if more := s.Finished - s.Solved - len(s.failures); more > 0 {
		out.Say("  and %s more", words.Count(more))
	}
	text := fmt.Sprintf("Solved %s of %s", words.Count(s.Solved), words.Plural(s.Jobs, "job"))
	mention := func(count int, format string) {
		if count > 0 {
			text += fmt.Sprintf(format, words.Count(count))
		}
	}
	mention(s.Matched, ", %s at the expected cost")
	mention(s.Suboptimal, ", %s suboptimal as allowed")
	mention(s.Retried, "; retried %s")
	mention(s.Resumed, "; resumed %s from the output file")
	out.Say("%s.", text)
	if s.Rejudged > 0 {
		out.Say("Appended a new verdict for %s, as --allow-suboptimal was added or dropped.",
			words.Plural(s.Rejudged, "job"))
	}
	if s.Status == result.Interrupted {
		out.Say("Interrupted, with %s unfinished.", words.Plural(s.Jobs-s.Finished, "job"))
	}
}
