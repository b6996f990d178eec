package search

import "hash/maphash"

// path is the stack of states from a start to the one being expanded, with a
// constant-time test of membership. Its hash chains run from newer entries to
// older, so popping one undoes exactly its push.
type path[S comparable] struct {
	seed    maphash.Seed
	entries []pathEntry[S]
	heads   []uint32 // the newest entry of each chain, plus one
	// unchanged counts the entries that have stayed since the last update.
	unchanged int
}

type pathEntry[S comparable] struct {
	waypoint[S]
	hash, older uint32
}

func newPath[S comparable]() path[S] {
	return path[S]{seed: maphash.MakeSeed(), heads: make([]uint32, 256)}
}

func (p *path[S]) head(hash uint32) *uint32 { return &p.heads[hash&uint32(len(p.heads)-1)] }

func (p *path[S]) contains(state S) bool {
	hash := uint32(maphash.Comparable(p.seed, state))
	for at := *p.head(hash); at != 0; at = p.entries[at-1].older {
		if entry := &p.entries[at-1]; entry.hash == hash && entry.state == state {
			return true
		}
	}
	return false
}

func (p *path[S]) push(point waypoint[S]) {
	p.entries = append(p.entries, pathEntry[S]{waypoint: point, hash: uint32(maphash.Comparable(p.seed, point.state))})
	unlinked := len(p.entries) - 1
	if len(p.entries) > len(p.heads) {
		p.heads, unlinked = make([]uint32, 4*len(p.heads)), 0
	}
	for i := unlinked; i < len(p.entries); i++ {
		head := p.head(p.entries[i].hash)
		p.entries[i].older, *head = *head, uint32(i+1)
	}
}

func (p *path[S]) truncate(length int) {
	p.unchanged = min(p.unchanged, length)
	for len(p.entries) > length {
		last := &p.entries[len(p.entries)-1]
		*p.head(last.hash) = last.older
		p.entries = p.entries[:len(p.entries)-1]
	}
}

func (p *path[S]) route() []waypoint[S] {
	route := make([]waypoint[S], len(p.entries))
	for i, entry := range p.entries {
		route[i] = entry.waypoint
	}
	return route
}

// update turns the route that it last returned into the present one, copying only what has changed.
func (p *path[S]) update(route []waypoint[S]) []waypoint[S] {
	route = route[:p.unchanged]
	for _, entry := range p.entries[p.unchanged:] {
		route = append(route, entry.waypoint)
	}
	p.unchanged = len(route)
	return route
}
