package luabind

import (
	"cmp"
	"context"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"weak"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/luabind/internal/effects"
	"github.com/pacrepl/pacrepl/luabind/internal/host"
	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/prompt"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// world is a runtime with a script in it. The script's problem and the problems
// that it hands to pac.solve share one.
type world struct {
	// sharesSuccessors says that some callback has returned one table as several successors.
	sharesSuccessors bool
	given            given

	rt      *vm.Runtime
	codec   *packed.Codec
	pac     *pac.Library
	host    *host.Bridge
	options Options
	scripts []*Script
	main    *Problem

	warnings []string

	locals *prompt.Locals

	effects effects.Record
	// cloning is set while a fork is made of this world.
	cloning *cloning

	// heuristicArguments are the 'problem' tables of the heuristics that are in use. heuristicMemory counts them.
	heuristicArguments []weak.Pointer[vm.Table]
	heuristicMemory    *vm.Holding

	nesting int
	// written is the written search that is running, if one is.
	written *writtenRun
	// estimating is the problem of the heuristic that is running, if one is.
	estimating *Problem

	// A submission's world has a proxy for its main problem, and counts its expansions.
	isSubmission bool
	expansions   int64
}

// newWorld has the libraries, and nothing yet from the script or its host.
func newWorld(script *Script, options Options) *world {
	rt := vm.New()
	if options.Trusted && options.Files == nil {
		options.Files = textfile.OS{}
	}
	options.Tables = cmp.Or(options.Tables, new(TableCache))
	w := &world{rt: rt, codec: packed.NewCodec(rt), options: options, scripts: append([]*Script{script}, options.With...)}
	w.limitMemory()
	w.host = host.New(rt)
	w.locals = prompt.NewLocals(rt, orDiscard(options.Stderr))
	stdlib.Open(rt, stdlib.Config{
		Stdout: orDiscard(options.Stdout), Stderr: orDiscard(options.Stderr), Trusted: options.Trusted,
		ReadText:    w.readText,
		Display:     w.display,
		NoteRead:    w.noteRead,
		PackagePath: w.beside("?.lua") + ";" + w.beside("?/init.lua") + ";?.lua",
	})
	w.openPac()
	rt.EndOpening()
	rt.OnWarning = w.warn
	w.effects.Runtime = rt
	rt.OnEffect = w.effects.Note
	return w
}

func (w *world) limitMemory() {
	const sandboxDefault = 256 << 20
	limit := w.options.MaxMemory
	if limit == 0 && !w.options.Trusted {
		limit = sandboxDefault
	}
	if limit > 0 {
		w.rt.LimitMemory(limit)
		w.heuristicMemory = w.rt.NewHolding(w.visitHeuristicArguments)
	}
}

func (w *world) defineHostGlobals() {
	rt, options := w.rt, w.options
	for _, name := range slices.Sorted(maps.Keys(options.Values)) {
		rt.SetField(rt.Globals, name, w.codec.Unpack(options.Values[name].packed, nil))
	}
	for _, name := range slices.Sorted(maps.Keys(options.Functions)) {
		rt.SetField(rt.Globals, name, w.host.Function(name, options.Functions[name]))
	}
}

// openPac adds to the library the functions that need a Problem.
func (w *world) openPac() {
	w.pac = pac.Open(w.rt, w.codec, pac.Config{
		Params:         w.options.Params,
		OptionalParams: w.options.OptionalParams,
		Layout:         w.options.Layout,
		Files:          w.options.Files,
		ReadText:       w.readText,
		Beside:         w.beside,
		Trusted:        w.options.Trusted,
	})
	w.pac.Install(stdlib.Functions{
		"costs":           stdlib.Undigested(w.costs),
		"patternDatabase": w.patternDatabase,
		"relaxed":         w.relaxed,
		"solve":           stdlib.Undigested(w.solve),
	})
}

func orDiscard(w io.Writer) io.Writer { return cmp.Or(w, io.Discard) }

func (w *world) name() string { return w.scripts[0].chunk.Name }

// beside is the path of a file in the script's folder.
func (w *world) beside(name string) string {
	return path.Join(path.Dir(filepath.ToSlash(w.name())), name)
}

// noteRead tells files that keep a record of a read that goes past them.
func (w *world) noteRead(name string) {
	recorder, keepsRecord := w.options.Files.(interface{ NoteRead(name string) })
	if keepsRecord {
		recorder.NoteRead(name)
	}
}

// readText looks for a file as named, and then beside the script.
func (w *world) readText(name string) (string, error) {
	_, text, err := textfile.FirstContext(w.rt.Context(), w.options.Files, name, w.beside(name))
	return text, err
}

// mayAsk reports whether a callback could yet call a function of pac with a name: some script spells out both.
func (w *world) mayAsk(function, name string) bool {
	return slices.ContainsFunc(w.scripts, func(s *Script) bool {
		return s.chunk.Reads["pac"] && s.chunk.Texts[function] && s.chunk.Texts[name]
	})
}

func (w *world) run(script *Script) { w.locals.RunScript(script.chunk, w.options.KeepLocals) }

func (w *world) global(name string) vm.Value { return w.rt.Global(name) }

func (w *world) warn(warning string) {
	if slices.Contains(w.warnings, warning) {
		return
	}
	w.effects.LeaveToOriginal()
	w.warnings = append(w.warnings, warning)
}

// protect runs Lua that is no callback.
func (w *world) protect(ctx context.Context, run func()) error {
	defer w.rt.Watch(ctx)()
	if raised := w.rt.Protect(run); raised != nil {
		return w.scriptError(raised, "", Value{})
	}
	return nil
}
