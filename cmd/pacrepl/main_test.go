package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this very program on the PATH of every test, as pacrepl.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pacrepl": main}) }

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func TestCommands(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// exits CODE ARGS... runs pacrepl and wants that exit code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			if got := strconv.Itoa(exitCode(ts.Exec("pacrepl", args[1:]...))); got != args[0] {
				ts.Fatalf("exit code %s, want %s", got, args[0])
			}
		},
	}})
}
