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

func TestPrintShowsATableOnlyAtThePrompt(t *testing.T) {
	t.Parallel()
	got, _ := printed(t, "function show() print({}) end", "print({ 1, x = 2 }) show()")
	if !strings.HasPrefix(got, "{1, x=2} table: 0x") {
		t.Error(got)
	}
}
