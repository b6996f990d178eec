package main

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")
	timing      = regexp.MustCompile(`[\d.]+ m?s\b`)
	spaces      = regexp.MustCompile(`[ \t]+`)
	localLink   = regexp.MustCompile(`\]\(([^:)#]+)[^:)]*\)`)
	courseRow   = regexp.MustCompile("(?m)^\\| `-l .*` \\| `(run .*)` \\| (\\S+) \\| (\\d+) \\|$")
)

func contentsOf(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join("../..", pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files[path] = string(text)
		}
	}
	return files
}

func pacrepl(t *testing.T, folder, arguments, input string) (string, error) {
	t.Helper()
	words, err := shellquote.Split(arguments)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "pacrepl", words...)
	command.Dir, command.Stdin = folder, strings.NewReader(input)
	out, err := command.CombinedOutput()
	return string(out), err
}

// TestDocs follows each page in a folder of its own. A block of "lua NAME" is
// saved under that name, and must load. In a "console" block
// each "$ pacrepl" line must print what follows it, where "..." is any lines
// and "pac> " is typed. A "go" block must stand in a runnable example.
func TestDocs(t *testing.T) {
	var examples strings.Builder
	for _, text := range contentsOf(t, "*/*example_test.go") {
		examples.WriteString(strings.Join(strings.Fields(text), " "))
	}
	for path, page := range contentsOf(t, "README.md", "docs/*.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			folder := t.TempDir()
			for _, link := range localLink.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
					t.Error(err)
				}
			}
			for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
				switch language, name, text := block[1], block[2], block[3]; {
				case language == "console":
					for _, session := range strings.Split("\n"+text, "\n$ pacrepl ")[1:] {
						replay(t, folder, session)
					}
				case language == "go" && !strings.Contains(examples.String(), strings.Join(strings.Fields(text), " ")):
					t.Errorf("no example holds\n%s", text)
				case name != "":
					if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
						t.Fatal(err)
					}
					if language == "lua" {
						if out, err := pacrepl(t, folder, name, ""); err != nil {
							t.Error(out)
						}
					}
				}
			}
		})
	}
}

func replay(t *testing.T, folder, session string) {
	t.Helper()
	normal := func(text string) string { return spaces.ReplaceAllString(timing.ReplaceAllString(text, "TIME"), " ") }
	arguments, transcript, _ := strings.Cut(strings.TrimSuffix(session, "\n")+"\n", "\n")
	input, want := "", "(?s)^"
	for line := range strings.Lines(transcript) {
		if typed, ok := strings.CutPrefix(line, "pac> "); ok {
			input += typed
		} else if line == "...\n" {
			want += ".*"
		} else {
			want += regexp.QuoteMeta(normal(line))
		}
	}
	if got, _ := pacrepl(t, folder, arguments, input); !regexp.MustCompile(want + "$").MatchString(normal(got)) {
		t.Errorf("pacrepl %s printed\n%s", arguments, got)
	}
}

func TestCourseCommands(t *testing.T) {
	data := os.Getenv("PACREPL_TESTDATA")
	if data == "" {
		t.Skip("PACREPL_TESTDATA is not set")
	}
	rows := courseRow.FindAllStringSubmatch(contentsOf(t, "docs/cs188.md")["../../docs/cs188.md"], -1)
	for _, row := range rows {
		var got struct{ Cost, Expanded json.Number }
		out, err := pacrepl(t, filepath.Join(data, "cs188"), row[1]+" --json", "")
		if err = cmp.Or(err, json.Unmarshal([]byte(out), &got)); err != nil || string(got.Cost) != row[2] || string(got.Expanded) != row[3] {
			t.Errorf("%s: %+v, %v", row[1], got, err)
		}
	}
	if len(rows) == 0 {
		t.Error("the page has no commands")
	}
}
