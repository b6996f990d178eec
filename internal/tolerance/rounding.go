package tolerance

import "math"

// baseSteps allows for the sums inside a cost or an estimate, whose length cannot be seen.
const baseSteps = 1024

// baseStepsAtScale is the same for a partial sum that has cancelled. It is smaller, since that sum may dwarf the total.
const baseStepsAtScale = 32

// Rounding is the error that sums of costs can carry: one part in 2^52 for each addition.
// The zero value is for sums of few steps, all of one sign.
type Rounding struct {
	// Steps is the most additions in one sum.
	Steps int
	// Scale is the largest partial sum, where terms of both signs cancel and leave its error in a smaller total.
	Scale float64
}

// At is the error that a total may have.
func (r Rounding) At(total float64) float64 {
	ofTotal := float64(baseSteps+r.Steps) * 0x1p-52 * math.Abs(total)
	ofScale := float64(baseStepsAtScale+r.Steps) * 0x1p-52 * r.Scale
	return max(ofTotal, ofScale)
}

// Below reports whether a is less than b by more than rounding. Whole numbers compare exactly.
func (r Rounding) Below(a, b float64) bool { return a < b && r.parts(a, b) }

// Equal reports whether two totals differ by no more than rounding.
func (r Rounding) Equal(a, b float64) bool { return !r.Below(a, b) && !r.Below(b, a) }

func (r Rounding) parts(low, high float64) bool {
	areWhole := low == math.Trunc(low) && high == math.Trunc(high)
	return areWhole || math.IsInf(high-low, 1) || high-low > r.At(max(high, -low))
}
