package search

import "slices"

const boundSampleSize = 256

// bounds chooses the bound of each pass of a deepening search. The textbook's
// next bound, the lowest value that exceeded the last, admits one new state a
// pass when costs are real numbers. So after a pass that did not double the
// work, it takes the median of those values instead.
type bounds struct {
	current float64

	lowest        float64
	sample        []float64
	count, stride int

	expandedBefore, lastPassSize int64
}

func (b *bounds) exceeded(value float64) {
	if b.count == 0 {
		b.lowest, b.stride, b.sample = value, 1, b.sample[:0]
	}
	b.lowest = min(b.lowest, value)
	if b.count&(b.stride-1) == 0 {
		b.sample = append(b.sample, value)
	}
	b.count++
	if len(b.sample) == boundSampleSize {
		for i := range boundSampleSize / 2 {
			b.sample[i] = b.sample[2*i]
		}
		b.sample, b.stride = b.sample[:boundSampleSize/2], 2*b.stride
	}
}

// raise moves to the next bound, and reports false if nothing exceeded this one.
func (b *bounds) raise(expanded int64) bool {
	if b.count == 0 {
		return false
	}
	b.current = b.lowest
	passSize := expanded - b.expandedBefore
	if passSize < 2*b.lastPassSize {
		slices.Sort(b.sample)
		b.current = b.sample[(len(b.sample)-1)/2]
	}
	b.count, b.expandedBefore, b.lastPassSize = 0, expanded, passSize
	return true
}
