package layouts_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/layouts"
)

func TestGridAsPeopleSaveIt(t *testing.T) {
	clean, err := layouts.ParseGrid(t.Context(), "g.txt", "S#é\n.  \n#.E", "#")
	if err != nil || clean.Width != 3 || clean.Character(layouts.Point{X: 2, Y: 1}) != ' ' {
		t.Fatal(clean, err)
	}
	for _, text := range []string{
		"\ufeffS#é\r\n.  \r\n#.E\r\n", "S#é\r.  \r#.E", "\n \nS#é  \n.     \n#.E\t\n\n  \n",
	} {
		got, err := layouts.ParseGrid(t.Context(), "g.txt", text, "#")
		if err != nil || !reflect.DeepEqual(got, clean) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestGridFaults(t *testing.T) {
	for text, want := range map[string]string{
		"\nabc\nab\nabc":            "g.txt:3:3: the grid is ragged: this row is 2 wide, but line 2 is 3 wide",
		"ab\nabc\nab":               "g.txt:2:3: the grid is ragged: this row is 3 wide, but line 1 is 2 wide",
		"ab\n\nab":                  "g.txt:2:1: a blank line",
		" \n":                       "g.txt:1:1: the grid is empty",
		"ab\na\xff":                 "g.txt:2:2: the row is not UTF-8",
		strings.Repeat("a", 8193):   "over the limit",
		strings.Repeat("a\n", 8193): "over the limit",
	} {
		_, err := layouts.ParseGrid(t.Context(), "g.txt", text, "#")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v; want %s", text, err, want)
		}
	}
}

func TestGridKeepsAnEvenFrameOfSpaces(t *testing.T) {
	grid, err := layouts.ParseGrid(t.Context(), "g.txt", "     \r\n S#E \r\n     \r\n", "#")
	if err != nil || grid.Width != 5 || grid.Height != 3 || grid.Character(layouts.Point{X: 1, Y: 1}) != 'S' {
		t.Fatal(grid, err)
	}
}
