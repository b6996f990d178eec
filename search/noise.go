package search

import (
	"math"

	"github.com/pacrepl/pacrepl/internal/tolerance"
)

// below reports whether a is less than b by more than rounding noise. Whole
// numbers compare exactly.
func below(a, b float64) bool {
	if a >= b {
		return false
	}
	areWhole := a == math.Trunc(a) && b == math.Trunc(b)
	return b-a > tolerance.Noise*max(b, -a) || areWhole || isInfinite(b) || isInfinite(-a)
}

func isInfinite(x float64) bool { return x > math.MaxFloat64 }

// overflows reports whether two finite costs have no finite sum.
func overflows(a, b float64) bool { return isInfinite(a+b) && !isInfinite(a) && !isInfinite(b) }
