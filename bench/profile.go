//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/internal/machine"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// defaultProfile is where go build looks for a profile to guide it.
const defaultProfile = "cmd/pacrepl/default.pgo"

// writeProfile runs the workloads in this process, each for an equal share of the duration.
func writeProfile(path string, only *regexp.Regexp, duration time.Duration) error {
	if path == "" && only != nil {
		return errors.New("with -only, give -o: " + defaultProfile + " is for all the workloads")
	}
	path = cmp.Or(path, defaultProfile)
	workloads, err := findWorkloads(only)
	if err != nil {
		return err
	}
	if only == nil {
		workloads = slices.DeleteFunc(workloads, func(w workload) bool { return w.suite.heldOut })
	}

	memoryLimit := machine.DefaultMemoryLimit()
	machine.TuneCollector(memoryLimit)
	ctx, stop := search.WithMemoryLimit(context.Background(), memoryLimit)
	defer stop()

	var profile bytes.Buffer // A run that fails leaves the old file as it was.
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	for _, w := range workloads {
		if err := w.repeat(ctx, duration/time.Duration(len(workloads))); err != nil {
			return fmt.Errorf("%s: %w", w, err)
		}
	}
	pprof.StopCPUProfile()
	if err := os.WriteFile(path, profile.Bytes(), 0o644); err != nil {
		return err
	}
	log.Printf("wrote %s", path)
	return nil
}

// repeat solves the workload again and again, and cuts the last run short when the time is up.
func (w workload) repeat(ctx context.Context, duration time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	for finished := 0; ; finished++ {
		err := w.solve(ctx)
		if ctx.Err() != nil {
			log.Printf("%s: %d whole runs", w, finished)
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (w workload) solve(ctx context.Context) error {
	script, err := luabind.CompileFile(filepath.Join(w.suite.folder(), w.script()))
	if err != nil {
		return err
	}
	problem, err := script.Load(ctx, luabind.Options{Params: w.Params, Files: os.DirFS(w.suite.folder()), Trusted: true})
	if err != nil {
		return err
	}
	defer problem.Close()
	options, err := problem.SearchOptions("", "")
	if err != nil {
		return err
	}
	result, err := search.Solve(ctx, problem, options)
	switch {
	case err != nil:
		return err
	case result.Status != search.Solved:
		return fmt.Errorf("the search ended as %v", result.Status)
	case w.Cost != nil && result.Cost != *w.Cost:
		return fmt.Errorf("the cost is %v, not %v", result.Cost, *w.Cost)
	}
	return nil
}
