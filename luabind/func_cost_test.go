package luabind_test

import (
	"context"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

// BenchmarkWallsFunc is BenchmarkWalls with isWall as a Func: one that is called directly, and one by reflection.
func BenchmarkWallsFunc(b *testing.B) {
	run := func(name string, isWall luabind.Func) {
		b.Run(name, func(b *testing.B) {
			problem := loadForCost(b, compileForCost(b, serpentineSearch), luabind.Options{
				Values: map[string]luabind.Value{"size": must(luabind.ValueOf(serpentineSize))},
				Funcs:  map[string]luabind.Func{"isWall": isWall},
			})
			defer problem.Close()
			for b.Loop() {
				solveForCost(b, problem, serpentineCost)
			}
		})
	}
	run("Direct", luabind.FuncOf(serpentineWall))
	run("Reflected", luabind.FuncOf(func(_ context.Context, x, y int) bool { return serpentineWall(x, y) }))
}
