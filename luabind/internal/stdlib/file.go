package stdlib

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"syscall"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// file is a Lua file. Whatever it cannot do is nil. Writes are never buffered,
// so a script that forgets to close it loses nothing.
type file struct {
	reader  *bufio.Reader
	writer  io.Writer
	seeker  io.Seeker
	release func() error
	// interrupt ends a call that is blocked.
	interrupt          func()
	isBinary, isClosed bool
}

func (*file) TypeName() string { return "userdata" }

func fileOf(v vm.Value) (h *file) {
	if v.Userdata() != nil {
		h, _ = v.Userdata().Payload.(*file)
	}
	return h
}

// fileMethod works on self, with the frame's arguments from first on.
type fileMethod func(h *file, f *vm.Frame, self vm.Value, first int) vm.Value

func (run fileMethod) call(f *vm.Frame, self vm.Value, first int) vm.Value {
	h := fileOf(self)
	if h == nil {
		f.NoteEffect(vm.ReadsOutside, f.Name()) // It may be a file in the runtime that this one is a clone of.
		f.WrongType(1, "FILE*")
	} else if h.isClosed {
		f.Fail("attempt to use a closed file")
	}
	if h.reader != nil {
		f.NoteEffect(vm.ReadsOutside, f.Name())
	}
	if h.interrupt != nil {
		defer context.AfterFunc(f.Context(), h.interrupt)()
	}
	result := run(h, f, self, first)
	f.Poll()
	return result
}

func onFirst(run fileMethod) func(*vm.Frame) vm.Value {
	return func(f *vm.Frame) vm.Value { return run.call(f, f.Arg(1), 2) }
}

func fileMethods(rt *vm.Runtime) *vm.Table {
	methods := rt.NewLibrary(10)
	Register(rt, methods, Functions{
		"close": onFirst((*file).close), "flush": onFirst((*file).flush), "setvbuf": onFirst((*file).flush),
		"read": onFirst((*file).read), "seek": onFirst((*file).seek), "write": onFirst((*file).write),
		"lines": onFirst(func(_ *file, f *vm.Frame, self vm.Value, _ int) vm.Value { return lineIterator(f, self, false) }),
		"__tostring": func(f *vm.Frame) vm.Value {
			f.NoteEffect(vm.ReadsOutside, "tostring")
			if h := fileOf(f.Arg(1)); h != nil && !h.isClosed {
				return vm.Text(fmt.Sprintf("file (%p)", h))
			}
			return vm.Text("file (closed)")
		},
	})
	rt.SetField(methods, "__index", methods.Value())
	return methods
}

func (h *file) close(f *vm.Frame, _ vm.Value, _ int) vm.Value {
	if h.release == nil {
		return f.Return(vm.Nil, vm.Text("cannot close standard file"))
	}
	h.isClosed = true
	return outcome(f, vm.True, "", h.release())
}

func (*file) flush(*vm.Frame, vm.Value, int) vm.Value { return vm.True }

// moveTo seeks from where the script is, which is behind what has been buffered.
func (h *file) moveTo(offset int64, whence int) (int64, error) {
	if h.seeker == nil {
		return 0, syscall.ESPIPE
	}
	if whence == io.SeekCurrent {
		offset -= int64(h.reader.Buffered())
	}
	position, err := h.seeker.Seek(offset, whence)
	if err == nil {
		_, err = h.reader.Discard(h.reader.Buffered())
	}
	return position, err
}

func (h *file) seek(f *vm.Frame, _ vm.Value, first int) vm.Value {
	option := f.OptionalText(first, "cur")
	whence := slices.Index([]string{"set", "cur", "end"}, option)
	if whence < 0 {
		f.BadArg(first, fmt.Sprintf("invalid option '%s'", option))
	}
	position, err := h.moveTo(int64(f.OptionalInt(first+1, 0)), whence)
	return outcome(f, vm.Number(float64(position)), "", err)
}

func (h *file) write(f *vm.Frame, self vm.Value, first int) vm.Value {
	var err error
	if h.writer == nil {
		err = syscall.EBADF
	} else if h.reader != nil && h.reader.Buffered() > 0 {
		_, err = h.moveTo(0, io.SeekCurrent)
	}
	for n := first; n <= len(f.Args) && err == nil; n++ {
		if h.release == nil {
			write(f, h.writer, f.TextArg(n)) // The host's streams fail as print does.
		} else {
			f.NoteEffect(vm.Prints, f.Name())
			_, err = io.WriteString(h.writer, f.TextArg(n))
		}
	}
	return outcome(f, self, "", err)
}

