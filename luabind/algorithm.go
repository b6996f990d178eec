package luabind

import (
	"context"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

const searchSuffix = "Search"

// Searches names the algorithms that the script defines, as global functions <name>Search, in the order defined.
// One whose short name is that of a built-in algorithm goes by its full name.
func (p *Problem) Searches() (names []string) {
	for key, value := range p.world.rt.Globals.All {
		name, _ := key.Text()
		if isSearchName(name) && value.Type() == vm.TypeFunction {
			names = append(names, algorithmName(name))
		}
	}
	return names
}

func isSearchName(name string) bool {
	return name != searchSuffix && strings.HasSuffix(name, searchSuffix)
}

func isBuiltIn(name string) bool { return slices.Contains(search.Algorithms(), search.Algorithm(name)) }

func algorithmName(functionName string) string {
	short := strings.TrimSuffix(functionName, searchSuffix)
	if isBuiltIn(short) {
		return functionName
	}
	return short
}

// findSearch finds a written search by its short or full name.
func (p *Problem) findSearch(name string) (_ callback, ok bool) {
	full := strings.TrimSuffix(name, searchSuffix) + searchSuffix
	function := p.world.global(full)
	return callback{name: full, function: function}, isSearchName(full) && function.Type() == vm.TypeFunction
}

// Algorithm finds one that is built in, or one of [Problem.Searches], by its short or full name. A written search uses
// a heuristic if it has a second parameter.
func (p *Problem) Algorithm(name string) (algorithm search.Algorithm, usesHeuristic bool, err error) {
	options, usesHeuristic, err := p.optionsFor(name)
	return options.Algorithm, usesHeuristic, err
}

// optionsFor has only the algorithm set.
func (p *Problem) optionsFor(name string) (options SearchOptions, usesHeuristic bool, err error) {
	written, isWritten := p.findSearch(name)
	if isWritten && !isBuiltIn(name) {
		options.Algorithm = search.Algorithm(algorithmName(written.name))
		options.Custom = p.asAlgorithm(written)
		return options, written.function.TakesArgument(2), nil
	}
	options.Algorithm, err = search.ParseAlgorithm(name)
	if err == nil {
		return options, options.Algorithm.UsesHeuristic(), nil
	}
	own := p.Searches()
	if len(own) > 0 {
		err = badOptions("%v, or the script's own %s", err, strings.Join(own, ", "))
	} else if p.world.global(name).Type() == vm.TypeFunction {
		err = badOptions("%v, or name that function %s%s", err, name, searchSuffix)
	}
	return options, false, err
}

// HasPlan reports whether the script defines getPlan.
func (p *Problem) HasPlan() bool { return p.defines(getPlan) }

// Plan calls getPlan and replays its actions. Its expansions, and the searches that it runs, count as one search under
// the options' MaxNodes and Observer. If getPlan returns no plan, the status is Unsolvable.
func (p *Problem) Plan(ctx context.Context, options SearchOptions) (Result, error) {
	if !p.HasPlan() {
		return Result{}, badOptions("%s does not define getPlan", p.world.name())
	}
	return search.Solve(ctx, p, SearchOptions{
		Algorithm: search.Algorithm(getPlan.String()), Custom: p.asAlgorithm(p.hooks[getPlan]),
		MaxNodes: options.MaxNodes, Observer: options.Observer,
	})
}
