package batch

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

var savedTables = map[string]string{
	"plain":          "id,note,start\n1,,\"3,4\"\n",
	"tabs":           "id\tnote\tstart\n1\t\t3,4",
	"semicolons":     "id;note;start\r\n1;;3,4\r\n",
	"declared":       "sep=;\nid;note;start\n1;;3,4\n",
	"old Mac":        "id;note;start\r1;;3,4\r",
	"blank lines":    "\n \n;;\nid;note;start\n\n1;;3,4\n;;\n\n",
	"spaces":         "id , note, start  \n 1 , , \"3,4\"  \n",
	"quoted":         `"id";"note";"start"` + "\n" + `"1";"";"3,4"`,
	"spare columns":  ",id,note,start,,\n,1,,\"3,4\",,\n",
	"title":          "My runs,,\n,,\nid,note,start\n1,,\"3,4\"\n",
	"bare title":     "My runs, 2024\n\nid;note;start\n1;;3,4\n",
	"title and tabs": "My runs\nid\tnote\tstart\n1\t\t3,4",
	"spare in a row": "id,note,start\n1,,\"3,4\",,\n",
}

func TestTablesReadTheSameHoweverSaved(t *testing.T) {
	t.Parallel()
	want := map[string]string{"id": "1", "note": "", "start": "3,4"}
	for name, text := range savedTables {
		table, err := parseTable("t.csv", text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := (&suite{table: table}).fields(instance{row: table.rows[0]}); len(table.rows) != 1 || !maps.Equal(got, want) {
			t.Errorf("%s: %d rows, the first %v", name, len(table.rows), got)
		}
	}
}

const scenarioLine = "0\tmaps/my room.map\t4\t3\t0\t1\t2\t1\t2.41421\n"

func TestScenarioFields(t *testing.T) {
	t.Parallel()
	want := []string{"0", "maps/my room.map", "4", "3", "0,1", "2,1", "2.41421"}
	for _, text := range []string{"version 1\n" + scenarioLine, "\r\nversion 1.0\r\n\r\n" + strings.ReplaceAll(scenarioLine, "\t", " ")} {
		table, err := parseTable("scenarios.txt", text)
		if err != nil || !reflect.DeepEqual(table.rows[0].cells, want) {
			t.Errorf("%q gave %v, %v", text, table, err)
		}
	}
}

var faultyTables = []struct{ file, text, want string }{
	{"t.csv", "", "t.csv has no rows"},
	{"t.csv", "a,b\n", "t.csv has no rows"},
	{"t.csv", "a,a\n1,2\n", `t.csv:1: two columns are named "a"`},
	{"t.csv", "start\n\n3,4\n", "t.csv:3: cell 2 is in a column that line 1 does not name"},
	{"t.csv", "My title,,\na,b,c\n1,2\n", "t.csv:3: 2 cells, but line 2 names 3 columns"},
	{"t.csv", "a,b\n1;2\n", "t.csv:2: 1 cell, but line 1 names 2 columns"},
	{"t.csv", "a,b\n1,\"2\n3,4\n", `t.csv:2: extraneous or missing "`},
	{"t.csv", "a,b\n1,2\na,b\n", "t.csv:3: this repeats the header"},
	{"t.csv", "a\ncaf\xe9\n", "t.csv:2: this is not UTF-8"},
	{"t.csv", "a;expected\n1;2,500\n", "t.csv:2: 2,500 may be in thousands"},
	{"t.csv", "a,expected\n1,NaN\n", `t.csv:2: expected is "NaN"`},
	{"t.scen", scenarioLine, `t.scen:1: a scenario file begins with "version 1"`},
	{"t.scen", "version 1\n0\ta.map\t4\t3\t0\t1\t2\t1\n", "t.scen:2: a scenario has nine fields"},
	{"t.scen", "version 1\n0\ta.map\t4\t3\t0\t1\t2\t1\t2\t7\n", "t.scen:2: a scenario has nine fields"},
}

func parseSuite(file, text string) (*suite, error) {
	table, err := parseTable(file, text)
	if err != nil {
		return nil, err
	}
	return newSuite(table, &Config{})
}

func TestFaultsNameCauseFileAndLine(t *testing.T) {
	t.Parallel()
	for _, c := range faultyTables {
		if _, err := parseSuite(c.file, c.text); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gave %v, want %s", c.text, err, c.want)
		}
	}
}

