// Package machine finds how much memory this process may use, and tunes the
// garbage collector to it.
package machine

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// DefaultMemoryLimit is half of what the machine, the container, ulimit and the size of a pointer allow.
func DefaultMemoryLimit() int64 {
	const assumed = 4 << 30
	allowed, err := memlimit.FromSystem()
	if err != nil {
		allowed = assumed
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		allowed = min(allowed, container)
	}
	return int64(min(allowed, addressSpaceLeft(), math.MaxInt) / 2)
}
