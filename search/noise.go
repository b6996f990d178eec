package search

import (
	"math"

	"github.com/pacrepl/pacrepl/internal/tolerance"
)

// below reports whether a is less than b by more than rounding noise. Whole
// numbers compare exactly. Neither may be negative.
func below(a, b float64) bool {
	if a >= b {
		return false
	}
	return b-a > tolerance.Noise*b || (a == math.Trunc(a) && b == math.Trunc(b)) || isInfinite(b)
}

func isInfinite(x float64) bool { return x > math.MaxFloat64 }

// overflows reports whether two finite costs have no finite sum.
func overflows(a, b float64) bool { return isInfinite(a+b) && !isInfinite(a) && !isInfinite(b) }
