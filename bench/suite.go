//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// suite is a folder of bench. Each Lua file in it is a workload, and runs in that folder.
type suite struct {
	name string
	// pythonPeer, given a workload's name, runs the same search and prints its cost and expansions.
	pythonPeer string
	// heldOut keeps the suite out of the compiler's profile, so that it shows whether the speed is general.
	heldOut bool
}

var suites = []suite{
	{name: "workloads", pythonPeer: "../python/peer.py"},
	{name: "everyday"},
	{name: "puzzles"},
	{name: "fresh", heldOut: true},
	{name: "unseen", heldOut: true},
}

func (s suite) folder() string { return filepath.Join("bench", s.name) }

type workload struct {
	settings
	suite suite
	name  string
	// hasPeerKey says that peer.lua can run the script.
	hasPeerKey bool
}

// settings are a workload's entry in its folder's suite.json. The file and every field are optional.
type settings struct {
	Params map[string]string
	// Cost is that of the plan, and Prints is how the script's own output begins.
	Cost   *float64
	Prints string
	// Twin says that the Python file of the same name solves the puzzle by a comparable method.
	Twin *struct {
		Args   []string
		Prints string
	}
	// ManyStates marks a workload whose memory goes to its stored states.
	ManyStates bool
}

func (w workload) String() string { return w.suite.name + "/" + w.name }
func (w workload) script() string { return w.name + ".lua" }

// findWorkloads lists those that only matches, or all if it is nil.
func findWorkloads(only *regexp.Regexp) (found []workload, err error) {
	for _, s := range suites {
		workloads, err := s.workloads()
		if err != nil {
			return nil, err
		}
		for _, w := range workloads {
			if only == nil || only.MatchString(w.name) || only.MatchString(w.String()) {
				found = append(found, w)
			}
		}
	}
	if len(found) == 0 {
		return nil, errors.New("no workload found: check -only, and run from the top of the repository")
	}
	return found, nil
}

func (s suite) workloads() (workloads []workload, err error) {
	entries, err := s.settings()
	if err != nil {
		return nil, err
	}
	scripts, err := filepath.Glob(filepath.Join(s.folder(), "*.lua"))
	if err != nil {
		return nil, err
	}
	for _, script := range scripts {
		source, err := os.ReadFile(script)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(script), ".lua")
		workloads = append(workloads, workload{
			settings:   entries[name],
			suite:      s,
			name:       name,
			hasPeerKey: bytes.Contains(source, []byte("peerKey")),
		})
	}
	return workloads, nil
}

func (s suite) settings() (entries map[string]settings, err error) {
	path := filepath.Join(s.folder(), "suite.json")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields() // A misspelt field would turn its check off.
	if err := decoder.Decode(&entries); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}
