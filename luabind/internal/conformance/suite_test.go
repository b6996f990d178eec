package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
)

// skip blanks the lines from first to last.
type skip struct {
	first, last int
	reason      string
}

const (
	threadEnvironments = "threads have no environments of their own"
	negativeInABase    = "lua5.1 reads a number in another base as unsigned"
)

var suite = map[string][]skip{
	"attrib":     {{1, 236, "it writes modules into its own folder"}},
	"calls":      {{241, 241, "a chunk keeps only the name that messages show"}},
	"closure":    {{166, 178, threadEnvironments}, {413, 422, threadEnvironments}},
	"constructs": nil,
	"errors": {
		{39, 41, "empty statements are allowed"},
		{44, 44, "a call's parenthesis may open the next line"},
		{48, 51, "our message names the line of the open bracket"},
		{111, 111, "there are no finalisers"},
		{126, 126, "a loop's errors name the line of its 'for'"},
		{167, 167, "a traceback shows 8 calls at each end"},
		{192, 196, "messages quote a string's contents, and no invalid UTF-8"},
		{216, 247, "our limits are higher"},
	},
	"events":   nil,
	"literals": nil,
	"locals":   {{81, 83, threadEnvironments}},
	"math": {
		{47, 48, negativeInABase}, {52, 52, negativeInABase},
		{164, 165, "it needs the C test harness"},
	},
	"nextvar": nil,
	"pm":      nil,
	"sort":    nil,
	"strings": nil,
	"vararg":  nil,
}

// emptyStatements takes out what the edits added and lua5.1 cannot parse.
var emptyStatements = strings.NewReplacer(" do; ", " do ")

// TestLuaSuite runs the edited copy of Lua 5.1's tests that gopher-lua carries.
func TestLuaSuite(t *testing.T) {
	t.Parallel()
	module, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/gopher-lua").Output()
	if err != nil {
		t.Fatalf("finding gopher-lua's source: %v", err)
	}
	for name, skips := range suite {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "constructs" && !isThorough {
				t.Skip("it compiles every short expression, which is slow; set PACREPL_THOROUGH=1")
			}
			source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "_lua5.1-tests", name+".lua"))
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(string(source), "\n")
			for _, s := range skips {
				t.Logf("skipping lines %d to %d: %s", s.first, s.last, s.reason)
				clear(lines[s.first-1 : s.last])
			}
			script := emptyStatements.Replace(strings.Join(lines, "\n"))
			if _, err := newWorldWith(t, stdlib.Config{Trusted: true}).run(script); err != nil {
				t.Errorf("%s.lua: %v", name, err)
			}
			// A line that only we pass is a difference too.
			t.Run("on lua5.1", func(t *testing.T) { askOracle(t, "lua5.1", script) })
		})
	}
}
