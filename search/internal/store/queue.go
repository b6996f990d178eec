package store

import (
	"iter"
	"math"
	"unsafe"
)

// Priority orders a queue: by First, then by Tie, the lowest first.
type Priority struct{ First, Tie float64 }

// Queue is a priority queue of ids, first in, first out among equal priorities.
//
// The heap holds runs, each a linked list of ids of one priority. A push joins the
// newest run of its priority if a small cache still knows it, so with whole-number
// costs the heap stays tiny and both operations take constant time.
type Queue struct {
	heap   []run
	links  Column[link]
	free   uint32 // head of the list of unused links, plus one
	serial uint32
	newest [1 << newestBits]runTail
}

const newestBits = 7

type run struct {
	Priority
	serial, head uint32
}

type link struct{ id, next uint32 }

type runTail struct {
	Priority
	last uint32 // the run's last link, plus one
}

func (a *run) before(b *run) bool {
	if a.First != b.First {
		return a.First < b.First
	}
	if a.Tie != b.Tie {
		return a.Tie < b.Tie
	}
	return a.serial < b.serial
}

func (q *Queue) tailOf(r Priority) *runTail {
	bits := math.Float64bits(r.First+0) + math.Float64bits(r.Tie+0)>>13
	return &q.newest[(bits^bits>>32)*goldenRatio>>(64-newestBits)]
}

// Clear empties the queue, and keeps some of its memory.
func (q *Queue) Clear() {
	q.links.Clear()
	*q = Queue{heap: q.heap[:0], links: q.links}
}

// Push adds an id, even one that is there already.
func (q *Queue) Push(id uint32, r Priority) {
	var at uint32
	if q.free != 0 {
		at = q.free - 1
		reused := q.links.At(at)
		q.free = reused.next
		*reused = link{id, None}
	} else {
		at = q.links.Push(link{id, None})
	}
	tail := q.tailOf(r)
	if tail.last != 0 && tail.Priority == r {
		q.links.At(tail.last - 1).next = at
	} else {
		q.serial++
		q.heap = append(q.heap, run{})
		q.siftUp(len(q.heap)-1, run{r, q.serial, at})
	}
	*tail = runTail{r, at + 1}
}

// Peek returns the first id, or None.
func (q *Queue) Peek() uint32 {
	if len(q.heap) == 0 {
		return None
	}
	return q.links.At(q.heap[0].head).id
}

// Following returns the two ids after the first, or None if its run has fewer.
func (q *Queue) Following() (second, third uint32) {
	at := q.links.At(q.heap[0].head).next
	if at == None || q.links.At(at).next == None {
		return None, None
	}
	near := q.links.At(at)
	far := q.links.At(near.next)
	if far.next != None {
		beyond := unsafe.Pointer(q.links.At(far.next))
		prefetch(beyond, beyond, beyond)
	}
	return near.id, far.id
}

// Pop removes the first id of a queue that is not empty.
func (q *Queue) Pop() {
	top := &q.heap[0]
	at := top.head
	first := q.links.At(at)
	top.head = first.next
	first.next, q.free = q.free, at+1
	if top.head != None {
		return
	}
	if tail := q.tailOf(top.Priority); tail.last == at+1 {
		tail.last = 0
	}
	size := len(q.heap) - 1
	last := q.heap[size]
	q.heap = q.heap[:size]
	if size == 0 {
		return
	}
	// The last run nearly always belongs at the bottom, so sink the hole first.
	hole := 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && q.heap[child+1].before(&q.heap[child]) {
			child++
		}
		q.heap[hole] = q.heap[child]
		hole = child
	}
	q.siftUp(hole, last)
}

func (q *Queue) siftUp(hole int, item run) {
	for hole > 0 && item.before(&q.heap[(hole-1)/2]) {
		q.heap[hole] = q.heap[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	q.heap[hole] = item
}

// InOrder yields the ids as Pop would, and leaves the queue as it is. It looks at no more runs than it must.
func (q *Queue) InOrder() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if len(q.heap) == 0 {
			return
		}
		places := &placeHeap{q.heap, []int{0}}
		for len(places.places) > 0 {
			place := places.replaceFirstByChildren()
			for at := q.heap[place].head; at != None; at = q.links.At(at).next {
				if !yield(q.links.At(at).id) {
					return
				}
			}
		}
	}
}

// placeHeap is a heap of places in a queue's heap.
type placeHeap struct {
	runs   []run
	places []int
}

func (h *placeHeap) isBefore(i, j int) bool { return h.runs[h.places[i]].before(&h.runs[h.places[j]]) }

func (h *placeHeap) swap(i, j int) { h.places[i], h.places[j] = h.places[j], h.places[i] }

func (h *placeHeap) replaceFirstByChildren() (first int) {
	first = h.places[0]
	h.swap(0, len(h.places)-1)
	h.places = h.places[:len(h.places)-1]
	for at, child := 0, 1; child < len(h.places); at, child = child, 2*child+1 {
		if child+1 < len(h.places) && h.isBefore(child+1, child) {
			child++
		}
		if !h.isBefore(child, at) {
			break
		}
		h.swap(at, child)
	}
	for child := 2*first + 1; child <= 2*first+2 && child < len(h.runs); child++ {
		h.places = append(h.places, child)
		for at := len(h.places) - 1; at > 0 && h.isBefore(at, (at-1)/2); at = (at - 1) / 2 {
			h.swap(at, (at-1)/2)
		}
	}
	return first
}
