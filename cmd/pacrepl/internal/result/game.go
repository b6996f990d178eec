package result

import "github.com/pacrepl/pacrepl/layouts"

// Game is Pacman's score along a walk: -1 a step, +10 a dot, +500 for the last, which ends the game.
type Game struct {
	Score int
	Food  map[layouts.Point]bool
	isWon bool
}

// NewGame starts with Pacman on a cell.
func NewGame(layout *layouts.Layout, start layouts.Point) *Game {
	g := &Game{Food: map[layouts.Point]bool{}}
	for _, dot := range layout.Food {
		g.Food[dot] = true
	}
	g.eat(start)
	return g
}

// Step moves Pacman to a cell.
func (g *Game) Step(to layouts.Point) {
	if !g.isWon {
		g.Score--
		g.eat(to)
	}
}

func (g *Game) eat(at layouts.Point) {
	if !g.Food[at] {
		return
	}
	delete(g.Food, at)
	if g.Score += 10; len(g.Food) == 0 {
		g.Score, g.isWon = g.Score+500, true
	}
}
