package result

import "github.com/pacrepl/pacrepl/luabind"

// Graph is some states of a problem, and all the steps between them.
type Graph struct {
	// Vertices are the plan's states, then the others that the search queued, then any that it never met.
	Vertices []Vertex
	Arcs     []Arc
	// Index finds a state among the Vertices.
	Index map[luabind.Value]int
	// IsPlaced says that every vertex has coordinates, and IsWhole that no reachable state is missing.
	IsPlaced, IsWhole bool
	// Unplaced is a state with no coordinates, where another has them.
	Unplaced luabind.Value
}

// HasUnplaced reports whether the graph would be placed, but for some state.
func (g *Graph) HasUnplaced() bool { return g.Unplaced != luabind.Value{} }

// Vertex is a state. Board is how formatState draws it, if it does.
type Vertex struct {
	State  luabind.Value
	Board  string
	X, Y   float64
	IsGoal bool
}

// Arc is a step between two vertices.
type Arc struct {
	From, To int
	Action   luabind.Value
	Cost     Number
}
