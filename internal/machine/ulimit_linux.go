package machine

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpaceLeft is what ulimit -v and ulimit -d leave for the heap.
func addressSpaceLeft() uint64 {
	// The heap grows by 64 MB reservations, and threads that start later take some too.
	const headroom, least = 256 << 20, 48 << 20
	var pages uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &pages)
	}
	left := uint64(math.MaxUint64)
	for resource, used := range map[int]uint64{syscall.RLIMIT_AS: pages*uint64(os.Getpagesize()) + headroom, syscall.RLIMIT_DATA: headroom / 2} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			left = min(left, max(limit.Cur, used+least)-used)
		}
	}
	return left
}
