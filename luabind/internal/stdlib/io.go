package stdlib

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// streams is the io module: its default input and output, and the ways to get a file.
type streams struct {
	*library
	methods       *vm.Table
	input, output vm.Value
}

func (l *library) openIO() {
	rt := l.rt
	s := &streams{library: l, methods: fileMethods(rt)}
	s.output = s.wrap(&file{writer: l.Stdout})
	functions := Functions{"write": onDefault(&s.output, (*file).write), "flush": onDefault(&s.output, (*file).flush)}
	stdin := vm.Nil
	if l.Trusted {
		stdin = s.wrap(&file{reader: bufio.NewReader(standardInput{rt})})
		s.input = stdin
		for name, run := range (Functions{
			"close": s.close, "lines": s.lines, "open": s.open, "popen": s.popen, "tmpfile": s.temporary, "type": fileType,
			"read": onDefault(&s.input, (*file).read), "input": s.redirect(&s.input, "r"), "output": s.redirect(&s.output, "w"),
		}) {
			functions[name] = Outside(run)
		}
	}
	module := l.module("io", functions)
	rt.SetField(module, "stdin", stdin)
	rt.SetField(module, "stdout", s.output)
	rt.SetField(module, "stderr", s.wrap(&file{writer: l.Stderr}))
}

func (s *streams) wrap(h *file) vm.Value {
	value := (&vm.Userdata{Payload: h}).Value()
	s.rt.SetMetatableOf(value, s.methods)
	return value
}

func (s *streams) wrapOpened(opened *os.File, isBinary bool) vm.Value {
	return s.wrap(&file{reader: bufio.NewReader(opened), writer: opened, seeker: opened, release: opened.Close, isBinary: isBinary})
}

func onDefault(stream *vm.Value, run fileMethod) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value { return run.call(f, *stream, 1) }
}

func fileType(f *vm.Frame) vm.Value {
	switch h := fileOf(f.AnyArg(1)); {
	case h == nil:
		return vm.Nil
	case h.isClosed:
		return vm.Text("closed file")
	}
	return vm.Text("file")
}

func (s *streams) close(f *vm.Frame) vm.Value {
	if len(f.Args) == 0 {
		return onDefault(&s.output, (*file).close)(f)
	}
	return onFirst((*file).close)(f)
}

var openFlags = map[string]int{
	"r": os.O_RDONLY, "w": os.O_WRONLY | os.O_CREATE | os.O_TRUNC, "a": os.O_WRONLY | os.O_CREATE | os.O_APPEND,
	"r+": os.O_RDWR, "w+": os.O_RDWR | os.O_CREATE | os.O_TRUNC, "a+": os.O_RDWR | os.O_CREATE | os.O_APPEND,
}

func (s *streams) openNamed(name, mode string) (vm.Value, error) {
	flags, ok := openFlags[strings.NewReplacer("b", "", "t", "").Replace(mode)]
	if !ok {
		return vm.Nil, syscall.EINVAL
	}
	if s.NoteRead != nil && strings.HasPrefix(mode, "r") {
		s.NoteRead(name)
	}
	opened, err := os.OpenFile(name, flags, 0o666)
	if err != nil {
		return vm.Nil, err
	}
	return s.wrapOpened(opened, strings.Contains(mode, "b")), nil
}

func (s *streams) open(f *vm.Frame) vm.Value {
	opened, err := s.openNamed(f.TextArg(1), f.OptionalText(2, "r"))
	return outcome(f, opened, f.TextArg(1), err)
}

// mustOpen opens the file that the first argument names.
func (s *streams) mustOpen(f *vm.Frame, mode string) vm.Value {
	opened, err := s.openNamed(f.TextArg(1), mode)
	if err != nil {
		f.BadArg(1, systemMessage(f.TextArg(1), err))
	}
	return opened
}

func (s *streams) redirect(stream *vm.Value, mode string) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value {
		if fileOf(f.Arg(1)) != nil {
			*stream = f.Arg(1)
		} else if !f.Arg(1).IsNil() {
			*stream = s.mustOpen(f, mode)
		}
		return *stream
	}
}

func (s *streams) lines(f *vm.Frame) vm.Value {
	if f.Arg(1).IsNil() {
		return lineIterator(f, s.input, false)
	}
	return lineIterator(f, s.mustOpen(f, "r"), true)
}

func (s *streams) temporary(f *vm.Frame) vm.Value {
	opened, err := os.CreateTemp("", "lua")
	if err != nil {
		return outcome(f, vm.Nil, "", err)
	}
	_ = os.Remove(opened.Name()) // It lives on until it is closed, except on Windows.
	return s.wrapOpened(opened, true)
}

func (s *streams) popen(f *vm.Frame) vm.Value {
	// The process may serve later calls, so only a call that waits for it can end it.
	command, h := s.shell(context.WithoutCancel(f.Context()), f.TextArg(1)), &file{}
	var pipe io.Closer
	var err error
	switch strings.TrimSuffix(f.OptionalText(2, "r"), "b") {
	case "r":
		var output io.ReadCloser
		command.Stdout = nil
		output, err = command.StdoutPipe()
		pipe, h.reader = output, bufio.NewReader(output)
	case "w":
		var input io.WriteCloser
		command.Stdin = nil
		input, err = command.StdinPipe()
		pipe, h.writer = input, input
	default:
		err = syscall.EINVAL
	}
	// Copying to the host's writer while the script runs would race with print.
	var stdout strings.Builder
	if h.writer != nil {
		command.Stdout = &stdout
	}
	if err == nil {
		err = command.Start()
	}
	h.interrupt = func() { _, _ = command.Process.Kill(), pipe.Close() }
	h.release = func() error {
		_, _ = pipe.Close(), command.Wait() // As in Lua 5.1, how the command ended is not told.
		_, err := io.WriteString(s.Stdout, stdout.String())
		return err
	}
	return outcome(f, s.wrap(h), f.TextArg(1), err)
}
