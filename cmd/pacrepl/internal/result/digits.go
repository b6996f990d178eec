package result

import (
	"math"
	"slices"
	"strconv"

	"github.com/pacrepl/pacrepl/internal/tolerance"
)

// Digits is how many significant digits of a fraction are shown.
type Digits int

// DigitsFor is the fewest, from six, at which the numbers look different from each other and from whole numbers,
// where more than rounding noise sets them apart.
func DigitsFor(numbers ...Number) Digits {
	const fewest, most = 6, 17
	var sorted []float64
	for _, n := range numbers {
		sorted = append(sorted, float64(n), math.Round(float64(n)))
	}
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	digits := Digits(fewest)
	for i := 1; i < len(sorted) && digits < most; i++ {
		low, high := sorted[i-1], sorted[i]
		if (tolerance.Rounding{}).Below(low, high) && digits.roundFraction(low) >= digits.roundFraction(high) {
			digits++
			i = 0 // Rounding to more digits can join a pair that fewer kept apart.
		}
	}
	return digits
}

// Round keeps so many significant digits, even of a whole number.
func (d Digits) Round(f float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'g', int(d), 64), 64)
	return rounded
}

func (d Digits) roundFraction(f float64) float64 {
	if f == math.Trunc(f) {
		return f
	}
	return d.Round(f)
}

// Format rounds a fraction, and leaves a whole number as it is.
func (d Digits) Format(n Number) string {
	rounded := d.roundFraction(float64(n))
	if math.Abs(rounded) >= 1 && math.Abs(rounded) < 1e21 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return Number(rounded).String()
}

// Short rounds a fraction to six digits, for tables, or to more if it would then look whole.
func (n Number) Short() string { return DigitsFor(n).Format(n) }
