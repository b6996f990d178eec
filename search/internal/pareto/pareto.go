// Package pareto finds, among many points, those that are no lower or no higher than another in every coordinate.
package pareto

import (
	"cmp"
	"slices"

	"github.com/pacrepl/pacrepl/search/internal/store"
)

const none = store.None

// Index holds groups of points, each point with an item. The points of one group have equally many coordinates.
//
// A group is a k-d tree in which each node knows the box around its subtree. A removed point stays in the tree until
// its subtree grows lopsided or half dead, and is rebuilt. The zero value is empty.
type Index struct {
	roots   store.Column[uint32]
	nodes   store.Column[node]
	numbers []float64
	scratch []uint32
}

type node struct {
	item, left, right uint32
	// size counts the subtree's nodes, and live those of them that were not removed.
	size, live uint32
	// point and box are offsets into numbers. A box is its highest corner and then its lowest; a leaf needs none.
	point, box       uint32
	dimensions, axis uint16
	isRemoved        bool
}

// MostDimensions is the most coordinates that a point may have.
const MostDimensions = 1<<16 - 1

// Len counts the points that were ever added.
func (x *Index) Len() uint32 { return x.nodes.Len() }

// Dimensions is the number of coordinates in a group, or 0 if it never had a point.
func (x *Index) Dimensions(group uint32) int {
	root := x.root(group)
	if root == none {
		return 0
	}
	return int(x.nodes.At(root).dimensions)
}

func (x *Index) root(group uint32) uint32 {
	if group >= x.roots.Len() {
		return none
	}
	return *x.roots.At(group)
}

func (x *Index) point(n *node) []float64 { return x.numbers[n.point:][:n.dimensions] }

func (x *Index) corners(n *node) (high, low []float64) {
	if n.box == none {
		return x.point(n), x.point(n)
	}
	box := x.numbers[n.box:]
	return box[:n.dimensions], box[n.dimensions:][:n.dimensions]
}

// Covers reports whether a is no lower than b in any coordinate.
func Covers(a, b []float64) bool {
	for i, least := range b {
		if a[i] < least {
			return false
		}
	}
	return true
}

// FindCovering returns the item of some point that covers least and that accept takes, or store.None.
func (x *Index) FindCovering(group uint32, least []float64, accept func(point []float64) bool) uint32 {
	return x.findCovering(x.root(group), least, accept)
}

func (x *Index) findCovering(at uint32, least []float64, accept func([]float64) bool) uint32 {
	for at != none {
		n := x.nodes.At(at)
		high, _ := x.corners(n)
		if n.live == 0 || !Covers(high, least) {
			break
		}
		if !n.isRemoved && Covers(x.point(n), least) && accept(x.point(n)) {
			return n.item
		}
		found := x.findCovering(n.right, least, accept)
		if found != none {
			return found
		}
		at = n.left
	}
	return none
}

// RemoveCovered removes each point that most covers, and shows it to removed.
func (x *Index) RemoveCovered(group uint32, most []float64, removed func(item uint32, point []float64)) {
	x.removeCovered(x.root(group), most, removed)
}

func (x *Index) removeCovered(at uint32, most []float64, removed func(uint32, []float64)) (count uint32) {
	if at == none {
		return 0
	}
	n := x.nodes.At(at)
	_, low := x.corners(n)
	if n.live == 0 || !Covers(most, low) {
		return 0
	}
	if !n.isRemoved && Covers(most, x.point(n)) {
		n.isRemoved = true
		removed(n.item, x.point(n))
		count++
	}
	count += x.removeCovered(n.left, most, removed)
	count += x.removeCovered(n.right, most, removed)
	n.live -= count
	return count
}

// Add copies a point into a group. Groups should be numbered densely.
func (x *Index) Add(group uint32, point []float64, item uint32) {
	for x.roots.Len() <= group {
		x.roots.Push(none)
	}
	added := x.nodes.Push(node{
		item: item, left: none, right: none, size: 1, live: 1,
		point: uint32(len(x.numbers)), box: none, dimensions: uint16(len(point)),
	})
	x.numbers = append(x.numbers, point...)
	root := x.roots.At(group)
	*root = x.insert(*root, added, 0)
}

// insert returns the new root of a subtree. A node that is made there splits on axis.
func (x *Index) insert(at, added uint32, axis uint16) uint32 {
	leaf := x.nodes.At(added)
	if at == none {
		leaf.axis = axis
		return added
	}
	n := x.nodes.At(at)
	if x.needsRebuilding(n) {
		x.scratch = x.appendLive(append(x.scratch[:0], added), at)
		return x.build(x.scratch, axis)
	}
	x.enclose(n, leaf)
	child := &n.right
	if x.point(leaf)[n.axis] < x.point(n)[n.axis] {
		child = &n.left
	}
	before := x.sizeOf(*child)
	*child = x.insert(*child, added, (n.axis+1)%n.dimensions)
	n.size += x.sizeOf(*child) - before
	n.live++
	return at
}

func (x *Index) sizeOf(at uint32) uint32 {
	if at == none {
		return 0
	}
	return x.nodes.At(at).size
}

func (x *Index) needsRebuilding(n *node) bool {
	const slack = 4
	larger := max(x.sizeOf(n.left), x.sizeOf(n.right))
	return 2*n.live < n.size || larger > n.size/4*3+slack
}

func (x *Index) appendLive(ids []uint32, at uint32) []uint32 {
	if at == none || x.nodes.At(at).live == 0 {
		return ids
	}
	n := x.nodes.At(at)
	ids = x.appendLive(ids, n.left)
	if !n.isRemoved {
		ids = append(ids, at)
	}
	return x.appendLive(ids, n.right)
}

// enclose widens a node's box to hold another's point.
func (x *Index) enclose(n, other *node) {
	if n.box == none {
		n.box = uint32(len(x.numbers))
		x.numbers = append(x.numbers, x.point(n)...)
		x.numbers = append(x.numbers, x.point(n)...)
	}
	high, low := x.corners(n)
	for i, coordinate := range x.point(other) {
		high[i] = max(high[i], coordinate)
		low[i] = min(low[i], coordinate)
	}
}

// build makes a balanced tree of nodes, split first on axis or on the next along which they differ.
func (x *Index) build(ids []uint32, axis uint16) uint32 {
	if len(ids) == 0 {
		return none
	}
	axis = x.firstVarying(ids, axis)
	along := func(id uint32) float64 { return x.numbers[x.nodes.At(id).point+uint32(axis)] }
	slices.SortFunc(ids, func(a, b uint32) int { return cmp.Compare(along(a), along(b)) })
	middle := len(ids) / 2
	n := x.nodes.At(ids[middle])
	n.axis = axis
	n.size = uint32(len(ids))
	n.live = n.size
	high, low := x.corners(n)
	copy(high, x.point(n))
	copy(low, x.point(n))
	for i, id := range ids {
		if i != middle {
			x.enclose(n, x.nodes.At(id))
		}
	}
	next := (axis + 1) % n.dimensions
	n.left = x.build(ids[:middle], next)
	n.right = x.build(ids[middle+1:], next)
	return ids[middle]
}

func (x *Index) firstVarying(ids []uint32, axis uint16) uint16 {
	first := x.nodes.At(ids[0])
	for range first.dimensions {
		differs := func(id uint32) bool { return x.point(x.nodes.At(id))[axis] != x.point(first)[axis] }
		if slices.ContainsFunc(ids, differs) {
			break
		}
		axis = (axis + 1) % first.dimensions
	}
	return axis
}
