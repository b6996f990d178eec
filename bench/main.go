//go:build linux

// Bench runs pacrepl beside LuaJIT, Python, lua5.1 and another build of itself,
// checks that they agree, and prints time and peak memory as ratios, in
// Markdown. With -pgo it writes a CPU profile instead. Run it from the top of
// the repository: go run ./bench
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// bench is one run of the benchmark.
type bench struct {
	rounds int
	only   *regexp.Regexp
	peers  bool
	// binary is built from this checkout. Against is another build, or empty, and commit is its source.
	binary, against, commit string
	scratch                 string
}

type section struct {
	name   string
	report func(*bench) error
}

var sections = []section{
	{"workloads", (*bench).workloads},
	{"records", (*bench).records},
	{"host", (*bench).host},
	{"scaling", (*bench).scaling},
	{"checking", (*bench).checking},
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var b bench
	flag.IntVar(&b.rounds, "rounds", 5, "how many times to run each program; the fastest run counts")
	flag.BoolVar(&b.peers, "peers", true, "run LuaJIT, Python and lua5.1")
	flag.StringVar(&b.against, "against", "", "another `binary` of pacrepl to compare with")
	flag.StringVar(&b.commit, "commit", "", "the `revision` that -against was built from, if it does not record one")
	flag.Func("only", "a `regexp` for the workloads to run, as in everyday/fuel", func(text string) (err error) {
		b.only, err = regexp.Compile(text)
		return err
	})
	names := flag.String("sections", "", "a `list` out of "+sectionNames()+" (default all; with -only, workloads)")
	pgo := flag.Bool("pgo", false, "write a CPU profile of the workloads instead of measuring them")
	output := flag.String("o", "", "the `file` that -pgo writes (default "+defaultProfile+")")
	duration := flag.Duration("for", 20*time.Second, "how long -pgo profiles in all")
	flag.Parse()

	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flag.Arg(0))
	case b.rounds < 1 || *duration <= 0:
		return errors.New("-rounds and -for must be positive")
	case *pgo:
		return writeProfile(*output, b.only, *duration)
	case *output != "":
		return errors.New("-o needs -pgo")
	case *names == "" && b.only != nil:
		*names = "workloads"
	case *names == "":
		*names = sectionNames()
	}
	chosen, err := chooseSections(*names)
	if err != nil {
		return err
	}
	return b.report(chosen)
}

func sectionNames() string {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	return strings.Join(names, ",")
}

func chooseSections(names string) (chosen []section, err error) {
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("no section %q: choose from %s", name, sectionNames())
		}
		chosen = append(chosen, sections[i])
	}
	return chosen, nil
}

func (b *bench) report(chosen []section) (err error) {
	if b.against != "" {
		// Workloads run in their own folders.
		b.against, err = filepath.Abs(b.against)
		if err != nil {
			return err
		}
	}
	b.scratch, err = os.MkdirTemp("", "pacrepl-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	b.binary = filepath.Join(b.scratch, "pacrepl")
	if err := runTool(".", "go", "build", "-o", b.binary, "./cmd/pacrepl"); err != nil {
		return err
	}
	for _, s := range chosen {
		if err := s.report(b); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// runTool runs a step that is not measured, and shows its output only if it fails.
func runTool(folder, name string, args ...string) error {
	tool := exec.Command(name, args...)
	tool.Dir = folder
	out, err := tool.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w: %s", tool, err, out)
	}
	return nil
}
