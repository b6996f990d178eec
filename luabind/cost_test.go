package luabind_test

// What a Go program pays to use a script. ./bench builds this file by itself, and at
// earlier commits too, so it shares no helpers and keeps to the released API.

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Every fourth column is a wall with one gap, at the bottom and the top by turns.
const (
	serpentineSize = 99
	serpentineCost = 25*(serpentineSize-1) + serpentineSize - 1 // 25 corridors from end to end, and once across.
)

func serpentineWall(x, y int) bool {
	switch x % 8 {
	case 4:
		return y != serpentineSize
	case 0:
		return y != 1
	}
	return false
}

const serpentineSearch = `
local moves = { { 1, 0, "E" }, { 0, 1, "S" }, { -1, 0, "W" }, { 0, -1, "N" } }
function getStartState() return { x = 1, y = 1 } end
function isGoalState(s) return s.x == size and s.y == size end
function getSuccessors(s)
  local out = {}
  for _, move in ipairs(moves) do
    local x, y = s.x + move[1], s.y + move[2]
    if x >= 1 and x <= size and y >= 1 and y <= size and not isWall(x, y) then
      out[#out + 1] = { { x = x, y = y }, move[3], 1 }
    end
  end
  return out
end
`

const serpentineTable = `
local walls = {}
for y = 1, size do
  walls[y] = {}
  for x = 1, size do
    walls[y][x] = x % 8 == 4 and y ~= size or x % 8 == 0 and y ~= 1
  end
end
local function isWall(x, y) return walls[y][x] end
`

// BenchmarkWalls times the search alone, with isWall in Go and in Lua.
func BenchmarkWalls(b *testing.B) {
	size, err := luabind.ValueOf(serpentineSize)
	if err != nil {
		b.Fatal(err)
	}
	run := func(name, source string, functions map[string]lua.LGFunction) {
		b.Run(name, func(b *testing.B) {
			options := luabind.Options{Values: map[string]luabind.Value{"size": size}, Functions: functions}
			problem := loadForCost(b, compileForCost(b, source), options)
			defer problem.Close()
			for b.Loop() {
				solveForCost(b, problem, serpentineCost)
			}
		})
	}
	run("LuaTable", serpentineTable+serpentineSearch, nil)
	run("GoFunction", serpentineSearch, map[string]lua.LGFunction{
		"isWall": func(state *lua.LState) int {
			state.Push(lua.LBool(serpentineWall(state.CheckInt(1), state.CheckInt(2))))
			return 1
		},
	})
}

// BenchmarkLoadAndEmptySearch is the fixed cost of a runtime: the start is the goal.
func BenchmarkLoadAndEmptySearch(b *testing.B) {
	script := compileForCost(b, `
function getStartState() return 0 end
function isGoalState() return true end
function getSuccessors() return {} end
`)
	b.ReportAllocs()
	for b.Loop() {
		problem := loadForCost(b, script, luabind.Options{})
		solveForCost(b, problem, 0)
		problem.Close()
	}
}

func compileForCost(b *testing.B, source string) *luabind.Script {
	script, err := luabind.Compile("cost.lua", source)
	if err != nil {
		b.Fatal(err)
	}
	return script
}

func loadForCost(b *testing.B, script *luabind.Script, options luabind.Options) *luabind.Problem {
	problem, err := script.Load(b.Context(), options)
	if err != nil {
		b.Fatal(err)
	}
	return problem
}

func solveForCost(b *testing.B, problem *luabind.Problem, want float64) {
	result, err := search.Solve(b.Context(), problem, luabind.SearchOptions{})
	if err != nil {
		b.Fatal(err)
	}
	if result.Status != search.Solved || result.Cost != want {
		b.Fatalf("%v at a cost of %v, want a plan that costs %v", result.Status, result.Cost, want)
	}
}
