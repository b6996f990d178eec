package suggest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

const nullHeuristic = "null"

// choices are a search: the script's own, and the Lua that is added to it.
type choices struct {
	algorithm search.Algorithm
	// switchesAlgorithm says that every suggestion must set the algorithm.
	switchesAlgorithm bool
	// key and dominance are Lua, or empty for the script's own.
	key, dominance string
	heuristic      estimate
	defaults       defaults
}

// defaults are the fields of a script's defaults that are to be set. The empty ones are left as they are.
type defaults struct{ algorithm, heuristic, ties string }

// estimate is a heuristic in the making. The zero value is none.
type estimate struct {
	// name is the short name of the heuristic.
	name string
	// expression is its value, in terms of state and problem. It needs the locals that setup defines.
	expression, setup string
	isNew             bool
}

// named is one of the script's own heuristics.
func named(heuristic search.Heuristic[luabind.Value]) estimate {
	if heuristic == nil {
		return estimate{}
	}
	return own(fmt.Sprint(heuristic))
}

func own(name string) estimate {
	function := name
	if name != "heuristic" {
		function += "Heuristic"
	}
	return estimate{name: name, expression: function + "(state, problem)"}
}

func (e estimate) lua() string {
	if !e.isNew {
		return ""
	}
	definition := function(e.name+"Heuristic(state, problem)", "return "+e.expression)
	return paragraphs(e.setup, definition)
}

// withHeuristic also moves to A* from an algorithm that uses none.
func (c choices) withHeuristic(e estimate) choices {
	c.heuristic = e
	c.defaults.heuristic = e.shortName()
	if !c.algorithm.UsesHeuristic() {
		c.algorithm, c.switchesAlgorithm = search.AStar, true
	}
	return c
}

func (c choices) lua() string {
	return paragraphs(c.key, c.dominance, c.heuristic.lua(), c.settings(c.defaults))
}

// settings is Lua that sets some defaults, and the algorithm if it must.
func (c choices) settings(d defaults) string {
	if c.switchesAlgorithm {
		d.algorithm = string(c.algorithm)
	}
	var lines []string
	for _, field := range [][2]string{{"algo", d.algorithm}, {"heuristic", d.heuristic}, {"ties", d.ties}} {
		if field[1] != "" {
			lines = append(lines, fmt.Sprintf("defaults.%s = %q", field[0], field[1]))
		}
	}
	if lines == nil {
		return ""
	}
	return strings.Join(slices.Insert(lines, 0, "defaults = defaults or {}"), "\n")
}

// extend adds Lua to a runtime, until undo is called.
func extend(ctx context.Context, problem *luabind.Problem, lua string) (undo func(), err error) {
	script, err := luabind.Compile("suggestion.lua", lua)
	if err != nil {
		return nil, err
	}
	return problem.Extend(ctx, script)
}

// function is a global function, given its name with its parameters, and its statements.
func function(heading string, body ...string) string {
	indented := strings.ReplaceAll(strings.Join(body, "\n"), "\n", "\n  ")
	return "function " + heading + "\n  " + indented + "\nend"
}

func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// inWords joins phrases as a sentence lists them.
func inWords(phrases []string) string {
	const mostListed = 8
	if len(phrases) > mostListed+1 {
		phrases = append(slices.Clone(phrases[:mostListed]), fmt.Sprint(len(phrases)-mostListed, " more"))
	}
	if len(phrases) < 2 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:len(phrases)-1], ", ") + " and " + phrases[len(phrases)-1]
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (e estimate) shortName() string { return cmp.Or(e.name, nullHeuristic) }
