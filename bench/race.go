//go:build linux

package main

import (
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// race is one workload, run by every program that can.
type race struct {
	workload
	// ours runs on one thread, as its rivals do, and allCores as it does by default.
	ours, allCores, other, luaJIT, python *program
	expanded                              int
}

func (b *bench) race(w workload) (race, error) {
	folder := w.suite.folder()
	args := []string{"run", w.script()}
	for name, value := range w.Params {
		args = append(args, "--set", name+"="+value)
	}
	r := race{
		workload: w,
		ours:     b.onOneThread(b.binary, folder, args...),
		allCores: b.pacrepl(b.binary, folder, args...),
		other:    b.onOneThread(b.against, folder, args...),
	}
	if b.peers {
		r.enterPeers()
	}
	if err := b.measure(r.ours, r.allCores, r.other, r.luaJIT, r.python); err != nil {
		return r, err
	}
	ours, err := r.checkBuild(r.ours)
	if err != nil {
		return r, err
	}
	r.expanded = ours.Expanded
	return r, errors.Join(r.checkOther(r.allCores, ours), r.checkOther(r.other, ours), r.checkPeers(ours))
}

// python is the interpreter itself. The python3 on the path may be a version manager's slow wrapper.
var python = sync.OnceValue(func() string {
	path, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	if err != nil {
		return "python3" // Running it will say what is wrong.
	}
	return strings.TrimSpace(string(path))
})

func (r *race) enterPeers() {
	folder := r.suite.folder()
	if r.hasPeerKey {
		r.luaJIT = command(folder, "luajit", "../peer.lua", r.script())
	}
	switch {
	case r.Twin != nil:
		r.python = command(folder, append([]string{python(), "-B", r.name + ".py"}, r.Twin.Args...)...)
	case r.suite.pythonPeer != "":
		r.python = command(folder, python(), "-B", r.suite.pythonPeer, r.name)
	}
}

// checkBuild holds a build of pacrepl to the recorded answer.
func (r *race) checkBuild(build *program) (answer, error) {
	got, err := build.answer()
	switch {
	case err != nil:
		return got, err
	case got.Status != "solved":
		return got, fmt.Errorf("%v did not solve it: %s", build.words, build.stdout)
	case r.Cost != nil && got.Cost != *r.Cost:
		return got, fmt.Errorf("%v found a cost of %v, not %v", build.words, got.Cost, *r.Cost)
	}
	return got, build.expect(build.stderr, r.Prints) // With --json, a script prints to stderr.
}

func (r *race) checkOther(build *program, ours answer) error {
	if build == nil {
		return nil
	}
	other, err := r.checkBuild(build)
	if err == nil && other != ours {
		return fmt.Errorf("%v answers %+v, and this build on one thread %+v", build.words, other, ours)
	}
	return err
}

func (r *race) checkPeers(ours answer) error {
	const luaDigits = 14
	sameSearch := strconv.FormatFloat(ours.Cost, 'g', luaDigits, 64) + " " + strconv.Itoa(ours.Expanded)
	if r.luaJIT != nil {
		if err := r.luaJIT.expect(r.luaJIT.stdout, sameSearch); err != nil {
			return err
		}
	}
	switch {
	case r.python == nil:
		return nil
	case r.Twin != nil:
		return r.python.expect(r.python.stdout, r.Twin.Prints)
	}
	return r.python.expect(r.python.stdout, sameSearch)
}
