package stdlib

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openLoading() {
	rt := l.rt
	packages := l.module("package", Functions{"seeall": seeAll})
	rt.SetField(packages, "loaded", l.loaded.Value())
	rt.SetField(packages, "preload", rt.NewLibrary(0).Value())
	rt.SetField(packages, "path", vm.Text(l.searchPath()))
	if l.Trusted {
		rt.SetField(packages, "config", vm.Text(packageConfig))
	}
	loading := map[string]bool{}
	Register(rt, rt.Globals, Functions{
		"load":       Outside(load),
		"loadstring": Outside(load),
		"loadfile":   Outside(func(f *vm.Frame) vm.Value { return l.loadFile(f, f.TextArg(1)).within(f, 3).orNil(f) }),
		"dofile":     Outside(func(f *vm.Frame) vm.Value { return f.Call(l.loadFile(f, f.TextArg(1)).orFail(f)) }),
		"require":    Outside(func(f *vm.Frame) vm.Value { return l.require(f, packages, loading) }),
		"module":     Outside(l.defineModule),
	})
}

// compiled is a main function, or why there is none.
type compiled struct {
	function vm.Value
	err      error
}

func compile(f *vm.Frame, name, source string) compiled {
	// A syntax tree and its closures take far more room than their source.
	f.Reserve(min(len(source), syntax.MaxSource) * 50)
	chunk, err := syntax.Parse(name, source)
	if err != nil {
		return compiled{err: err}
	}
	return compiled{function: f.Load(chunk)}
}

// within gives the function the environment that is argument n, if there is one, as Lua 5.2 and LuaJIT do.
func (c compiled) within(f *vm.Frame, n int) compiled {
	if c.err == nil && !f.Arg(n).IsNil() {
		f.SetEnv(c.function, f.TableArg(n))
	}
	return c
}

func (c compiled) orNil(f *vm.Frame) vm.Value {
	if c.err != nil {
		return f.Return(vm.Nil, vm.Text(c.err.Error()))
	}
	return c.function
}

func (c compiled) orFail(f *vm.Frame) vm.Value {
	if c.err != nil {
		f.FailWith(c.err)
	}
	return c.function
}

func (l *library) loadFile(f *vm.Frame, name string) compiled {
	if l.ReadText == nil {
		return compiled{err: &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}}
	}
	source, err := l.ReadText(name)
	if err != nil {
		return compiled{err: err}
	}
	return compile(f, name, syntax.WithoutShebang(source))
}

func load(f *vm.Frame) vm.Value {
	source, isText := f.Arg(1).AsText()
	name := f.OptionalText(2, source)
	if !isText {
		name = f.OptionalText(2, "=(load)")
		reader := f.FunctionArg(1)
		if err := f.Protect(func() { source = readPieces(f, reader) }); err != nil && err.Halts {
			panic(err)
		} else if err != nil {
			return f.Return(vm.Nil, err.Value)
		}
	}
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		name = name[1:]
	} else if first, _, cut := strings.Cut(name, "\n"); cut || len(first) > 43 {
		name = fmt.Sprintf(`[string "%.43s..."]`, first)
	} else {
		name = fmt.Sprintf(`[string "%s"]`, name)
	}
	return compile(f, name, source).within(f, 4).orNil(f)
}

func readPieces(f *vm.Frame, reader vm.Value) string {
	var source strings.Builder
	for source.Len() <= syntax.MaxSource {
		piece := f.CallOne(reader)
		text, ok := piece.AsText()
		if !ok && !piece.IsNil() {
			f.Fail("reader function must return a string")
		}
		if text == "" {
			break
		}
		source.WriteString(text)
	}
	return source.String()
}

func (l *library) require(f *vm.Frame, packages *vm.Table, loading map[string]bool) vm.Value {
	name := f.TextArg(1)
	if module := l.loaded.Field(name); module.Truthy() {
		return module
	}
	if loading[name] {
		f.Fail("module '%s' requires itself", name)
	}
	loading[name] = true
	defer delete(loading, name)
	loader := f.Index(packages.Field("preload"), vm.Text(name))
	if loader.IsNil() {
		templates, _ := packages.Field("path").Text()
		loader = l.findModule(f, name, templates)
	}
	if module := f.CallOne(loader, vm.Text(name)); !module.IsNil() {
		f.SetField(l.loaded, name, module)
	} else if l.loaded.Field(name).IsNil() {
		f.SetField(l.loaded, name, vm.True)
	}
	return l.loaded.Field(name)
}

func (l *library) findModule(f *vm.Frame, name, templates string) vm.Value {
	var tried strings.Builder
	for template := range strings.SplitSeq(templates, ";") {
		if template == "" {
			continue
		}
		file := path.Clean(strings.ReplaceAll(template, "?", strings.ReplaceAll(name, ".", "/")))
		found := l.loadFile(f, file)
		if !errors.Is(found.err, fs.ErrNotExist) {
			return found.orFail(f)
		}
		fmt.Fprintf(&tried, "\n\tno file '%s'", file)
	}
	if !l.Trusted {
		tried.WriteString("\n\tthe sandbox shows only the files that it is given")
	}
	f.Fail("module '%s' not found:%s", name, tried.String())
	return vm.Nil
}

func (l *library) defineModule(f *vm.Frame) vm.Value {
	name := f.TextArg(1)
	module := l.loaded.Field(name).Table()
	if module == nil {
		module = f.Globals
		for part := range strings.SplitSeq(name, ".") {
			if module.Field(part).IsNil() {
				f.SetField(module, part, f.NewTable(0).Value())
			}
			if module = module.Field(part).Table(); module == nil {
				f.Fail("name conflict for module '%s'", name)
			}
		}
		f.SetField(l.loaded, name, module.Value())
	}
	f.SetField(module, "_M", module.Value())
	f.SetField(module, "_NAME", vm.Text(name))
	f.SetField(module, "_PACKAGE", vm.Text(name[:strings.LastIndex(name, ".")+1]))
	if caller := f.Level(1); caller == nil || !f.SetEnv(caller.Function(), module) {
		f.Fail("'module' not called from a Lua function")
	}
	for _, option := range f.Args[1:] {
		f.CallOne(option, module.Value())
	}
	return f.Return()
}

func seeAll(f *vm.Frame) vm.Value {
	module := f.TableArg(1)
	if module.Metatable() == nil {
		f.SetMetatable(module, f.NewTable(0))
	}
	f.SetField(module.Metatable(), "__index", f.Globals.Value())
	return f.Return()
}
