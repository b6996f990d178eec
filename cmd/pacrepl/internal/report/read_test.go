package report

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	plain := released(t)
	want := reportOn(t, plain)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF and spaces":   strings.ReplaceAll(plain, "\n", " \r\n\r\n"),
		"byte order marks":  "\ufeff" + strings.ReplaceAll(plain, "\n", "\n\ufeff"),
		"UTF-16":            wide,
		"no last line end":  strings.TrimSpace(plain),
		"joined with none":  strings.Replace(plain, "\n", "", 1),
		"a very long plan":  strings.Replace(plain, `"Left"`, strings.Repeat(`"Left",`, 100_000)+`"Up"`, 1),
		"a field yet to be": strings.ReplaceAll(plain, `"status"`, `"later":[{}],"status"`),
	} {
		got := reportOn(t, text)
		got.Files = want.Files
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	t.Parallel()
	first := job{instance: "1", status: result.Solved}.String()
	last := job{instance: "2", status: result.Solved}.String()
	const foreign = "this is not a line of batch output"
	causes := map[string]string{
		"Solved 1 of 1 jobs.\n":               foreign,
		`{"status":"solved","cost":8}` + "\n": foreign,
		"[1]\n":                               foreign,
		"\x00\xff\n":                          foreign,
		strings.Replace(first, "batch/1", "batch/2", 1):    `its format is "pacrepl-batch/2"`,
		strings.Replace(first, `"cost":0`, `"cost":[]`, 1): foreign,
		first[:60]: "this line is torn", // With the next line glued to it.
	}
	for length := 1; length < len(first)-1; length++ {
		causes[first[:length]+"\n"] = "this line is torn"
	}
	for bad, cause := range causes {
		report := reportOn(t, first, "\n"+bad+last)
		isNamed := len(report.Warnings) == 1 && strings.Contains(report.Warnings[0], "2.jsonl:2: "+cause)
		if !isNamed || report.Skipped != 1 || report.Common != 2 {
			t.Errorf("%q: got %+v", bad, report)
		}
	}
}

func TestManyBadLinesAreCounted(t *testing.T) {
	t.Parallel()
	report := reportOn(t, released(t)+strings.Repeat("noise\n", 25))
	if report.Skipped != 25 || len(report.Warnings) != 11 || !strings.Contains(report.Warnings[10], "15 more lines") {
		t.Errorf("got %+v", report)
	}
}

func TestNothingToReport(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"":             "1.jsonl is empty",
		`{"form`:       "1.jsonl:1: this line is torn",
		"name,tiles\n": "1.jsonl:1: this is not a line of batch output",
	} {
		_, err := build(t, Config{}, text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// It measures the whole heap, and so runs alone.
func TestLinesAreNotKept(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const count = 2000
	padding := strings.Repeat("x", 1000)
	before := heap()
	lines := newCollection(false)
	for i := range count {
		j := job{instance: fmt.Sprint(padding, i), status: result.Solved, more: `"actions":["` + padding + `"]`}
		if err := lines.add([]byte(j.String())); err != nil {
			t.Fatal(err)
		}
	}
	each := (heap() - before) / count
	if len(lines.rows) != count || each > 300 {
		t.Errorf("%d rows take %d bytes each", len(lines.rows), each)
	}
}
