package luabind_test

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

func TestGraphIsOpenToAnyScript(t *testing.T) {
	t.Parallel()
	result := solve(t, `
		local g = pac.graph("A B 2\nB C 3\nstart: C\ngoal: A\nh: B 2\n", true)
		assert(pac.equal(g:nodes(), { "A", "B", "C" }) and g:has("A") and not g:has("D"))
		assert(pac.equal(g:successors("B"), { { "A", "A", 2 }, { "C", "C", 3 } }))
		assert(pac.equal(g:predecessors("A"), { { "B", "A", 2 } }) and #g:successors("D") == 0)
		assert(g:estimate("B") == 2 and g:estimate("C") == 0)
		function getStartStates() return g.starts end
		function isGoalState(node) return node == g.goals[1] end
		getSuccessors = g.successors`)
	if result.Cost != 5 {
		t.Errorf("cost %v, want 5", result.Cost)
	}
}

func TestGraphFaultStopsTheLoad(t *testing.T) {
	t.Parallel()
	const want = "inline:2: the cost -4 is negative"
	_, err := tryLoad(t, `pac.graph("A B\nB C -4")`, luabind.Options{})
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestGraphOptionsNameColumns(t *testing.T) {
	t.Parallel()
	load(t, `
		local text = "tail,head,km,minutes\nA,B,2,7\n"
		local g = pac.graph(text, { from = "tail", to = "head", cost = "minutes", undirected = true })
		assert(pac.equal(g:successors("B"), { { "A", "A", 7 } }))
		local ok, message = pcall(pac.graph, text, { weight = "km" })
		assert(not ok and message:find("weight = km is no option"))`, luabind.Options{})
}

func TestNumberInATableMayHaveADecimalComma(t *testing.T) {
	t.Parallel()
	cells := map[string]string{"speed": "1,5", "at": "3,4", "far": "1,500"}
	load(t, `
		assert(pac.param("speed", 1) == 1.5 and pac.equal(pac.param("at", { 0 }), { 3, 4 }))
		local ok, message = pcall(pac.param, "far", 1)
		assert(not ok and message:find("may be in thousands"))`, luabind.Options{OptionalParams: cells})
}
