package svg_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTextGridKeepsItsLettersAsText(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "grid.lua")
	source := `local grid = pac.grid("S<#\n#\1E\n")
function getStartState() return grid:find("S") end
function isGoalState(s) return grid:at(s) == "E" end
function getSuccessors(s)
  local steps = {}
  for i, n in ipairs(grid:neighbours(s)) do steps[i] = { { x = n.x, y = n.y }, n.action } end
  return steps
end`
	if err := os.WriteFile(script, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	picture := draw(t, "run", script)
	for _, want := range []string{
		`x="10" y="15">S<`, `x="30" y="15">&lt;<`, `x="30" y="35">□<`, `x="50" y="35">E<`,
		`class="wall" d="M2 0h1v1h-1zM0 1h1v1h-1z"`, `d="M0.5 0.5 1.5 0.5 1.5 0.5 1.5 1.5 1.5 1.5 2.5 1.5 "`,
	} {
		if !strings.Contains(picture, want) {
			t.Errorf("the picture lacks %s", want)
		}
	}
}
