// Package tolerance tells a real difference between two costs from rounding.
package tolerance

import "math"

// Noise is the relative tolerance for a cost that a person typed. For two that the engine summed, see [Rounding].
const Noise = 1e-9

// Differs reports whether two costs are further apart than a relative tolerance.
// Noise does not excuse a difference between whole numbers.
func Differs(a, b, relative float64) bool {
	if relative <= Noise && a == math.Trunc(a) && b == math.Trunc(b) {
		return a != b
	}
	return math.Abs(a-b) > relative*max(math.Abs(a), math.Abs(b))
}
