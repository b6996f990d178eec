package store

// Path is a stack of states, each with some data, in which a state is found in constant time.
// Its hash chains run from newer entries to older, so popping one undoes exactly its push.
type Path[S comparable, D any] struct {
	entries []pathEntry[S, D]
	// heads has the newest entry of each chain, plus one.
	heads []uint32
}

type pathEntry[S comparable, D any] struct {
	state       S
	data        D
	hash, older uint32
}

// NewPath returns an empty path. Its user hashes the states.
func NewPath[S comparable, D any]() Path[S, D] { return Path[S, D]{heads: make([]uint32, 256)} }

func (p *Path[S, D]) head(hash uint32) *uint32 { return &p.heads[hash&uint32(len(p.heads)-1)] }

// Len is the number of states.
func (p *Path[S, D]) Len() int { return len(p.entries) }

// At is the state at a depth, and its data.
func (p *Path[S, D]) At(depth int) (S, D) { return p.entries[depth].state, p.entries[depth].data }

// Find returns the depth of a state, or -1.
func (p *Path[S, D]) Find(state S, hash uint32) int {
	for at := *p.head(hash); at != 0; at = p.entries[at-1].older {
		entry := &p.entries[at-1]
		if entry.hash == hash && entry.state == state {
			return int(at - 1)
		}
	}
	return -1
}

// Push adds a state at the end.
func (p *Path[S, D]) Push(state S, hash uint32, data D) {
	p.entries = append(p.entries, pathEntry[S, D]{state: state, data: data, hash: hash})
	unlinked := len(p.entries) - 1
	if len(p.entries) > len(p.heads) {
		p.heads = make([]uint32, 4*len(p.heads))
		unlinked = 0
	}
	for i := unlinked; i < len(p.entries); i++ {
		head := p.head(p.entries[i].hash)
		p.entries[i].older = *head
		*head = uint32(i + 1)
	}
}

// Truncate pops all but the first states.
func (p *Path[S, D]) Truncate(length int) {
	for len(p.entries) > length {
		last := &p.entries[len(p.entries)-1]
		*p.head(last.hash) = last.older
		p.entries = p.entries[:len(p.entries)-1]
	}
}
