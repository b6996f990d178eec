package store

const (
	chunkBits = 13
	chunkSize = 1 << chunkBits
)

// Column is an array that grows by chunks, so that growing never copies it or
// doubles its memory. Only the first chunk starts small and moves as it fills,
// so a pointer from At lasts until the next Push.
type Column[T any] struct {
	chunks [][]T
	length uint32
}

// Len is the number of items.
func (c *Column[T]) Len() uint32 { return c.length }

// At points to an item.
func (c *Column[T]) At(i uint32) *T { return &c.chunks[i>>chunkBits][i%chunkSize] }

// Push appends an item and returns its index.
func (c *Column[T]) Push(item T) uint32 {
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

// Clear removes every item, and keeps the memory of the first chunk.
func (c *Column[T]) Clear() {
	if c.chunks != nil {
		clear(c.chunks[1:])
		c.chunks = c.chunks[:1]
		c.chunks[0] = c.chunks[0][:0]
	}
	c.length = 0
}
