package budget

import (
	"sync"
	"sync/atomic"
)

// Spare holds a value only while no memory limit is near. The zero Spare is empty.
type Spare[T any] struct{ value atomic.Pointer[T] }

// spares has a way to empty each Spare that is not empty. Like the heap, it is the whole process's.
var spares sync.Map

type dropper interface{ Drop() }

// Hold replaces the value.
func (s *Spare[T]) Hold(value *T) {
	s.value.Store(value)
	spares.Store(s, true)
}

// Get is the value, or nil if it has given way.
func (s *Spare[T]) Get() *T { return s.value.Load() }

// Drop lets go of the value.
func (s *Spare[T]) Drop() {
	spares.Delete(s)
	s.value.Store(nil)
}

// dropSpares reports whether there were any.
func dropSpares() (hadAny bool) {
	for key := range spares.Range {
		key.(dropper).Drop()
		hadAny = true
	}
	return hadAny
}
