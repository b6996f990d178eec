package page_test

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/cli"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

func TestAnErrorHasAPage(t *testing.T) {
	browser := startChromium(t)
	raises := scenetest.Write(t, "raises.lua", `
function getStartState() return 1 end
function isGoalState(n) return n == 9 end
function getSuccessors(n)
  if n == 4 then error("`+scenetest.Markup+`") end
  return { { n + 1, "on" } }
end`)
	unparsed := scenetest.Write(t, "unparsed.lua", "return < -- "+scenetest.Markup)
	for _, c := range []struct {
		command, script string
		replays         int
	}{{"run", raises, 1}, {"check", raises, 0}, {"compare", unparsed, 0}} {
		path := filepath.Join(t.TempDir(), "page.html")
		code := cli.Main(t.Context(), []string{c.command, c.script, "--html", path}, io.Discard, io.Discard, nil)
		if code != 2 {
			t.Errorf("%s ended with %d", c.command, code)
		}
		page := open(t, browser, path)
		page.expectText("h1", filepath.Base(c.script))
		page.expectText(".notice.error pre", scenetest.Markup)
		page.expectShown(".run .stage", c.replays)
	}
}

func TestTheCommandOnAFuzzedPageRepeatsIt(t *testing.T) {
	twice := scenetest.Write(t, "it's.lua", "function twiceHeuristic(stack) return 2 * gapHeuristic(stack) end")
	page, _ := openCommand(t, startChromium(t), "check", "pancakes", "--with", twice, "-H", "twice", "--fuzz")
	page.expectText("h1", "on a random instance")
	page.expectText(".notice pre", "stack = 2 1")
	words, err := shellquote.Split(page.text(".command"))
	must(t, err)
	repeated := scenetest.Pacrepl(t, words[1:]...)
	for title := range strings.SplitSeq(page.text(".counterexample h2"), "|") {
		if title == "" || !bytes.Contains(repeated, []byte(title)) {
			t.Errorf("the command prints %s, which lacks %q", repeated, title)
		}
	}
}

func TestACounterexampleHasTheReplaysGoal(t *testing.T) {
	script := scenetest.Write(t, "walk.lua", `
local maze = pac.layout("tinyMaze")
function getStartState() return maze.start end
function isGoalState(at) return at.x == 1 and at.y == 4 end
function getSuccessors(at)
  local steps = {}
  for _, to in ipairs(maze:neighbours(at)) do steps[#steps + 1] = { { x = to.x, y = to.y }, to.action } end
  return steps
end
function heuristic(at) return 3 * (at.x - 1) end`)
	page, _ := openCommand(t, startChromium(t), "check", script)
	page.expectShown(".counterexample .goal", 2)
	page.expectTrue(`new Set([...document.querySelectorAll(".counterexample .goal, .stage .goal")]
		.map(goal => goal.parentNode.getAttribute("transform"))).size == 1`)
}
