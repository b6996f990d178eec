//go:build linux

package main

import (
	"debug/buildinfo"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// hostBenchmarks stands alone and keeps to the released API, so that it also builds at an earlier commit.
const hostBenchmarks = "luabind/cost_test.go"

const (
	wallsFromGo  = "Walls/GoFunction"
	wallsFromLua = "Walls/LuaTable"
	emptySearch  = "LoadAndEmptySearch"
)

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op`)

// timings are the best times of Go benchmarks, by name.
type timings map[string]time.Duration

// host measures what a Go program pays to use luabind.
func (b *bench) host() error {
	ourTests := filepath.Join(b.scratch, "ours.test")
	if err := runTool(".", "go", "test", "-c", "-o", ourTests, hostBenchmarks); err != nil {
		return err
	}
	otherTests, err := b.buildOtherTests()
	if err != nil {
		return err
	}
	ours := timings{}
	other := timings{}
	for range b.rounds {
		if err := ours.measure(ourTests, wallsFromGo, wallsFromLua, emptySearch); err != nil {
			return err
		}
		if otherTests == "" {
			continue
		}
		if err := other.measure(otherTests, emptySearch); err != nil {
			return err
		}
	}
	row := func(name string, measured, against time.Duration) []string {
		ratio := formatRatio(float64(measured) / float64(against))
		return []string{name, microseconds(measured), microseconds(against), ratio}
	}
	walls := row("Walls from a Go function / from a Lua table", ours[wallsFromGo], ours[wallsFromLua])
	load := []string{"`Load` and an empty search", microseconds(ours[emptySearch]), "", ""}
	if otherTests != "" {
		load = row("`Load` and an empty search / other build", ours[emptySearch], other[emptySearch])
	}
	printTable("In a Go program", pairHeader, walls, load)
	return nil
}

func microseconds(d time.Duration) string { return fmt.Sprintf("%.1f µs", d.Seconds()*1e6) }

func (t timings) measure(tests string, names ...string) error {
	for _, name := range names {
		p := command(".", tests, "-test.bench", name, "-test.benchtime", "500ms")
		if err := p.run(); err != nil {
			return err
		}
		match := benchmarkLine.FindStringSubmatch(p.stdout)
		if match == nil {
			return fmt.Errorf("%s gave no time:\n%s", name, p.stdout)
		}
		took, err := time.ParseDuration(match[2] + "ns")
		if err != nil {
			return err
		}
		if t[name] == 0 || took < t[name] {
			t[name] = took
		}
	}
	return nil
}

// buildOtherTests builds today's benchmarks on the other build's source. The path is empty if there is none.
func (b *bench) buildOtherTests() (path string, err error) {
	commit, err := b.otherCommit()
	if commit == "" {
		return "", err
	}
	archive := filepath.Join(b.scratch, "other.tar")
	if err := runTool(".", "git", "archive", "--prefix", "other/", "-o", archive, commit); err != nil {
		return "", err
	}
	if err := runTool(b.scratch, "tar", "-xf", archive); err != nil {
		return "", err
	}
	source, err := os.ReadFile(hostBenchmarks)
	if err != nil {
		return "", err
	}
	checkout := filepath.Join(b.scratch, "other")
	if err := os.WriteFile(filepath.Join(checkout, hostBenchmarks), source, 0o644); err != nil {
		return "", err
	}
	path = filepath.Join(b.scratch, "other.test")
	// With -trimpath the build cache serves the next run too.
	return path, runTool(checkout, "go", "test", "-c", "-trimpath", "-o", path, hostBenchmarks)
}

func (b *bench) otherCommit() (string, error) {
	if b.commit != "" || b.against == "" {
		return b.commit, nil
	}
	info, err := buildinfo.ReadFile(b.against)
	if err != nil {
		return "", err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return setting.Value, nil
		}
	}
	log.Printf("%s does not record its commit: give -commit to compare Load with it", b.against)
	return "", nil
}
