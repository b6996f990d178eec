package store

import "unsafe"

const (
	chunkBits = 13
	chunkSize = 1 << chunkBits
)

// Column is an array that grows by chunks, so that growing never copies it or
// doubles its memory. Only the first chunk starts small and moves as it fills,
// so a pointer from At lasts until the next Push.
type Column[T any] struct {
	// chunks point to the first item of each. Together they have room for capacity items.
	chunks           []*T
	length, capacity uint32
}

// Len is the number of items.
func (c *Column[T]) Len() uint32 { return c.length }

// At points to an item.
func (c *Column[T]) At(i uint32) *T {
	if i >= c.length {
		panic("store: no such item")
	}
	first := c.chunks[i>>chunkBits]
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i%chunkSize)*unsafe.Sizeof(*first)))
}

// Push appends an item and returns its index.
func (c *Column[T]) Push(item T) uint32 {
	if c.length == c.capacity {
		c.grow()
	}
	c.length++
	*c.At(c.length - 1) = item
	return c.length - 1
}

func (c *Column[T]) grow() {
	if c.capacity >= chunkSize {
		c.chunks = append(c.chunks, &make([]T, chunkSize)[0])
		c.capacity += chunkSize
		return
	}
	c.capacity = max(2*c.capacity, 4)
	first := make([]T, c.capacity)
	if c.length > 0 {
		copy(first, unsafe.Slice(c.chunks[0], c.length))
	}
	c.chunks = append(c.chunks[:0], &first[0])
}

// Clear removes every item, and keeps the memory of the first chunk.
func (c *Column[T]) Clear() {
	if c.chunks != nil {
		clear(c.chunks[1:])
		c.chunks = c.chunks[:1]
	}
	c.length, c.capacity = 0, min(c.capacity, chunkSize)
}