func TestExpectedCostMayHaveADecimalComma(t *testing.T) {
	t.Parallel()
	s, err := parseSuite("t.csv", "a;expected\n1;2,5\n2;1,250\n")
	if err != nil || *s.instances[0].expected != 2.5 || *s.instances[1].expected != 1.25 {
		t.Error(s, err)
	}
}

func TestOneColumnIsNoTitle(t *testing.T) {
	t.Parallel()
	table, err := parseTable("t.csv", "moves\nleft;up\nup;left\n")
	if err != nil || len(table.rows) != 2 || table.rows[0].cell(0) != "left;up" {
		t.Error(table, err)
	}
}

func TestRowLimit(t *testing.T) {
	t.Parallel()
	_, err := parseTable("t.csv", "a\n"+strings.Repeat("1\n", maxRows+1))
	if err == nil || !strings.Contains(err.Error(), "t.csv:1000002: over the limit of 1,000,000 rows") {
		t.Error(err)
	}
}

func fuzzInstances(f *testing.F, file string) {
	for _, c := range faultyTables {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parseSuite(file, text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), file) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		previous := 0
		for _, in := range s.instances {
			l := label{Header: batchfile.Header{Format: batchfile.Format, Job: "j"}, Instance: s.fields(in), Expected: in.expected}
			line, err := l.line(result.Stopped(result.Outcome{Status: result.Solved}))
			if err == nil {
				_, err = parseResult(line)
			}
			if err != nil || in.line <= previous || len(in.cells) > len(s.columns) || len(l.Instance) != len(s.columns) {
				t.Errorf("row %v under %q: %v", in.row, s.columns, err)
			}
			previous = in.line
		}
	})
}

func FuzzTable(f *testing.F) {
	for _, text := range savedTables {
		f.Add(text)
	}
	fuzzInstances(f, "t.csv")
}

func FuzzScenario(f *testing.F) {
	f.Add("version 1\n" + scenarioLine)
	fuzzInstances(f, "t.scen")
}

const storedLine = batchfile.Opening + `,"job":"a-1","scriptDigest":"d","status":"solved"}` + "\n"

func TestOutputTornAtAnyByte(t *testing.T) {
	t.Parallel()
	second := strings.Replace(storedLine, "a-1", "a-2", 1)
	for cut := 1; cut < len(second)-1; cut++ {
		kept, err := readOutput("out", strings.NewReader(storedLine+second[:cut]), "d", acceptAll)
		if err != nil || kept.tornLine == nil || len(kept.results) != 1 || kept.size != int64(len(storedLine)) {
			t.Fatalf("cut at %d: %+v, %v", cut, kept, err)
		}
	}
}

// A changed identity would make every stored file repeat its jobs.
func TestIdentityIsStable(t *testing.T) {
	t.Parallel()
	given := batchfile.Settings{Limits: batchfile.Limits{Timeout: 10}}
	l := label{Instance: map[string]string{"n": "1"}, Expected: new(result.Number(2)), Settings: given}
	want := textfile.Digest([]byte(`{"algorithm":"astar","heuristic":"null","instance":{"n":"1"},"expected":2,"settings":{"timeout":10}}`))
	if got, err := l.identify(searchName{"astar", "null"}); err != nil || got != want || textfile.Digest(nil) != "e3b0c44298fc1c149afbf4c8" {
		t.Error(got, err)
	}
}

func FuzzOutput(f *testing.F) {
	for _, seed := range []string{"", storedLine, storedLine + storedLine[:40], "\ufeff" + storedLine + "\r\n", strings.TrimSpace(storedLine), "notes"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		kept, err := readOutput("out", strings.NewReader(text), "d", acceptAll)
		if err != nil {
			return
		}
		if dropped := text[kept.size:]; strings.Contains(dropped, "\n") || kept.tornLine != nil != (dropped != "") {
			t.Errorf("dropped %q", dropped)
		}
		again, err := readOutput("out", strings.NewReader(text[:kept.size]), "d", acceptAll)
		if err != nil || again.tornLine != nil || !maps.Equal(again.results, kept.results) {
			t.Errorf("what was kept reads as %+v, %v", again, err)
		}
	})
}

func acceptAll(*record) error { return nil }
