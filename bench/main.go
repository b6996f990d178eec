//go:build linux

// Bench runs pacrepl beside LuaJIT and Python on the same searches, checks that
// all three agree, and prints time and peak memory as ratios. Run it from the
// top of the repository: go run ./bench
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 5, "how many times to run each program; the best time counts")
	flag.Parse()
	if err := run(*rounds); err != nil {
		log.Fatal(err)
	}
}

func run(rounds int) error {
	folder, err := os.MkdirTemp("", "pacrepl-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "pacrepl")
	if out, err := exec.Command("go", "build", "-o", binary, "./cmd/pacrepl").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer out.Flush()
	for _, section := range []func(*tabwriter.Writer, string, int) error{againstPeers, scaling, checking} {
		if err := section(out, binary, rounds); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	return nil
}

type answer struct {
	Cost             float64
	Expanded, States int
}

func (m measurement) answer() (a answer, err error) {
	err = json.Unmarshal(m.output, &a)
	return a, err
}

func againstPeers(out *tabwriter.Writer, binary string, rounds int) error {
	workloads, err := filepath.Glob("bench/workloads/*.lua")
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "workload\texpanded\tpacrepl\ttime/LuaJIT\tmemory/LuaJIT\ttime/Python\tmemory/Python")
	againstLuaJIT, againstPython := 1.0, 1.0
	for _, script := range workloads {
		name := strings.TrimSuffix(filepath.Base(script), ".lua")
		m, err := measure(rounds,
			[]string{binary, "run", script, "--json"}, []string{"luajit", "bench/peer.lua", script}, []string{"python3", "-B", "bench/python/peer.py", name})
		if err != nil {
			return err
		}
		ours, err := m[0].answer()
		if err != nil {
			return err
		}
		for _, peer := range m[1:] {
			if got, want := strings.Join(strings.Fields(string(peer.output)), " "), fmt.Sprint(ours.Cost, ours.Expanded); got != want {
				return fmt.Errorf("%s: a peer's cost and expansions are %s, and ours %s", name, got, want)
			}
		}
		againstLuaJIT, againstPython = againstLuaJIT*m[0].seconds/m[1].seconds, againstPython*m[0].seconds/m[2].seconds
		fmt.Fprintf(out, "%s\t%d\t%s\t%.2f\t%.2f\t%.2f\t%.2f\n", name, ours.Expanded, m[0],
			m[0].seconds/m[1].seconds, m[0].megabytes/m[1].megabytes, m[0].seconds/m[2].seconds, m[0].megabytes/m[2].megabytes)
	}
	root := 1 / float64(len(workloads))
	fmt.Fprintf(out, "geometric mean\t\t\t%.2f\t\t%.2f\t\n", math.Pow(againstLuaJIT, root), math.Pow(againstPython, root))
	return nil
}

// scaling searches the 15-puzzle blindly, to a limit and to ten times that.
func scaling(out *tabwriter.Writer, binary string, rounds int) error {
	upTo := func(nodes string) []string {
		return []string{binary, "run", "bench/workloads/fifteen.lua", "-a", "ucs", "--json", "--max-nodes", nodes}
	}
	m, err := measure(rounds, upTo("300000"), upTo("3000000"))
	if err == nil {
		fmt.Fprintf(out, "Ten times the states (%s, then %s): time per state %.2f, memory per state %.2f\n",
			m[0], m[1], m[1].seconds/m[0].seconds/10, m[1].megabytes/m[0].megabytes/10)
	}
	return err
}

// checking sets a check of the whole 8-puzzle against a BFS over it that calls the heuristic once a state.
func checking(out *tabwriter.Writer, binary string, rounds int) error {
	m, err := measure(rounds,
		[]string{binary, "check", "puzzle", "-H", "manhattan", "--json"},
		[]string{binary, "run", "puzzle", "-a", "bfs", "--with", "bench/estimate_every_state.lua", "--json"})
	if err != nil {
		return err
	}
	checked, _ := m[0].answer()
	searched, _ := m[1].answer()
	if checked.States != searched.Expanded {
		return fmt.Errorf("check saw %d states, and BFS %d", checked.States, searched.Expanded)
	}
	fmt.Fprintf(out, "Checking %d states (%s) against BFS (%s): time %.2f\n", checked.States, m[0], m[1], m[0].seconds/m[1].seconds)
	return nil
}
