package batch_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

const openMap = "type octile\nheight 2\nwidth 3\nmap\n...\n...\n"

func TestScenarioAllowsForTheDigitsPrinted(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\texpected\n2\t2.0\n")
	f.write("a.map", openMap)
	scenario := "version 1.0\n"
	var want []string
	for length, status := range map[string]string{
		"2.41": "solved", "2.4": "solved", "2.414": "solved", "2.41421356": "solved", "0.241e1": "solved",
		"2.42": "mismatch", "2.40": "mismatch", "2.410": "mismatch", "2": "mismatch", "0.00": "mismatch",
	} {
		scenario += "0 a.map 3 2 0 0 2 1 " + length + "\n"
		want = append(want, length+" "+status)
	}
	f.write("a.scen", scenario)
	out, _ := f.batch(1, "grid --instances a.scen")
	f.wantLines(out, func(l outputLine) string { return l.Instance["optimal_length"] + " " + l.Status }, want...)
	_, summary := f.batch(1, "grid --instances a.scen --tolerance 1e-5")
	f.wantIn(summary, "Solved 1 of 10")
}

func TestScenarioMustFitItsMap(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	f.write("a.map", openMap)
	const fits, swapped, goalOutside = "0 a.map 3 2 0 0 1 0 1\n", "0 a.map 2 3 0 0 1 0 1\n", "0 a.map 9 8 0 0 7 0 7\n"
	for rows, size := range map[string]string{swapped: "2 x 3", goalOutside: "9 x 8", fits + swapped: "2 x 3"} {
		f.write("a.scen", "version 1\n"+rows)
		_, message := f.batch(2, "grid --instances a.scen")
		f.wantIn(message, size+" (width x height), but a.map is 3 x 2")
	}
}

func TestScenarioMustFitAMapThatIsReadLate(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	f.write("count.lua", countScript+"function later() return pac.layout() end")
	f.write("a.map", openMap)
	f.write("a.scen", "version 1\n0 a.map 4 2 0 0 1 0 1\n")
	_, message := f.batch(2, "count --instances a.scen")
	f.wantIn(message, "4 x 2 (width x height), but a.map is 3 x 2")
}

// newReadingFolder has a batch, readAll, that reads a file in every way.
func newReadingFolder(t *testing.T) folder {
	f := newFolder(t, "n\tact\n1\n2\tio.open('late.txt'):close()\n")
	f.write("count.lua", "pac.layout()\nrequire 'helper'\nfor _ in io.lines('data.txt') do end\n"+countScript)
	f.write("a.map", openMap)
	for _, name := range []string{"helper.lua", "more.lua", "data.txt", "late.txt"} {
		f.write(name, "")
	}
	return f
}

const readAll = countAll + "-l a --with more.lua -j 1 "

func TestResumeNamesAChangedInput(t *testing.T) {
	t.Parallel()
	f := newReadingFolder(t)
	f.batch(0, readAll+"-o out")
	torn := f.read("out") + `{"format"`
	f.write("out", torn)
	for _, name := range []string{"a.map", "helper.lua", "data.txt", "late.txt"} {
		original := f.read(name)
		f.write(name, original+"\n")
		_, message := f.batch(2, readAll+"-o out")
		f.wantIn(message, name+" has changed")
		f.write(name, original)
	}
	f.must(os.Remove(filepath.Join(f.path, "late.txt")))
	_, message := f.batch(2, readAll+"-o out")
	f.wantIn(message, "late.txt, which can no longer be read")
	if f.read("out") != torn {
		t.Errorf("a refused file became %q", f.read("out"))
	}
	f.write("late.txt", "")
	summary, _ := f.batch(0, readAll+"-o out")
	f.wantIn(summary, "resumed 2")
}

func TestResumeFollowsAScenarioToItsMap(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	for place, text := range map[string]string{"first": openMap, "copy": openMap, "other": openMap + "\n"} {
		f.write(place+"/a.map", text)
		f.write(place+"/a.scen", "version 1\n0 a.map 3 2 0 0 1 0 1\n")
	}
	f.batch(0, "grid -o out --instances first/a.scen")
	_, message := f.batch(2, "grid -o out --instances other/a.scen")
	f.wantIn(message, filepath.Join("other", "a.map")+" has changed")
	f.must(os.RemoveAll(filepath.Join(f.path, "first")))
	summary, _ := f.batch(0, "grid -o out --instances copy/a.scen")
	f.wantIn(summary, "resumed 1")
}

