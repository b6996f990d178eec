package result

import (
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Expansion is one line of a trace, with its successors.
type Expansion struct {
	Number int64
	Node
	Successors []luabind.Successor
}

// Frontier is the first of a search's waiting states, in the order that it keeps them.
type Frontier struct {
	Nodes     []Node
	Total     int
	Algorithm search.Algorithm
	Traits
	// IsByH says that h alone ranks the states, and HasBackward that there is a second frontier, from the goal.
	IsByH, HasBackward bool
	// IsUnordered is for a search written in Lua, which keeps its order to itself.
	IsUnordered bool
}

// Progress is how far some long work has got.
type Progress struct {
	// Doing names the work, and Nodes counts its expansions.
	Doing string
	Nodes int64
	// F is the latest g + h, where that means something.
	F float64
}
