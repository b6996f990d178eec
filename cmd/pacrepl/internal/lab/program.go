package lab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind"
)

// program is a source with its files read, ready to be loaded any number of times.
type program struct {
	name      string
	script    *luabind.Script
	options   luabind.Options
	isBuiltIn bool
}

func (l *Lab) compile(ctx context.Context, source Source) (p *program, err error) {
	l.inputs.begin()
	files := &l.inputs
	options := luabind.Options{
		Params: source.Params, OptionalParams: source.OptionalParams,
		Stdout: scriptOutput{l, &l.Stdout, source.Sandbox}, Stderr: scriptOutput{l, &l.Stderr, source.Sandbox},
		Files: files, Trusted: !source.Sandbox, Tables: &l.tables, KeepLocals: l.KeepLocals,
		MaxMemory:     -1, // --max-memory covers the whole process.
		TableProgress: func(states int64) { l.progress("building a table of distances", states, 0) },
	}
	if source.Sandbox {
		named := slices.Collect(maps.Values(source.Params))
		options.Files = allowedFiles{files, slices.AppendSeq(named, maps.Values(source.OptionalParams))}
	}
	name, text := noScript, ""
	if source.Script == "" {
		options.Params, options.OptionalParams = nil, source.Params
		if source.Layout != "" {
			text = "maze = pac.layout()"
		}
	} else if name, text, err = findScript(files, source.Script); err != nil {
		return nil, err
	}
	if source.Layout != "" {
		if options.Layout, err = findLayout(ctx, files, source.Layout); err != nil {
			return nil, err
		}
	}
	for _, path := range source.With {
		extra, err := luabind.CompileFS(files, path)
		if err != nil {
			return nil, fmt.Errorf("--with: %w", err)
		}
		options.With = append(options.With, extra)
	}
	if source.Submission != "" {
		if options.Submission, err = luabind.CompileFS(files, source.Submission); err != nil {
			return nil, err
		}
	}
	script, err := luabind.Compile(name, text)
	return &program{name, script, options, isBuiltIn(name, text)}, err
}

// inlineMaze is a maze in place of a name: its rows, with slashes between.
var inlineMaze = regexp.MustCompile(`^%+(/[%.oPG1-4 ]+)+$`)

func findLayout(ctx context.Context, files fs.FS, name string) (*layouts.Layout, error) {
	if inlineMaze.MatchString(name) {
		return layouts.ParseContext(ctx, "inline", strings.NewReader(strings.ReplaceAll(name, "/", "\n")))
	}
	layout, err := layouts.FindContext(ctx, files, name)
	if errors.Is(err, fs.ErrNotExist) && !errors.Is(err, textfile.ErrFolder) {
		choices := strings.Join(LayoutNames(), ", ")
		return nil, fmt.Errorf("layout %q: %w; give a path, or choose from %s", name, fs.ErrNotExist, choices)
	}
	return layout, err
}

func (p *program) load(ctx context.Context) (*luabind.Problem, error) {
	problem, err := p.script.Load(ctx, p.options)
	return problem, p.asRefusal(err)
}

// asRefusal drops the place from the error of a built-in script, since the user has no such file to look in.
func (p *program) asRefusal(err error) error {
	fault, isScripts := errors.AsType[*luabind.Error](err)
	if isScripts && fault.File == p.name && p.isBuiltIn {
		return refusal{fault}
	}
	return err
}

// refusal is the error of a built-in script, without its place in that script.
type refusal struct{ fault *luabind.Error }

func (r refusal) Unwrap() error { return r.fault.Unwrap() }

func (r refusal) Error() string {
	return strings.TrimPrefix(r.fault.Message, fmt.Sprintf("%s:%d: ", r.fault.File, r.fault.Line))
}
