package result

import "github.com/pacrepl/pacrepl/layouts"

// Score is Pacman's along a walk: -1 a step, +10 a dot, +500 for the last, which ends the game.
func Score(layout *layouts.Layout, walk []layouts.Point) (score, foodLeft int) {
	food := map[layouts.Point]bool{}
	for _, dot := range layout.Food {
		food[dot] = true
	}
	for step, at := range walk {
		if !food[at] {
			continue
		}
		delete(food, at)
		score += 10
		if len(food) == 0 {
			return score + 500 - step, 0
		}
	}
	return score - (len(walk) - 1), len(food)
}
