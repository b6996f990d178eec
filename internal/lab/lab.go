// Package lab is a loaded problem and what can be done with it. It returns
// values and prints nothing.
package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Source is everything that defines a problem.
type Source struct {
	// Script is empty for a problem that is typed at the prompt.
	Script string
	With   []string
	Layout string
	// The script must ask for each of Params, and may ask for any of OptionalParams.
	Params, OptionalParams map[string]string
	Sandbox                bool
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
		ctx, stopClock = context.WithTimeoutCause(ctx, l.Timeout, errors.New("time limit reached"))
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
	problem, script, err := l.open(ctx, source)
	if err != nil {
		return nil, err
	}
	warnings, err = l.enterTyped(ctx, problem, script)
	if err != nil {
		problem.Close()
		return nil, err
	}
	l.closeProblem()
	l.source, l.script, l.problem = source, script, problem
	return warnings, nil
}

func (l *Lab) open(ctx context.Context, source Source) (problem *luabind.Problem, name string, err error) {
	l.inputs.begin()
	files := &l.inputs
	options := luabind.Options{
		Params: source.Params, OptionalParams: source.OptionalParams,
		Stdout: scriptOutput{l, &l.Stdout, source.Sandbox}, Stderr: scriptOutput{l, &l.Stderr, source.Sandbox},
		Files: files, Trusted: !source.Sandbox, Tables: &l.tables, KeepLocals: l.KeepLocals,
		TableProgress: func(states int64) { l.progress("building a pattern database", states, 0) },
	}
	if source.Sandbox {
		named := slices.Collect(maps.Values(source.Params))
		options.Files = allowedFiles{files, slices.AppendSeq(named, maps.Values(source.OptionalParams))}
	}
	name, text := "prompt", ""
	if source.Script != "" {
		if name, text, err = findScript(files, source.Script); err != nil {
			return nil, "", err
		}
	} else if options.Params, options.OptionalParams = nil, source.Params; source.Layout != "" {
		text = "maze = pac.layout()"
	}
	if source.Layout != "" {
		options.Layout, err = layouts.FindContext(ctx, files, source.Layout)
		if errors.Is(err, fs.ErrNotExist) && !errors.Is(err, textfile.ErrFolder) {
			return nil, "", fmt.Errorf("layout %q: %w; give a path, or choose from %s", source.Layout, fs.ErrNotExist, strings.Join(LayoutNames(), ", "))
		} else if err != nil {
			return nil, "", err
		}
	}
	for _, path := range source.With {
		extra, err := luabind.CompileFS(files, path)
		if err != nil {
			return nil, "", fmt.Errorf("--with: %w", err)
		}
		options.With = append(options.With, extra)
	}
	script, err := luabind.Compile(name, text)
	if err != nil {
		return nil, "", err
	}
	problem, err = script.Load(ctx, options)
	if fault, ok := errors.AsType[*luabind.Error](err); ok && fault.File == name && isBuiltIn(name, text) {
		// It refused its input. The user has no such file to look in.
		err = refusal{fault}
	}
	return problem, name, err
}

// refusal is the error of a built-in script, without its place in that script.
type refusal struct{ fault *luabind.Error }

func (r refusal) Unwrap() error { return r.fault.Unwrap() }

func (r refusal) Error() string {
	return strings.TrimPrefix(r.fault.Message, fmt.Sprintf("%s:%d: ", r.fault.File, r.fault.Line))
}

func (l *Lab) progress(doing string, nodes int64, f float64) {
	if l.Progress != nil {
		l.Progress(result.Progress{Doing: doing, Nodes: nodes, F: f})
	}
}
