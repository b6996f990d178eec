package luabind_test

import (
	"path/filepath"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// BenchmarkWorkloads is for profiling. The figures that count come from ./bench.
func BenchmarkWorkloads(b *testing.B) {
	files, _ := filepath.Glob("../bench/workloads/*.lua")
	for _, file := range files {
		b.Run(filepath.Base(file), func(b *testing.B) {
			for b.Loop() {
				problem := must(must(luabind.CompileFile(file)).Load(b.Context(), luabind.Options{}))
				if result := must(search.Solve(b.Context(), problem, must(problem.SearchOptions("", "")))); result.Status != search.Solved {
					b.Fatal(result.Status)
				}
				problem.Close()
			}
		})
	}
}
