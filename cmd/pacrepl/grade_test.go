//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startMarking marks files one at a time, with a limit that endless.lua will not reach.
func startMarking(t *testing.T, files ...string) (term *terminal, folder string) {
	t.Helper()
	folder = t.TempDir()
	save(t, filepath.Join(folder, "endless.lua"), "function mineHeuristic() while true do end end")
	save(t, filepath.Join(folder, "sound.lua"), "function mineHeuristic() return 0 end")
	flags := strings.Fields("grade position -l tinyMaze -H mine --fuzz=5 -j 1 --timeout 10m --json --csv marks.csv")
	return startTerminal(t, folder, nil, append(flags, files...)...), folder
}

func (t *terminal) awaitChild() int {
	t.Helper()
	pattern := fmt.Sprintf("/proc/%d/task/*/children", t.command.Process.Pid)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		lists, _ := filepath.Glob(pattern)
		if len(lists) == 0 {
			t.Skip("this kernel does not list a process's children")
		}
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			child, err := strconv.Atoi(strings.TrimSpace(string(children)))
			if err == nil {
				return child
			}
		}
	}
	t.Fatal("no worker started")
	return 0
}

func TestAKilledWorkerCostsOnlyItsRow(t *testing.T) {
	t.Parallel()
	term, _ := startMarking(t, "endless.lua", "sound.lua")
	term.await("marked 0 of 2")
	err := syscall.Kill(term.awaitChild(), syscall.SIGKILL)
	if err != nil {
		t.Fatal(err)
	}
	term.await(`"file":"endless.lua","status":"error"`)
	term.await("the worker process ended")
	term.await(`"file":"sound.lua","status":"passed"`)
	term.wantExit(0)
}

func TestInterruptedMarkingShowsItsMarksAndWritesNoFile(t *testing.T) {
	t.Parallel()
	term, folder := startMarking(t, "sound.lua", "endless.lua")
	term.await("marked 1 of 2")
	term.press("\x03")
	term.await(`{"status":"interrupted"`)
	term.await(`"file":"sound.lua","status":"passed"`)
	term.wantExit(130)
	_, err := os.Stat(filepath.Join(folder, "marks.csv"))
	if !os.IsNotExist(err) {
		t.Errorf("a part of the class's marks was written: %v", err)
	}
}
