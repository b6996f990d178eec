package heldkarp

import "math"

// An edge is one integer: its weight, then the point inside the tree, then the point outside. So the lighter of two
// is their minimum, which takes no branch.
const (
	indexBits   = 11
	indexMask   = 1<<indexBits - 1
	weightShift = 2 * indexBits
	// maxPenalty keeps a cost with two penalties within an edge's weight.
	maxPenalty = 1 << (costBits + 6)
)

// tree finds the lightest spanning tree under penalties, with a way in and a way out.
type tree struct {
	size                  int
	enter, leave, between []int64
	penalties             []int64
	// lasts are the points that may have the way out.
	lasts []int
	// degrees counts each point's edges in the tree last weighed.
	degrees []int

	// edges has the lightest edge to each point outside the tree, and places says where in edges that is.
	edges  []int64
	places []int
}

// resize clears the tree, and lets any point be last.
func (t *tree) resize(size int) {
	t.size = size
	t.enter, t.leave = zeroed(t.enter, size), zeroed(t.leave, size)
	t.between = zeroed(t.between, size*size)
	t.penalties, t.degrees = zeroed(t.penalties, size), zeroed(t.degrees, size)
	t.edges, t.places = zeroed(t.edges, size), zeroed(t.places, size)
	t.lasts = t.lasts[:0]
	for point := range size {
		t.lasts = append(t.lasts, point)
	}
}

func (t *tree) row(point int) []int64 { return t.between[point*t.size:][:t.size] }

// weigh gives the lower bound that the penalties prove. There are at least two points.
func (t *tree) weigh() int64 {
	clear(t.degrees)
	total := t.span() + t.joinEnds()
	for _, penalty := range t.penalties {
		total -= 2 * penalty
	}
	return total
}

// span is Prim's algorithm.
func (t *tree) span() (total int64) {
	joined := t.size - 1
	edges := t.edges[:joined]
	for point := range edges {
		edges[point] = math.MaxInt64&^indexMask | int64(point)
		t.places[point] = point
	}
	for len(edges) > 0 {
		lightest := relax(edges, t.row(joined), t.penalties, joined)
		joined = int(lightest & indexMask)
		total += lightest >> weightShift
		t.degrees[joined]++
		t.degrees[lightest>>indexBits&indexMask]++

		moved := edges[len(edges)-1]
		edges[t.places[joined]] = moved
		t.places[moved&indexMask] = t.places[joined]
		edges = edges[:len(edges)-1]
	}
	return total
}

// relax offers each point outside the tree an edge from the one that has joined, and returns the lightest of all.
//
//go:noinline
func relax(edges, costs, penalties []int64, joined int) int64 {
	penalties = penalties[:len(costs)]
	from := penalties[joined]<<weightShift | int64(joined)<<indexBits
	lightest := int64(math.MaxInt64)
	for i, edge := range edges {
		point := edge & indexMask
		edge = min(edge, (costs[point]+penalties[point])<<weightShift+from+point)
		edges[i] = edge
		lightest = min(lightest, edge)
	}
	return lightest
}

// joinEnds adds the cheapest way in and way out that are at different points.
func (t *tree) joinEnds() int64 {
	in := func(point int) int64 { return t.enter[point] + t.penalties[point] }
	cheapest, second := 0, 1
	if in(second) < in(cheapest) {
		cheapest, second = second, cheapest
	}
	for point := 2; point < t.size; point++ {
		if in(point) < in(cheapest) {
			cheapest, second = point, cheapest
		} else if in(point) < in(second) {
			second = point
		}
	}
	total, first, last := int64(math.MaxInt64), 0, 0
	for _, point := range t.lasts {
		other := cheapest
		if other == point {
			other = second
		}
		weight := in(other) + t.leave[point] + t.penalties[point]
		if weight < total {
			total, first, last = weight, other, point
		}
	}
	t.degrees[first]++
	t.degrees[last]++
	return total
}