func TestACrashedJobKeepsItsLayout(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "act\nos.exit(0)\n")
	f.write("count.lua", "pac.layout()\n"+countScript)
	f.write("a.map", openMap)
	f.batch(2, countAll+"-l a.map -o out")
	summary, _ := f.batch(2, countAll+"-l a.map -o out")
	f.wantIn(summary, "resumed 1")
	f.write("a.map", openMap+"\n")
	_, message := f.batch(2, countAll+"-l a.map -o out")
	f.wantIn(message, "a.map has changed")
}

func TestAnEditDuringTheRunIsNamed(t *testing.T) {
	t.Parallel()
	f := newReadingFolder(t)
	f.write("t.tsv", "n\tact\n1\tlocal f = io.open('data.txt', 'a') f:write('x') f:close()\n2\n")
	_, warnings := f.batch(0, readAll)
	f.wantIn(warnings, "data.txt changed while the batch ran")
}

func TestOutputWithoutInputsStillResumes(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	f.must(os.CopyFS(f.path, os.DirFS("testdata/released")))
	before := f.read("out.jsonl")
	summary, _ := f.batch(0, "cross.lua --instances tiny.scen -o out.jsonl")
	f.wantIn(summary, "resumed 2")
	if f.read("out.jsonl") != before {
		t.Errorf("the file became %q", f.read("out.jsonl"))
	}
}

func TestOutputOfAnEarlierBuiltInScriptResumes(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	f.must(os.CopyFS(f.path, os.DirFS("testdata/released")))
	const grid = "grid --instances tiny.scen "
	for _, args := range []string{"-o grid.jsonl", "--with more.lua -o grid-with.jsonl"} {
		summary, warning := f.batch(0, grid+args)
		f.wantIn(summary, "resumed 2")
		f.wantIn(warning, "an earlier release of the built-in grid.lua")
	}
	_, message := f.batch(2, grid+"-o grid-with.jsonl")
	f.wantIn(message, "different contents")
	f.write("grid.lua", f.read("cross.lua"))
	_, message = f.batch(2, grid+"-o grid.jsonl")
	f.wantIn(message, "different contents")
}

func TestOutputOfTheSecondReleaseResumes(t *testing.T) {
	t.Parallel()
	f := newDetourFolder(t)
	const tuned = "detour.lua --instances detour.csv -a wastar,beam --ties deep --allow-suboptimal -o defaults.jsonl "
	for args, file := range map[string]string{
		"grid --instances tiny.scen --with more.lua -o grid-second.jsonl": "grid-second.jsonl",
		tuned:                            "defaults.jsonl",
		tuned + "--weight 2 --width 100": "defaults.jsonl",
	} {
		lines, _ := f.appended(file, 0, args)
		f.wantLines(lines, jobOf)
	}
	f.write("more.lua", "edited = true")
	_, message := f.batch(2, "grid --instances tiny.scen --with more.lua -o grid-second.jsonl")
	f.wantIn(message, "different contents")
}

func TestABuiltInScriptIsKnownWhateverItsText(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "")
	f.write("more.lua", "")
	const args = " -l tinyMaze -a bfs --with more.lua -o out"
	f.batch(0, "position"+args)
	digest := regexp.MustCompile(`"scriptDigest":"\w+"`)
	f.write("out", digest.ReplaceAllString(f.read("out"), `"scriptDigest":"another"`))
	summary, warning := f.batch(0, "position"+args)
	f.wantIn(summary, "resumed 1")
	f.wantIn(warning, "an earlier release of the built-in position.lua")
	_, message := f.batch(2, "food"+args)
	f.wantIn(message, "different contents")
	f.write("more.lua", "edited = true")
	_, message = f.batch(2, "position"+args)
	f.wantIn(message, "different contents")
}

func TestOutputIsNeverAnInput(t *testing.T) {
	t.Parallel()
	f := newReadingFolder(t)
	// It passes for a torn line, which resuming drops.
	f.write("late.txt", "{")
	for _, name := range []string{"count.lua", "more.lua", "t.tsv", "a.map", "helper.lua", "data.txt", "late.txt"} {
		before := f.read(name)
		f.must(os.Link(filepath.Join(f.path, name), filepath.Join(f.path, name+".link")))
		out, message := f.batch(2, readAll+"-o "+name+".link")
		f.wantIn(message, "reads as input")
		if f.read(name) != before {
			t.Errorf("%s became %q", name, f.read(name))
		}
		if name == "late.txt" {
			f.wantLines(out, outcomeOf, "1 solved")
		}
	}
}
