//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// measurement is of a whole process.
type measurement struct {
	seconds, megabytes float64
	output             []byte
}

func (m measurement) String() string { return fmt.Sprintf("%.2f s, %.0f MB", m.seconds, m.megabytes) }

// measure runs the commands in turn, so that a slow spell of the machine falls
// on all of them, and keeps the fastest run of each.
func measure(rounds int, commands ...[]string) ([]measurement, error) {
	best := make([]measurement, len(commands))
	for round := range rounds {
		for i, words := range commands {
			command := exec.Command(words[0], words[1:]...)
			command.Stderr = os.Stderr
			began := time.Now()
			output, err := command.Output()
			seconds := time.Since(began).Seconds()
			if len(output) == 0 { // A search that ends at its limit has still answered.
				return nil, fmt.Errorf("%v gave no answer: %w", words, err)
			}
			if usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage); round == 0 || seconds < best[i].seconds {
				best[i] = measurement{seconds, float64(usage.Maxrss) / 1024, output}
			}
		}
	}
	return best, nil
}
