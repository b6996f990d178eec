package levelfile_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/levelfile"
)

const (
	one = "#####\n#@$.#\n#####\n"
	two = "######\n#@$ .#\n######\n"
	slc = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<SokobanLevels><Title>Caf\xe9</Title><LevelCollection>\n" +
		"<Level Id=\"a\">\n<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n</Level>\n</LevelCollection></SokobanLevels>\n"
)

// collections give each level's rows, or the start of its fault.
var collections = map[string][]string{
	"":                                               nil,
	"#1\n\n" + one + "\n#2\n\n" + two:                {one, two},
	"#1\n" + one + "#2.\n" + two:                     {one, two},
	"# b\n" + one + "## Two ##\n" + two:              {one, two},
	"<Set>\n" + one + "2000-01-02\n" + two:           {one, two},
	"****\n" + one + "*****\n" + two:                 {one, two},
	"####\n# a@b.org #\n####\n\n" + one:              {one},
	"# ...\n\n########\n\n" + one:                    {one},
	"*** 20240101 ***\n" + one + "\n## 2 ##\n" + two: {one, two},
	slc:                                 {one},
	"5#|#@$.#|5#\n6#|#@$-.#|6#":         {one, two},
	"5#|#@$.#|\n5#":                     {one},
	"6#\n#@$-.#\n2(3#)":                 {two},
	"#####\n#pb.#\n#####":               {one},
	"#####\n\n#@$.#\n\n#####\n\n" + two: {one, two},
	"######\n#PbB_#\n######":            {"######\n#+$* #\n######\n"},
	"#####\n#@$.#\n*****":               {"#####\n#@$.#\n*****\n"},
	"5*\n*@$.*\n5*":                     {"*****\n*@$.*\n*****\n"},

	"###\n#*#\n-\n" + one + "\n" + two:      {"###\n#*#\n\n" + one, two},
	"#1\n" + one + "3-\n#*#\n#2\n" + two:    {one + "\n#*#\n", two},
	"---\n" + one + "-----\n" + two + "___": {one, two},
	"#$#\n#.#\n_\n" + one:                   {"#$#\n#.#\n\n" + one},

	"#####\n#@x.#\n#####\n\n" + two:          {"f:2: level 1 has an unknown letter 'x' in column 3", two},
	"######\n#@$ .#\n#$xx.#\n######\n" + ";": {"f:3: level 1 has an unknown letter 'x'"},
	"5#|#@x.#|5#\n\n" + two:                  {"f:1: level 1 has an unknown letter 'x'", two},
	"#####\n# $.#\n#####\n\n" + two:          {"f:1: level 1 has 0 players", two},
	one + two:                                {"f:1: level 1 has 2 players"},
	one + "\n#####\n#@$$#\n#####":            {one, "f:5: level 2 has 2 boxes and 0 targets"},
	"#####\n#@$.#\n## ##":                    {"f:3: level 1 has walls that do not close round the player, in column 3"},
	strings.Replace(slc, "@", "?", 1):        {"f:5: level 1 has an unknown letter '?'"},
}

func draw(level levelfile.Level) string {
	if level.Err != nil {
		return level.Err.Error()
	}
	return strings.Join(level.Rows, "\n") + "\n"
}

func TestCollectionsReadHoweverTheyAreSaved(t *testing.T) {
	for text, want := range collections {
		for _, end := range []string{"\n", "\r\n", " \t\n"} {
			levels, err := levelfile.Parse(t.Context(), "f", strings.ReplaceAll(text, "\n", end))
			var got []string
			for _, level := range levels {
				got = append(got, draw(level))
			}
			if err != nil || !slices.EqualFunc(got, want, strings.HasPrefix) {
				t.Errorf("%q with %q gives %q, %v; want %q", text, end, got, err, want)
			}
		}
	}
}

func TestFaultsOfTheWholeFile(t *testing.T) {
	for text, want := range map[string]string{
		"\n99999999999999999999#":           "f:2: the run-length encoded line is over the limit",
		"999(999(999#))":                    "f:1: the run-length encoded line is over the limit",
		strings.Replace(slc, "</L>", "", 1): "f:7: bad XML",
	} {
		_, err := levelfile.Parse(t.Context(), "f", text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestParseStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, text := range []string{one, slc} {
		if _, err := levelfile.Parse(ctx, "f", text); !errors.Is(err, context.Canceled) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range collections {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		levels, _ := levelfile.Parse(t.Context(), "f", text)
		for _, level := range levels {
			if level.Err != nil {
				continue
			}
			xml := "<Level><L>" + strings.Join(level.Rows, "</L><L>") + "</L></Level>"
			again, err := levelfile.Parse(t.Context(), "f", xml)
			if err != nil || len(again) != 1 || again[0].Err != nil || strings.Trim(draw(level), "#@+$*. \n") != "" {
				t.Errorf("%q does not survive being written: %v, %v", level.Rows, again, err)
			}
		}
	})
}
