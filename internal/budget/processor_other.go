//go:build !unix && !windows

package budget

import "time"

var started = time.Now()

// processorTime is the time that has passed, where the system does not say what a process has used.
func processorTime() time.Duration { return time.Since(started) }
