package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/natefinch/atomic"

	"github.com/pacrepl/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/internal/report"
	"github.com/pacrepl/pacrepl/internal/report/page"
	"github.com/pacrepl/pacrepl/internal/report/svg"
	"github.com/pacrepl/pacrepl/search"
)

// drawingTime bounds the script's work for a page.
const drawingTime = 5 * time.Second

// Subject is what a page or a picture shows: runs, or a check.
type Subject struct {
	Runs  []*report.Run
	Check *report.Check
}

// SubjectOf is the runs of a comparison.
func SubjectOf(comparison *report.Comparison) (subject Subject) {
	for _, row := range comparison.Rows {
		subject.Runs = append(subject.Runs, row.Run)
	}
	return subject
}

func (f *Flags) wantsFiles() bool { return f.HTML != "" || f.SVG != "" }

// WriteFiles writes --html and --svg for a command that ended with status, and returns its status now.
func (c *Console) WriteFiles(ctx context.Context, flags *Flags, status report.Status, subject Subject) report.Status {
	if !flags.wantsFiles() || status == report.Failed {
		return status
	}
	ctx, cancel := lab.Limits{Timeout: drawingTime, MaxMemory: flags.MaxMemory}.Apply(context.WithoutCancel(ctx))
	defer cancel()
	runs := slices.Clone(subject.Runs)
	if check := subject.Check; check != nil && check.Heuristic != "" {
		request := lab.Request{Algorithm: string(search.AStar), Heuristic: check.Heuristic, Record: true, RecordEntries: pageEntries}
		request.MaxNodes, request.Timeout = pageEntries, drawingTime/2
		runs = append(runs, c.Lab.Solve(ctx, request))
	}
	runs = slices.DeleteFunc(runs, func(run *report.Run) bool { return run.Recording == nil || run.Status == report.Failed })
	for _, run := range runs {
		c.Lab.DrawEntries(ctx, run.Recording, page.MostBoards)
	}
	c.Live.Done()
	for _, file := range []struct {
		path  string
		write func(io.Writer, []*report.Run, *report.Check, report.Shading) error
	}{{flags.HTML, page.Write}, {flags.SVG, svg.Write}} {
		if file.path == "" {
			continue
		}
		var contents bytes.Buffer
		err := file.write(&contents, runs, subject.Check, flags.Shading)
		if err == nil {
			err = WriteWhole(file.path, contents.Bytes())
		}
		if err != nil {
			c.Err.Error(err.Error())
			status = report.Failed
		} else {
			c.asides(flags).Say("Wrote %s.", file.path)
		}
	}
	return status
}

// WriteWhole replaces a file all at once, or not at all.
func WriteWhole(path string, contents []byte) error {
	info, statErr := os.Stat(path)
	if statErr == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, contents, 0) // A device or a pipe must not be replaced.
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	if err := atomic.WriteFile(path, bytes.NewReader(contents)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if statErr != nil {
		return os.Chmod(path, 0o644)
	}
	return nil
}
