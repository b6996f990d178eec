package result

import (
	"math"
	"slices"
	"strconv"

	"github.com/pacrepl/pacrepl/internal/tolerance"
)

// Digits is how many significant digits of a fraction are shown.
type Digits int

// A table has room for few digits. A sentence has all but the last, where sums leave their noise.
const tableDigits, sentenceDigits, allDigits Digits = 6, 12, 17

// DigitsFor is the fewest, from six, at which the numbers look different from each other and from whole numbers,
// where more than rounding noise sets them apart.
func DigitsFor(numbers ...Number) Digits { return tableDigits.raisedFor(tolerance.Rounding{}, numbers) }

// SentenceDigits is DigitsFor from twelve, for numbers that stand in one message.
func SentenceDigits(numbers ...Number) Digits {
	return sentenceDigits.raisedFor(tolerance.Rounding{}, numbers)
}

// Digits is SentenceDigits for the totals and the bound of a run. It allows for the noise of a long plan's sum.
func (r *Run) Digits() Digits {
	totals := slices.Concat(r.PlanCosts, given(r.Cost, r.BetterPlan, r.Bound()))
	return sentenceDigits.raisedFor(tolerance.Rounding{Steps: len(r.Actions)}, totals)
}

// Digits is SentenceDigits for the numbers that a counterexample sets against each other.
func (v Violation) Digits() Digits {
	numbers := append(given(v.TrueCost, v.OtherTrueCost), v.H, v.PathCost, v.OtherPathCost)
	if v.Next != nil {
		numbers = append(numbers, v.Next.Cost, v.Next.H, v.Next.Cost+v.Next.H)
	}
	if v.OtherTrueCost != nil {
		numbers = append(numbers, v.PathCost+*v.TrueCost, v.OtherPathCost+*v.OtherTrueCost)
	}
	return SentenceDigits(numbers...)
}

func given(optional ...*Number) (numbers []Number) {
	for _, n := range optional {
		if n != nil {
			numbers = append(numbers, *n)
		}
	}
	return numbers
}

// Contrast spells two numbers for a sentence that says that they differ, even if only noise sets them apart.
func Contrast(a, b Number) (string, string) {
	digits := SentenceDigits(a, b)
	if digits.Format(a) == digits.Format(b) {
		digits = allDigits
	}
	return digits.Format(a), digits.Format(b)
}

func (d Digits) raisedFor(noise tolerance.Rounding, numbers []Number) Digits {
	var sorted []float64
	for _, n := range numbers {
		sorted = append(sorted, float64(n), math.Round(float64(n)))
	}
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	for i := 1; i < len(sorted) && d < allDigits; i++ {
		low, high := sorted[i-1], sorted[i]
		if noise.Below(low, high) && d.roundFraction(low) >= d.roundFraction(high) {
			d++
			i = 0 // Rounding to more digits can join a pair that fewer kept apart.
		}
	}
	return d
}

// Round keeps so many significant digits, even of a whole number.
func (d Digits) Round(f float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'g', int(d), 64), 64)
	return rounded
}

// roundFraction keeps every digit before the point.
func (d Digits) roundFraction(f float64) float64 {
	if f == math.Trunc(f) || math.Abs(f) >= math.Pow10(int(d)) {
		return math.Round(f)
	}
	return d.Round(f)
}

// Format rounds a fraction, and leaves a whole number as it is.
func (d Digits) Format(n Number) string {
	rounded := d.roundFraction(float64(n))
	if math.Abs(rounded) >= 1 && math.Abs(rounded) < 1e21 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return Number(rounded).Exact()
}

// Short rounds a fraction to six digits, for tables, or to more if it would then look whole.
func (n Number) Short() string { return DigitsFor(n).Format(n) }
