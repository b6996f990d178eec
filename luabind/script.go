package luabind

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Script is parsed Lua. Many goroutines may load it at once.
type Script struct{ chunk *syntax.Chunk }

// Compile parses source, which errors will call name.
func Compile(name, source string) (*Script, error) {
	source, err := textfile.Decode(name, strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	chunk, err := syntax.Parse(name, syntax.WithoutShebang(source))
	if err != nil {
		return nil, syntaxError(err)
	}
	return &Script{chunk}, nil
}

// CompileFile parses a file.
func CompileFile(path string) (*Script, error) { return CompileFS(textfile.OS{}, path) }

// CompileFS parses a file of files.
func CompileFS(files fs.FS, name string) (*Script, error) {
	source, err := textfile.Read(files, name)
	if err != nil {
		return nil, err
	}
	return Compile(name, source)
}

// Options are everything that a script gets from its host.
type Options struct {
	// Params answer pac.param. One that the script never asks for is an error,
	// unless it is in OptionalParams instead.
	Params, OptionalParams map[string]string
	// Layout answers pac.layout, in place of the script's default.
	Layout *layouts.Layout
	// Values and Funcs become globals.
	Values map[string]Value
	Funcs  map[string]Func
	// Functions become globals too, and use gopher-lua's API. One finds the current
	// context in its LState. To fail with a Go error, it raises an LUserData that holds one.
	Functions map[string]lua.LGFunction
	// With are run after the script, in the same runtime.
	With []*Script
	// Submission, if set, is run in a sandboxed runtime of its own, and its heuristics stand in for the script's. It
	// gets the layout, the parameters and copies of states, and what it prints is dropped. If it fails to load, or lacks
	// the heuristic that is asked for, [Problem.Heuristic] gives one whose Err says so.
	Submission *Script
	// KeepLocals lets [Problem.Eval] read even those top-level locals that no function uses.
	KeepLocals bool

	// Stdout takes print and io.write, and Stderr takes io.stderr. Nil discards.
	Stdout, Stderr io.Writer
	// Files serve require, dofile, pac.lines and pac.layout.
	Files fs.FS
	// Trusted lifts the sandbox: the script gets all of io and os, and the
	// operating system's files if Files is nil.
	Trusted bool
	// MaxMemory is how many bytes the script may hold at once: its strings, tables, functions and coroutines, and the
	// searches that it runs itself. Garbage does not count. Past that, a search ends with [search.LimitMemory], and
	// any other call with an error that matches [search.ErrMemoryLimit].
	// Zero means 256 MB in the sandbox, and no limit if Trusted. A negative number means no limit.
	MaxMemory int64

	// Tables lets runtimes share the tables of pac.patternDatabase and pac.relaxed.
	Tables *TableCache
	// TableProgress is called now and then while such a table is built.
	TableProgress func(states int64)
}

// Load runs the script in a new runtime. Close the problem when done with it.
func (s *Script) Load(ctx context.Context, options Options) (*Problem, error) {
	w := newWorld(s, options)
	w.defineHostGlobals()
	p := newProblem(w)
	w.main = p
	if err := p.load(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Problem) load(ctx context.Context) error {
	w := p.world
	if err := w.defineFuncs(); err != nil {
		return err
	}
	for _, script := range w.scripts {
		if err := w.protect(ctx, func() { w.run(script) }); err != nil {
			return err
		}
		p.warnOfReplaced(script)
		p.bindGlobals()
	}
	if err := checkObjective(w.setting("objective")); err != nil {
		return err
	}
	w.warnOfLikelyMistakes()
	if err := w.checkStartsName(); err != nil {
		return err
	}
	if w.options.Layout != nil && w.pac.Layout() == nil && !w.mayAsk("layout", "layout") {
		return fmt.Errorf("%s takes no layout: it never calls pac.layout", w.name())
	}
	if err := w.checkParams(); err != nil || w.options.Submission == nil {
		return err
	}
	return p.loadSubmission(ctx)
}

// Param is a parameter that a script asked for, with its value spelled in Lua.
type Param struct{ Name, Value string }

// Params lists the parameters that the script has asked for, in that order.
func (p *Problem) Params() []Param {
	var params []Param
	for _, param := range p.world.pac.Params() {
		params = append(params, Param(param))
	}
	return params
}

func (w *world) checkParams() error {
	for _, name := range slices.Sorted(maps.Keys(w.options.Params)) {
		if w.pac.HasAsked(name) || w.mayAsk("param", name) {
			continue
		}
		if len(w.pac.Params()) == 0 {
			return fmt.Errorf("unknown parameter %q; %s takes none", name, w.name())
		}
		var names []string
		for _, p := range w.pac.Params() {
			names = append(names, p.Name)
		}
		return fmt.Errorf("unknown parameter %q; choose from %s", name, strings.Join(names, ", "))
	}
	return nil
}
