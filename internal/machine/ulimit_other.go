//go:build !linux

package machine

import "math"

// addressSpaceLeft is unlimited where the system does not enforce ulimit -v.
func addressSpaceLeft() uint64 { return math.MaxUint64 }
