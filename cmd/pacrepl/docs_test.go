package main

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")
	timing      = regexp.MustCompile(`[\d.]+ m?s\b`)
	spaces      = regexp.MustCompile(`[ \t]+`)
	localLink   = regexp.MustCompile(`\]\(([^:)#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	courseRow   = regexp.MustCompile("(?m)^\\| `-l .*` \\| `(run .*)` \\| (\\S+) \\| (\\d+) \\|$")
)

func contentsOf(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join("../..", pattern))
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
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

func manual(t *testing.T) map[string]string {
	t.Helper()
	return contentsOf(t, "*.md", "docs/*.md", "bench/README.md")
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

func TestDocsLinksResolve(t *testing.T) {
	t.Parallel()
	pages := manual(t)
	for path, page := range pages {
		for _, link := range localLink.FindAllStringSubmatch(withoutBlocks(page), -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !slices.Contains(anchorsOf(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading for #%s", path, target, anchor)
			}
		}
	}
}

func withoutBlocks(page string) string { return fencedBlock.ReplaceAllString(page, "") }

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(withoutBlocks(page), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

// TestDocs follows each page in a folder of its own. A block with a name, such as "lua NAME", is saved under that name,
// and Lua must load. A "console" block is replayed. A "go" block must stand in a runnable example.
func TestDocs(t *testing.T) {
	t.Parallel()
	oneLine := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var examples strings.Builder
	for _, text := range contentsOf(t, "*/*example_test.go") {
		examples.WriteString(oneLine(text))
	}
	for path, page := range manual(t) {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "../../"), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
				language, name, text := block[1], block[2], block[3]
				switch {
				case language == "console":
					for _, example := range examplesIn(t, text) {
						example.replay(t, folder)
					}
				case language == "go" && !strings.Contains(examples.String(), oneLine(text)):
					t.Errorf("no example holds\n%s", text)
				case name != "":
					saveBlock(t, folder, name, text)
				}
			}
		})
	}
}

func saveBlock(t *testing.T, folder, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if filepath.Ext(name) != ".lua" {
		return
	}
	out, err := pacrepl(t, folder, name, "")
	if err != nil {
		t.Error(out)
	}
}

// consoleExample is one command of a "console" block. Its output is a regular expression.
type consoleExample struct {
	arguments, input, output, exitCode string
}

// examplesIn reads a "console" block. Each "$ pacrepl" line must print the lines that follow it, where "..." is any
// lines and "pac> " is typed. It must exit with 0, unless "$ echo $?" comes next and shows another code.
func examplesIn(t *testing.T, block string) (examples []consoleExample) {
	t.Helper()
	for _, session := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ") {
		if session == "" {
			continue
		}
		command, transcript, _ := strings.Cut(session+"\n", "\n")
		arguments, isPacrepl := strings.CutPrefix(command, "pacrepl ")
		switch {
		case isPacrepl:
			examples = append(examples, exampleOf(arguments, transcript))
		case command == "echo $?" && len(examples) > 0:
			examples[len(examples)-1].exitCode = strings.TrimSpace(transcript)
		default:
			t.Errorf("this is no command that the test can run: %s", session)
		}
	}
	return examples
}

func exampleOf(arguments, transcript string) consoleExample {
	example := consoleExample{arguments: arguments, exitCode: "0"}
	for line := range strings.Lines(transcript) {
		typed, isTyped := strings.CutPrefix(line, "pac> ")
		switch {
		case isTyped:
			example.input += typed
		case line == "...\n":
			example.output += ".*"
		default:
			example.output += regexp.QuoteMeta(withoutTimings(line))
		}
	}
	return example
}

// withoutTimings also evens out spaces, since the width of a time moves a table's columns.
func withoutTimings(text string) string {
	return spaces.ReplaceAllString(timing.ReplaceAllString(text, "TIME"), " ")
}

func (e consoleExample) replay(t *testing.T, folder string) {
	t.Helper()
	out, err := pacrepl(t, folder, e.arguments, e.input)
	if !regexp.MustCompile("(?s)^" + e.output + "$").MatchString(withoutTimings(out)) {
		t.Errorf("pacrepl %s printed\n%s", e.arguments, out)
	}
	if strconv.Itoa(exitCode(err)) != e.exitCode {
		t.Errorf("pacrepl %s exited with %d, want %s", e.arguments, exitCode(err), e.exitCode)
	}
}

func TestCourseCommands(t *testing.T) {
	t.Parallel()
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