func (h *file) read(f *vm.Frame, _ vm.Value, first int) vm.Value {
	var values []vm.Value
	for n := first; n <= max(first, len(f.Args)); n++ {
		value, err := h.readOne(f, n)
		if err != nil && !errors.Is(err, io.EOF) {
			return outcome(f, vm.Nil, "", err)
		}
		if values = append(values, value); value.IsNil() {
			break
		}
	}
	return f.Return(values...)
}

// readOne reads what the nth argument asks for. It gives nil at the end of the file.
func (h *file) readOne(f *vm.Frame, n int) (vm.Value, error) {
	if h.reader == nil {
		return vm.Nil, syscall.EBADF
	}
	if count, isCount := f.Arg(n).Number(); isCount {
		if _, err := h.reader.Peek(1); err != nil {
			return vm.Nil, err
		} else if count < 0 {
			return h.readBytes(f, math.MaxInt)
		}
		return h.readBytes(f, f.IntArg(n))
	}
	switch format := strings.TrimPrefix(f.OptionalText(n, "*l"), "*"); {
	case strings.HasPrefix(format, "l"):
		return h.readLine(f)
	case strings.HasPrefix(format, "n"):
		return h.readNumber(f)
	case strings.HasPrefix(format, "a"):
		return h.readBytes(f, math.MaxInt)
	}
	f.BadArg(n, "invalid format")
	return vm.Nil, nil
}

// gather joins pieces until next says that one is the last, within the limits on strings and memory.
func gather(f *vm.Frame, next func() (piece []byte, isLast bool, err error)) (string, error) {
	var pieces []string
	for length := 0; ; f.Poll() {
		piece, isLast, err := next()
		pieces, length = append(pieces, string(piece)), length+len(piece)
		if isLast || err != nil || length > vm.MaxString {
			f.ReserveString(length)
			return strings.Join(pieces, ""), err
		}
	}
}

func (h *file) readBytes(f *vm.Frame, count int) (vm.Value, error) {
	buffer := make([]byte, min(count, 64<<10))
	text, err := gather(f, func() ([]byte, bool, error) {
		n, err := h.reader.Read(buffer[:min(count, len(buffer))])
		count -= n
		return buffer[:n], count == 0, err
	})
	return vm.Text(text), err
}

func (h *file) readLine(f *vm.Frame) (vm.Value, error) {
	line, err := gather(f, func() ([]byte, bool, error) {
		piece, err := h.reader.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return piece, false, nil
		}
		return piece, true, err
	})
	if line == "" {
		return vm.Nil, err
	} else if !h.isBinary && strings.HasSuffix(line, "\r\n") {
		return vm.Text(line[:len(line)-2]), err
	}
	return vm.Text(strings.TrimSuffix(line, "\n")), err
}

// readNumber takes, after any space, the longest run of bytes that could begin a number.
func (h *file) readNumber(f *vm.Frame) (vm.Value, error) {
	const longest = 200
	text := ""
	for ; len(text) < longest; f.Poll() {
		next, err := h.reader.Peek(1)
		if err != nil && text == "" {
			return vm.Nil, err
		} else if err != nil {
			break
		}
		if isSpace := strings.Contains(" \t\n\v\f\r", string(next)); !isSpace || text != "" {
			if _, canGoOn := syntax.ParseNumber(text + string(next) + "0"); isSpace || !canGoOn {
				break
			}
			text += string(next)
		}
		_, _ = h.reader.Discard(1) // It is buffered.
	}
	if number, ok := syntax.ParseNumber(text); ok {
		return vm.Number(number), nil
	}
	return vm.Nil, nil
}

func lineIterator(f *vm.Frame, self vm.Value, closesAtEnd bool) vm.Value {
	next := fileMethod(func(h *file, f *vm.Frame, _ vm.Value, _ int) vm.Value {
		line, err := h.readOne(f, len(f.Args)+1)
		if err != nil && !errors.Is(err, io.EOF) {
			f.CheckContext()
			f.Fail("%s", systemMessage("", err))
		}
		if line.IsNil() && closesAtEnd {
			h.close(f, self, 0)
		}
		return line
	})
	return f.Func("lines", func(f *vm.Frame) vm.Value { return next.call(f, self, 0) })
}
