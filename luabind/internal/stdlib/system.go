package stdlib

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openOS() {
	opened := time.Now()
	functions := Functions{
		"clock":     Outside(func(*vm.Frame) vm.Value { return vm.Number(time.Since(opened).Seconds()) }),
		"date":      Outside(date),
		"difftime":  timeBetween,
		"time":      Outside(timestamp),
		"setlocale": setLocale,
		"exit": func(f *vm.Frame) vm.Value {
			f.Halt(fmt.Errorf("the script called os.exit(%s)", f.Arg(1)))
			return vm.Nil
		},
	}
	if l.Trusted {
		functions["getenv"] = Outside(environmentVariable)
		functions["tmpname"] = Outside(temporaryName)
		functions["execute"] = Outside(l.execute)
		functions["remove"] = Outside(func(f *vm.Frame) vm.Value { return outcome(f, vm.True, f.TextArg(1), os.Remove(f.TextArg(1))) })
		functions["rename"] = Outside(func(f *vm.Frame) vm.Value {
			return outcome(f, vm.True, f.TextArg(1), os.Rename(f.TextArg(1), f.TextArg(2)))
		})
	}
	l.module("os", functions)
}

func environmentVariable(f *vm.Frame) vm.Value {
	value, isSet := os.LookupEnv(f.TextArg(1))
	if !isSet {
		return vm.Nil
	}
	return vm.Text(value)
}

func temporaryName(f *vm.Frame) vm.Value {
	file, err := os.CreateTemp("", "lua")
	if err != nil {
		f.FailWith(err)
	}
	_, _ = file.Close(), os.Remove(file.Name())
	return vm.Text(file.Name())
}

func setLocale(f *vm.Frame) vm.Value {
	if locale := f.OptionalText(1, "C"); locale == "C" || locale == "" {
		return vm.Text("C")
	}
	return vm.Nil
}

// outcome is success, or for an error nil, a message and a number.
func outcome(f *vm.Frame, success vm.Value, fileName string, err error) vm.Value {
	if err == nil {
		return success
	}
	f.CheckContext()
	errno, _ := errors.AsType[syscall.Errno](err)
	return f.Return(vm.Nil, vm.Text(systemMessage(fileName, err)), vm.Int(int(errno)))
}

// systemMessage words an error as the C library does.
func systemMessage(fileName string, err error) string {
	message := err.Error()
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		message = strings.ToUpper(errno.Error()[:1]) + errno.Error()[1:]
	}
	if fileName == "" {
		return message
	}
	return fileName + ": " + message
}

// shell prepares a command whose standard output goes where the script's does.
func (l *library) shell(ctx context.Context, line string) *exec.Cmd {
	program, flag := "/bin/sh", "-c"
	if runtime.GOOS == "windows" {
		program, flag = "cmd", "/C"
	}
	command := exec.CommandContext(ctx, program, flag, line)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, l.Stdout, os.Stderr
	// What the command leaves running in the background holds its output open.
	command.WaitDelay = 100 * time.Millisecond
	return command
}

func (l *library) execute(f *vm.Frame) vm.Value {
	if f.Arg(1).IsNil() {
		return vm.Int(1) // There is a shell.
	}
	command := l.shell(f.Context(), f.TextArg(1))
	_ = command.Run() // The exit code says all that the error does.
	f.CheckContext()
	return vm.Int(command.ProcessState.ExitCode())
}

func timeBetween(f *vm.Frame) vm.Value {
	seconds := math.Trunc(f.NumberArg(1))
	if !f.Arg(2).IsNil() {
		seconds -= math.Trunc(f.NumberArg(2))
	}
	return vm.Number(seconds)
}
