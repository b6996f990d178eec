package lab

import (
	"context"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

const (
	// PageEntries is the room for entries in a recording that is replayed.
	PageEntries = 60_000
	// drawingTime bounds the script's work for a picture.
	drawingTime = 5 * time.Second
)

// Illustrate adds all that a picture of a subject needs: for a check, A* with its
// heuristic; and for each run, the boards of its first entries.
func (l *Lab) Illustrate(ctx context.Context, subject result.Subject, maxMemory int64) result.Subject {
	ctx, cancel := Limits{Timeout: drawingTime, MaxMemory: maxMemory}.Apply(context.WithoutCancel(ctx))
	defer cancel()
	if subject.Check != nil && subject.Check.Instance != nil {
		other, err := l.on(ctx, subject.Check.Instance)
		if err != nil {
			return subject
		}
		defer other.Close()
		l = other
	}
	runs := slices.Clone(subject.Runs)
	if subject.Check != nil && subject.Check.Heuristic != "" {
		runs = append(runs, l.Solve(ctx, Request{
			Algorithm:     string(search.AStar),
			Heuristic:     subject.Check.Heuristic,
			Limits:        Limits{MaxNodes: PageEntries, Timeout: drawingTime / 2},
			Record:        true,
			RecordEntries: PageEntries,
		}))
	}
	subject.Runs = slices.DeleteFunc(runs, func(run *result.Run) bool {
		return run.Recording == nil || run.Status == result.Failed
	})
	for _, run := range subject.Runs {
		l.drawEntries(ctx, run.Recording.Entries)
	}
	return subject
}

func (l *Lab) drawEntries(ctx context.Context, entries []result.Entry) {
	view, done := l.newViewer(ctx)
	defer done()
	for i := range min(len(entries), result.DrawnEntries) {
		entries[i].Board = view.board(entries[i].State)
	}
}
