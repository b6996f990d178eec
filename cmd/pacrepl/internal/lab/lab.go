// Package lab is a loaded problem and what can be done with it. It returns
// values and prints nothing.
package lab

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Source is everything that defines a problem.
type Source struct {
	// Script is empty for a problem that is typed at the prompt.
	Script string
	With   []string
	Layout string
	// Submission is a file whose heuristics stand in for the script's, and run apart from it.
	Submission string
	// The script must ask for each of Params, and may ask for any of OptionalParams.
	Params, OptionalParams map[string]string
	Sandbox                bool
}

// Arguments name the source on a command line.
func (s Source) Arguments() []string {
	arguments := []string{cmp.Or(s.Script, "FILE")}
	if s.Layout != "" {
		arguments = append(arguments, "-l", s.Layout)
	}
	for _, file := range s.With {
		arguments = append(arguments, "--with", file)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		arguments = append(arguments, "--set", name+"="+s.Params[name])
	}
	if s.Sandbox {
		arguments = append(arguments, "--sandbox")
	}
	return arguments
}

// Limits bound one piece of work. Zero is no limit.
type Limits struct {
	Timeout   time.Duration
	MaxNodes  int64
	MaxMemory int64
	Threads   budget.Threads
}

// Apply bounds a context by the time, the memory and the threads.
func (l Limits) Apply(ctx context.Context) (context.Context, context.CancelFunc) {
	stopClock, stopGuard := func() {}, func() {}
	if l.Threads.Count > 0 {
		ctx = budget.WithThreads(ctx, l.Threads)
	}
	if l.MaxMemory > 0 {
		ctx, stopGuard = search.WithMemoryLimit(ctx, l.MaxMemory)
	}
	if l.Timeout > 0 {
		ctx, stopClock = budget.WithTimeLimit(ctx, l.Timeout)
	}
	return ctx, func() {
		stopClock()
		stopGuard()
	}
}

// Lab holds a problem across reloads. The zero value holds none yet.
type Lab struct {
	// Stdout and Stderr take what the script prints.
	Stdout, Stderr io.Writer
	// Progress, if set, hears often from long work.
	Progress func(result.Progress)
	// KeepLocals keeps all of a script's top-level locals for a prompt.
	KeepLocals bool

	source  Source
	script  string
	program *program
	problem *luabind.Problem
	tables  luabind.TableCache
	spaces  luabind.SpaceCache
	inputs  inputs
	// typed are the statements entered at the prompt, by script.
	typed   map[string][]string
	isMuted bool
}

// Problem is the loaded problem.
func (l *Lab) Problem() *luabind.Problem { return l.problem }

// Source is a copy of what was last loaded.
func (l *Lab) Source() Source {
	source := l.source
	source.With, source.Params = slices.Clone(source.With), maps.Clone(source.Params)
	if source.Params == nil {
		source.Params = map[string]string{}
	}
	return source
}

// Close releases the problem.
func (l *Lab) Close() {
	l.spaces.Clear()
	l.closeProblem()
}

func (l *Lab) closeProblem() {
	if l.problem != nil {
		l.problem.Close()
	}
}

// Load replaces the problem, or on an error keeps the old one. It enters
// again what was typed for that script, and warns of whatever now fails.
func (l *Lab) Load(ctx context.Context, source Source) (warnings []string, err error) {
	compiled, err := l.compile(ctx, source)
	if err != nil {
		return nil, err
	}
	problem, err := compiled.load(ctx)
	if err != nil {
		return nil, err
	}
	warnings, err = l.enterTyped(ctx, problem, compiled.name)
	if err != nil {
		problem.Close()
		return nil, err
	}
	l.closeProblem()
	l.source = source
	l.script = compiled.name
	l.program = compiled
	l.problem = problem
	return warnings, nil
}

func (l *Lab) progress(doing string, nodes int64, f float64) {
	if l.Progress != nil {
		l.Progress(result.Progress{Doing: doing, Nodes: nodes, F: f})
	}
}
