package luabind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

func TestHabitsFromPythonGetAHint(t *testing.T) {
	t.Parallel()
	for source, hint := range map[string]string{
		"local n = len({})":                                "#x",
		"for i in range(3) do end":                         "for i = 1, n",
		"local n = abs(-1)":                                "math.abs",
		"local t = {} t.append(1)":                         "table.insert",
		"local t = {} t:append(1)":                         "table.insert",
		"pac.set{1}:add(2)":                                "set:with(n)",
		"pac.set{1}.has(2)":                                "with a colon",
		"for x in { 1 } do end":                            "ipairs(list)",
		"local n = math.max({ 1, 2 })":                     "math.max(unpack(list))",
		"local t = { 1 } for i = 0, 1 do n = t[i] + 1 end": "starts at 1",
	} {
		_, err := tryLoad(t, source, luabind.Options{})
		if !strings.Contains(fmt.Sprint(err), hint) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestLikelyMistakesAreWarnedOfOnce(t *testing.T) {
	t.Parallel()
	const search = `function getStartState() return { n = 0, left = pac.range(2) } end
		function isGoalState(s) return s.n == 3 end
		function getSuccessors(s) %s return { { { n = s.n + 1, left = s.left }, "on", %s } } end
		seen, sized = {}, setmetatable({}, { __len = print, __pairs = print })
		pac.solve {}`
	for _, c := range []struct{ statement, cost, warning string }{
		{"seen[s] = true", "1", "pac.key(state)"},
		{"seen[s.left] = true", "1", "pac.key(state)"},
		{"local n = #sized", "1", "__len is ignored"},
		{"for _ in pairs(sized) do end", "1", "__pairs is ignored"},
		{"pac.set { [3] = true }", "1", "takes a list"},
		{"pac.mst { a = { a = 0 } }", "1", "takes a list"},
		{"pac.matching { [0] = { 1 }, { 2 } }", "1", "takes a list"},
		{"pac.set { 1, 2, n = 2 }", "1", ""},
		{"", "math.biggest", "written but is nil"},
		{"seen[pac.key(s)] = true local own = { [s] = true }", "1", ""},
	} {
		_, warnings := printed(t, fmt.Sprintf(search, c.statement, c.cost))
		if len(warnings) != min(len(c.warning), 1) || !strings.Contains(fmt.Sprint(warnings), c.warning) {
			t.Errorf("%s: %q", c.statement, warnings)
		}
	}
}

func TestPrintShowsATableOnlyAtThePrompt(t *testing.T) {
	t.Parallel()
	got, _ := printed(t, "function show() print({}) end", "print({ 1, x = 2 }) show()")
	if !strings.HasPrefix(got, "{1, x=2} table: 0x") {
		t.Error(got)
	}
}
