//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// program is a command to measure and, once measured, its fastest run. A nil
// *program is one that does not take part.
type program struct {
	folder string
	words  []string

	seconds, megabytes float64 // Of the whole process.
	stdout, stderr     string
}

func command(folder string, words ...string) *program {
	return &program{folder: folder, words: words}
}

// pacrepl is the one place that gives a build of pacrepl its arguments.
func (b *bench) pacrepl(binary, folder string, args ...string) *program {
	if binary == "" {
		return nil
	}
	return command(folder, slices.Concat([]string{binary}, args, []string{"--json"})...)
}

func (b *bench) onOneThread(binary, folder string, args ...string) *program {
	return b.pacrepl(binary, folder, slices.Concat(args, []string{"--threads", "1"})...)
}

// measure runs the programs in turn, so that a slow spell of the machine falls on all of them.
func (b *bench) measure(programs ...*program) error {
	for range b.rounds {
		for _, p := range programs {
			if p == nil {
				continue
			}
			if err := p.run(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *program) run() error {
	var stdout, stderr bytes.Buffer
	process := exec.Command(p.words[0], p.words[1:]...)
	process.Dir = p.folder
	process.Stdout = &stdout
	process.Stderr = &stderr
	began := time.Now()
	err := process.Run()
	seconds := time.Since(began).Seconds()
	if err != nil && stdout.Len() == 0 { // A search that ends at its limit has still answered.
		return fmt.Errorf("%s gave no answer: %w\n%s", process, err, &stderr)
	}
	if p.seconds == 0 || seconds < p.seconds {
		usage, _ := process.ProcessState.SysUsage().(*syscall.Rusage)
		p.seconds = seconds
		p.megabytes = float64(usage.Maxrss) / 1024
		p.stdout = stdout.String()
		p.stderr = stderr.String()
	}
	return nil
}

func (p *program) String() string {
	if p == nil {
		return ""
	}
	return fmt.Sprintf("%.2f s, %.0f MB", p.seconds, p.megabytes)
}

// answer is the part of pacrepl's JSON that the benchmark checks.
type answer struct {
	Status           string
	Cost             float64
	Expanded, States int
}

func (p *program) answer() (a answer, err error) {
	if err := json.Unmarshal([]byte(p.stdout), &a); err != nil {
		return a, fmt.Errorf("%v: %w\n%s", p.words, err, p.stderr)
	}
	return a, nil
}

// expect checks that some output of the program begins with the wanted words, however they are spaced.
func (p *program) expect(output, want string) error {
	got := strings.Fields(output)
	wanted := strings.Fields(want)
	if len(got) < len(wanted) || !slices.Equal(got[:len(wanted)], wanted) {
		return fmt.Errorf("%v printed %q, not %q", p.words, output, want)
	}
	return nil
}
