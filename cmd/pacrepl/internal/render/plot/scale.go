package plot

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const mostLabels = 7

// logScale lays whole powers of ten, from 10^low to 10^high, along a length.
type logScale struct {
	low, high int
	length    float64
}

func newLogScale(least, most, length float64) logScale {
	// Log10 may miss a power of ten by a hair.
	const hair = 1e-9
	low := int(math.Floor(math.Log10(least) + hair))
	high := int(math.Ceil(math.Log10(most) - hair))
	return logScale{low, max(high, low+1), length}
}

func (s logScale) at(value float64) float64 { return s.atPower(math.Log10(value)) }

func (s logScale) atPower(power float64) float64 {
	return (power - float64(s.low)) / float64(s.high-s.low) * s.length
}

func (s logScale) ticks(label func(power int) string) (ticks []tick) {
	stride := (s.high-s.low)/mostLabels + 1
	for power := s.low; power <= s.high; power++ {
		major := tick{at: s.atPower(float64(power))}
		if power%stride == 0 {
			major.label = label(power)
		}
		ticks = append(ticks, major)
		for multiple := 2.0; multiple < 10 && power < s.high && stride == 1; multiple++ {
			ticks = append(ticks, tick{at: s.atPower(float64(power) + math.Log10(multiple))})
		}
	}
	return ticks
}

func powerOfTen(power int) string {
	exponent := strings.Replace(strconv.Itoa(power), "-", "−", 1)
	return `10<tspan dy="-5" font-size="9">` + exponent + `</tspan>`
}

// countTicks go in round steps from 0 to a ceiling of at least most.
func countTicks(most int) (ticks []tick, ceiling int) {
	step := roundStep(most)
	ceiling = max((most+step-1)/step, 1) * step
	for count := 0; count <= ceiling; count += step {
		ticks = append(ticks, tick{side * float64(count) / float64(ceiling), shortCount(count, step)})
	}
	return ticks, ceiling
}

func roundStep(most int) int {
	for unit := 1; ; unit *= 10 {
		for _, step := range []int{unit, 2 * unit, 5 * unit} {
			if step*mostLabels >= most {
				return step
			}
		}
	}
}

func shortCount(count, step int) string {
	switch {
	case count == 0 || step < 1e3:
		return strconv.Itoa(count)
	case step < 1e5:
		return fmt.Sprintf("%dk", count/1e3)
	}
	return fmt.Sprintf("%vM", float64(count)/1e6)
}
