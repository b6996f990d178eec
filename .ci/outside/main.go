// Outside uses pacrepl as another module would.
package main

import (
	"context"
	"log"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/scripts"
	"github.com/pacrepl/pacrepl/search"
)

func main() {
	ctx := context.Background()
	script, err := luabind.CompileFS(scripts.Files, "jugs.lua")
	if err != nil {
		log.Fatal(err)
	}
	problem, err := script.Load(ctx, luabind.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := search.Solve(ctx, problem, luabind.SearchOptions{Algorithm: search.BFS})
	if problem.Close(); err != nil || result.Cost != 6 {
		log.Fatalf("cost %v, %v", result.Cost, err)
	}
	log.Print("solved from another module: ", result.Actions)
}
