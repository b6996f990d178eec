package svg_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/svg"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

func read(t *testing.T, path string) string {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(contents), "\r\n", "\n")
}

func draw(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture.svg")
	scenetest.Pacrepl(t, append(args, "--svg", path)...)
	return read(t, path)
}

// expectText fails unless the picture is valid XML that holds each phrase as text.
func expectText(t *testing.T, picture string, phrases ...string) {
	t.Helper()
	var text strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.WriteString(string(data) + " ")
		}
	}
	for _, phrase := range phrases {
		if !strings.Contains(text.String(), phrase) {
			t.Errorf("the picture does not say %q", phrase)
		}
	}
	if strings.Contains(picture, "NaN") || strings.Contains(picture, "+Inf") {
		t.Error("the picture has a coordinate that is not finite")
	}
}

func TestManualsPicturesAreCurrent(t *testing.T) {
	t.Chdir("../../../../..")
	for path, command := range map[string]string{
		"docs/weak-and-strong.svg": "compare corners -H manhattan,tour",
		"docs/towns.svg":           "run graph --set file=docs/towns.txt --set undirected=true",
	} {
		if draw(t, strings.Fields(command)...) != read(t, path) {
			t.Errorf("the picture is stale; run: go run ./cmd/pacrepl %s --svg %s", command, path)
		}
	}
}

func TestSubjects(t *testing.T) {
	t.Parallel()
	for command, phrases := range map[string][]string{
		"run corners":                        {"corners.lua on fourRooms", "116 expanded, cost 74", "expanded first to last"},
		"run corners --max-nodes 5":          {"5 expanded, no plan", "start"},
		"run closest_dot":                    {"getPlan", "the plan"},
		"run grid":                           {"astar with octile", "goal"},
		"run puzzle":                         {"31. Up", " 8  .  6", "g 31 · h 0 · f 31"},
		"run graph":                          {`"Harbour"`, "0 + 7 = 7"},
		"run graph --set goal=Harbour":       {"0 expanded, cost 0"},
		"run graph -a bidirectional":         {"cost 8"},
		"compare jugs -a bfs,dfs,iddfs,beam": {"bfs", "iddfs"},
		"check corners":                      {"Proved: tour"},
	} {
		t.Run(command, func(t *testing.T) { expectText(t, draw(t, strings.Fields(command)...), phrases...) })
	}
}

func TestNorthIsUp(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "step.lay")
	if err := os.WriteFile(path, []byte("%%%%\n%P%%\n% .%\n%%%%\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	picture := draw(t, "run", "food", "-l", path)
	for what, path := range map[string]string{"plan": `d="M1.5 1.5 1.5 2.5 1.5 2.5 2.5 2.5 "`, "food": `d="M2.5 2.5h0"`, "inner wall": "M2 1h2v1"} {
		if !strings.Contains(picture, path) {
			t.Errorf("the %s is not drawn as %s", what, path)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	t.Parallel()
	picture := draw(t, "check", scenetest.MarkupScript(t))
	expectText(t, picture, "a&amp;'b.lua", scenetest.Markup, `\x1b[31m`, "h = inf, true cost 1", "claims a dead end")
}

func TestSizeIsBounded(t *testing.T) {
	scenetest.SkipUnlessThorough(t)
	for _, subject := range append(scenetest.OversizedSubjects(t), scenetest.Oversized{Name: "no runs"}) {
		t.Run(subject.Name, func(t *testing.T) {
			var picture bytes.Buffer
			if err := svg.Write(&picture, result.Subject{Runs: subject.Runs}, text.ByOrder); err != nil {
				t.Fatal(err)
			}
			t.Log(picture.Len(), "bytes")
			if picture.Len() >= 4_000_000 {
				t.Error("the picture is over 4 MB")
			}
			expectText(t, picture.String(), subject.Notices...)
		})
	}
}
