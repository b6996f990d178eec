// This program times a Go-defined problem in package search against gonum's
// path.AStar, on Moving AI scenarios: go run -C bench/gonum . FOLDER
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gonum.org/v1/gonum/graph"
	gonum "gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/search"
)

const scenariosPerMap = 100

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("name a folder of .map and .map.scen files")
	}
	files := os.DirFS(os.Args[1])
	scenarios, _ := filepath.Glob(filepath.Join(os.Args[1], "*.map.scen"))
	product := 1.0
	for _, file := range scenarios {
		layout, err := layouts.Find(files, strings.TrimSuffix(filepath.Base(file), ".scen"))
		if err != nil {
			log.Fatal(err)
		}
		text, err := os.ReadFile(file)
		if err != nil {
			log.Fatal(err)
		}
		ours, theirs := race(layout, strings.Split(strings.TrimSpace(string(text)), "\n")[1:])
		product *= ours.Seconds() / theirs.Seconds()
		fmt.Printf("%-16s %7.3f s against %7.3f s: %.2f\n", layout.Name, ours.Seconds(), theirs.Seconds(), ours.Seconds()/theirs.Seconds())
	}
	fmt.Printf("geometric mean %.2f\n", math.Pow(product, 1/float64(len(scenarios))))
}

func race(layout *layouts.Layout, rows []string) (ours, theirs time.Duration) {
	for i := range scenariosPerMap {
		var x, y, goalX, goalY int
		var want float64
		if _, err := fmt.Sscan(strings.Join(strings.Fields(rows[i*len(rows)/scenariosPerMap])[4:], " "), &x, &y, &goalX, &goalY, &want); err != nil {
			log.Fatal(err)
		}
		g := &grid{Layout: layout, start: cell(x, y), goal: cell(goalX, goalY)}
		began := time.Now()
		result, err := search.Solve(context.Background(), g, search.Options[int64, int]{Heuristic: g})
		between := time.Now()
		tree, _ := gonum.AStar(simple.Node(g.start), simple.Node(g.goal), g, func(a, b graph.Node) float64 { return octile(a.ID(), b.ID()) })
		_, cost := tree.To(g.goal)
		ours, theirs = ours+between.Sub(began), theirs+time.Since(between)
		if err != nil || math.Abs(result.Cost-want) > 1e-5*want || math.Abs(cost-want) > 1e-5*want {
			log.Fatalf("%s: ours %v (%v), gonum's %v, published %v", layout.Name, result.Cost, err, cost, want)
		}
	}
	return ours, theirs
}
