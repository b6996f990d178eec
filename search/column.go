package search

const (
	chunkBits = 13
	chunkSize = 1 << chunkBits
)

// column is an array that grows by chunks, so that growing never copies it or
// doubles its memory. Only the first chunk starts small and moves as it fills,
// so a pointer from at lasts until the next push.
type column[T any] struct {
	chunks [][]T
	length uint32
}

func (c *column[T]) at(i uint32) *T { return &c.chunks[i>>chunkBits][i%chunkSize] }

func (c *column[T]) push(item T) uint32 {
	i := c.length
	if c.chunks == nil {
		c.chunks = [][]T{nil}
	} else if i > 0 && i%chunkSize == 0 {
		c.chunks = append(c.chunks, make([]T, 0, chunkSize))
	}
	last := &c.chunks[i>>chunkBits]
	*last = append(*last, item)
	c.length++
	return i
}

// emptied has the memory of the first chunk. The column itself must not be used again.
func (c *column[T]) emptied() column[T] {
	if c.chunks == nil {
		return column[T]{}
	}
	clear(c.chunks[1:])
	c.chunks[0] = c.chunks[0][:0]
	return column[T]{chunks: c.chunks[:1]}
}
