package sweep

// maxOpen is the most vertices that may be open at once.
const maxOpen = 12

// state is what the edges chosen so far mean for the open vertices, each of which has a slot.
type state struct {
	// pieces is 0 for a vertex with no edge yet, and otherwise 1 more than the lowest slot that it is joined to.
	pieces [maxOpen]uint8
	// odd has a bit for each slot of odd degree.
	odd uint16
	// ends has those of the walk that are placed.
	ends uint16
}

const (
	firstEnd = 1 << iota
	lastEnd
	// noMoreEdges marks a walk that has no open vertex left.
	noMoreEdges
)

var finished = state{ends: firstEnd | lastEnd | noMoreEdges}

var endsOfChoice = [choices]uint16{first: firstEnd, last: lastEnd, firstAndLast: firstEnd | lastEnd}

// withEdge takes the edge between two slots so many times, and reports false if no cheapest walk does.
func (s state) withEdge(a, b, times int) (state, bool) {
	if times == 0 {
		return s, true
	}
	if times > 2 || s == finished {
		return s, false
	}
	if times == 1 {
		s.odd ^= 1<<a | 1<<b
	} else if s.pieces[a] != 0 && s.pieces[a] == s.pieces[b] {
		return s, false // There and back would join nothing new.
	}
	for _, slot := range [...]int{a, b} {
		if s.pieces[slot] == 0 {
			s.pieces[slot] = uint8(slot + 1)
		}
	}
	s.rename(max(s.pieces[a], s.pieces[b]), min(s.pieces[a], s.pieces[b]))
	return s, true
}

// without closes a slot's vertex, and reports false if the choice does not fit its edges.
func (s state) without(slot, choice int) (state, bool) {
	piece := s.pieces[slot]
	if piece == 0 || choice == avoided {
		return s, piece == 0 && choice == avoided
	}
	isOdd := s.odd>>slot&1 == 1
	if isOdd != (choice == first || choice == last) || s.ends&endsOfChoice[choice] != 0 {
		return s, false
	}
	s.ends |= endsOfChoice[choice]
	s.odd &^= 1 << slot
	s.pieces[slot] = 0
	for lowest, other := range s.pieces {
		if other == piece {
			s.rename(piece, uint8(lowest+1))
			return s, true
		}
	}
	// Nothing more can join this piece, so it must be the whole walk.
	return finished, s == state{ends: firstEnd | lastEnd}
}

func (s *state) rename(from, to uint8) {
	for slot, piece := range s.pieces {
		if piece == from {
			s.pieces[slot] = to
		}
	}
}
