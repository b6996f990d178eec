package report

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// job is a line of batch output. Settings and more are JSON fields, without braces.
type job struct {
	instance, algorithm, script string
	settings, more              string
	status                      result.Status
	cost, expected, seconds     float64
	expanded                    int
}

func (j job) String() string {
	quoted := func(text string) []byte {
		encoded, _ := json.Marshal(text)
		return encoded
	}
	text := fmt.Sprintf(`{"format":"pacrepl-batch/1","job":"0-1","scriptDigest":%q,"instance":{"name":%s}`,
		j.script, quoted(j.instance))
	text += fmt.Sprintf(`,"settings":{%s},"status":%q,"algorithm":%s,"heuristic":"h","expanded":%d,"seconds":%v`,
		j.settings, j.status, quoted(j.algorithm), j.expanded, j.seconds)
	if j.expected != 0 {
		text += fmt.Sprintf(`,"expected":%v`, j.expected)
	}
	if j.hasPlan() {
		text += fmt.Sprintf(`,"cost":%v`, j.cost)
	}
	if j.more != "" {
		text += "," + j.more
	}
	return text + "}\n"
}

func (j job) hasPlan() bool { return j.status == result.Solved || j.status == result.Mismatch }

func linesOf(jobs ...job) string {
	var text strings.Builder
	for _, j := range jobs {
		text.WriteString(j.String())
	}
	return text.String()
}

// build saves the texts as 1.jsonl, 2.jsonl and so on, and reports on them.
func build(t *testing.T, config Config, texts ...string) (*result.Report, error) {
	t.Helper()
	folder := t.TempDir()
	for i, text := range texts {
		path := filepath.Join(folder, fmt.Sprintf("%d.jsonl", i+1))
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		config.Files = append(config.Files, path)
	}
	return config.build(t.Context())
}

func reportOn(t *testing.T, texts ...string) *result.Report {
	t.Helper()
	report, err := build(t, Config{SVG: "unwritten"}, texts...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// released is what the first release wrote for seven 8-puzzles: two alike, one too hard for bfs, one unsolvable,
// one that does not load, and one that is already solved.
func released(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("testdata/released.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wantMean(t *testing.T, name string, got *result.Number, want float64) {
	t.Helper()
	if got == nil || !(math.Abs(float64(*got)/want-1) < 1e-9) {
		t.Errorf("%s: the mean is %v, want %v", name, got, want)
	}
}
