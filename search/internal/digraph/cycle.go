package digraph

import "slices"

// WalkLinks follows next from a vertex until it gives store.None, and counts the links. If it goes round for ever, the
// result also has the cycle, in the order of the links. Where each vertex links to the neighbour that gives it its
// best total, only a cycle that gains can do that.
func WalkLinks(from uint32, next func(uint32) uint32) (cycle []uint32, links int) {
	marked, nextMark := from, 1
	for at := next(from); at != none; at = next(at) {
		links++
		if at == marked {
			cycle = []uint32{at}
			for at = next(at); at != marked; at = next(at) {
				cycle = append(cycle, at)
			}
			return cycle, links
		}
		if links == nextMark {
			marked = at
			nextMark *= 2
		}
	}
	return nil, links
}

// FromLowest turns a cycle so that it begins with its lowest id.
func FromLowest(cycle []uint32) []uint32 {
	lowest := slices.Index(cycle, slices.Min(cycle))
	return slices.Concat(cycle[lowest:], cycle[:lowest])
}
