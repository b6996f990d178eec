package result

import "github.com/pacrepl/pacrepl/luabind"

// Exploration is what can be reached from the start, whatever the goal.
type Exploration struct {
	Outcome
	States   int64 `json:"states"`
	Complete bool  `json:"complete"`
	// Histogram has each cost at which there are states, from the lowest.
	Histogram []Level   `json:"histogram"`
	Farthest  *Farthest `json:"farthest,omitempty"`
	Seconds   float64   `json:"seconds"`
	Warnings  []string  `json:"warnings"`
}

// Level counts the states whose cheapest route has one cost.
type Level struct {
	Cost   Number `json:"cost"`
	States int64  `json:"states"`
}

// Farthest is a state of the highest cost, and a cheapest route to it.
type Farthest struct {
	State   luabind.Value   `json:"state"`
	Cost    Number          `json:"cost"`
	Actions []luabind.Value `json:"actions"`
}

// Unexplored is an exploration that never began.
func Unexplored(outcome Outcome) *Exploration {
	return &Exploration{Outcome: outcome, Histogram: []Level{}, Warnings: []string{}}
}
