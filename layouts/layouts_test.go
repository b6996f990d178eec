package layouts_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/pacrepl/pacrepl/layouts"
)

const (
	sampleLayout = "%%%%%%\n%.o P%\n%G%. %\n%%%%%%\n"
	sampleMap    = "type octile\nheight 2\nwidth 3\nmap\n.T.\nSGW\n"
)

func parse(t *testing.T, text string) *layouts.Layout {
	t.Helper()
	layout, err := layouts.Parse("x.lay", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func TestCoordinates(t *testing.T) {
	l := parse(t, sampleLayout)
	if l.Start != (layouts.Point{X: 4, Y: 2}) || !reflect.DeepEqual(l.Food, []layouts.Point{{1, 2}, {3, 1}}) || !l.IsWall(layouts.Point{X: 2, Y: 1}) || l.String() != sampleLayout {
		t.Errorf("%+v", l)
	}
	m := parse(t, sampleMap)
	if m.String() != " % \n  %\n" || !m.IsWall(layouts.Point{X: 1}) {
		t.Errorf("%q", m)
	}
	for move, to := range m.Neighbours(layouts.Point{}) {
		if move != "South" || to != (layouts.Point{Y: 1}) {
			t.Errorf("%s leads to %v", move, to)
		}
	}
}

func TestMapsOfAnyCaseAndCornerRule(t *testing.T) {
	corner := strings.Replace(sampleMap, "octile", "octile-corner", 1)
	for _, text := range []string{corner, strings.ToLower(sampleMap), strings.ToUpper(sampleMap)} {
		if !reflect.DeepEqual(parse(t, text), parse(t, sampleMap)) {
			t.Errorf("%q differs", text)
		}
	}
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	for _, text := range []string{sampleLayout, sampleMap} {
		wide := []byte{0xFF, 0xFE}
		for _, unit := range utf16.Encode([]rune(text)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		variants := []string{"\ufeff" + text, "\n" + text, strings.TrimSpace(text), string(wide)}
		for _, end := range []string{"\r\n", "\r", "  \n", "\t\n", "\n\n", "\n \r\n"} {
			variants = append(variants, strings.ReplaceAll(text, "\n", end))
		}
		for _, variant := range variants {
			if !reflect.DeepEqual(parse(t, variant), parse(t, text)) {
				t.Errorf("%q differs", variant)
			}
		}
	}
	if parse(t, strings.Replace(sampleLayout, ". %", ". %%%", 1)).String() != sampleLayout {
		t.Error("surplus wall counts")
	}
}

var faulty = map[string]string{
	"":                          "x.lay:1:1: the layout is empty",
	"%%%%\n\n%P%\n%%%%":         "x.lay:3:4: the row is short",
	"%%%%\n%P .\n%%%%":          "x.lay:2:4: a gap in the outer wall",
	"%%%%\n%P %\n% %%":          "x.lay:3:2: a gap in the outer wall",
	"%%%%\n%P#%\n%%%%":          "x.lay:2:3: unknown letter '#'",
	"%%%%\n%P %.%\n%%%%":        "x.lay:2:5: the row is wider",
	"%%%%\n%  %\n%%%%":          "x.lay:1:1: no 'P'",
	"%%%%\n%PP%\n%%%%":          "x.lay:2:3: a second 'P'",
	strings.Repeat("%", 9000):   "over the limit",
	strings.Repeat("%\n", 9000): "over the limit",
	"type octile\nheight 1000000000\nwidth 1\nmap\n.": "x.lay:2:1: the layout is over the limit",
	"type octile\nheight 2\nwidth 1\nmap\n.":          "has 1 rows, but its header says 2",
	"type octile\nheight 1\nwidth 2\nmap\n.":          "x.lay:5:2: the row has 1 cells",
	"type octile\nheight 1\nwidth 1\nmap\n?":          "x.lay:5:1: unknown letter",
	"type octile\nheight x":                           "x.lay:2:8: the height must be",
	"type octile\nheight 1\nwidth 1":                  "needs 'map'",
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for text, want := range faulty {
		_, err := layouts.Parse("x.lay", strings.NewReader(text))
		if _, ok := errors.AsType[*layouts.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sampleLayout)
	f.Add(sampleMap)
	for text := range faulty {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if layout, err := layouts.Parse("x.lay", strings.NewReader(text)); err == nil && layout.IsPacman {
			if !reflect.DeepEqual(parse(t, layout.String()), layout) {
				t.Errorf("%q does not survive being written", text)
			}
		}
	})
}

func TestFindPrefersFilesToBuiltIns(t *testing.T) {
	files := fstest.MapFS{"layouts/tinyMaze.lay": {Data: []byte(sampleLayout)}}
	if own, err := layouts.Find(files, "tinyMaze"); err != nil || own.Width != 6 {
		t.Errorf("%v, %v", own, err)
	}
	if _, err := layouts.Find(files, "nowhere"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "fourRooms") {
		t.Error(err)
	}
}

// The oracle relaxes every cell until nothing changes.
func TestDistancesAgreeWithRelaxation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range layouts.Names() {
		l, err := layouts.Find(nil, name)
		if err != nil {
			t.Fatal(err)
		}
		pick := func() layouts.Point { return layouts.Point{X: random.IntN(l.Width), Y: random.IntN(l.Height)} }
		source, distances := pick(), layouts.NewDistances(l)
		for l.IsWall(source) {
			source = pick()
		}
		want := map[layouts.Point]int{source: 0}
		for changed := true; changed; {
			changed = false
			for p, steps := range want {
				for _, q := range []layouts.Point{{p.X + 1, p.Y}, {p.X - 1, p.Y}, {p.X, p.Y + 1}, {p.X, p.Y - 1}} {
					if known, ok := want[q]; !l.IsWall(q) && (!ok || steps+1 < known) {
						want[q], changed = steps+1, true
					}
				}
			}
		}
		for range 100 {
			p := pick()
			steps, isJoined := want[p]
			if got, ok := distances.Between(source, p); got != steps || ok != isJoined {
				t.Fatalf("%s: %v to %v is %d, want %d", name, source, p, got, steps)
			}
		}
	}
}
