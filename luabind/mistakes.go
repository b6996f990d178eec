package luabind

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// functionLikeHeuristic finds definitions that were probably meant as heuristics.
var functionLikeHeuristic = regexp.MustCompile(`(?im)^(?:local +)?function +(\w*(?:heur|huer)\w*)`)

// warnOfLikelyMistakes looks for what is legal Lua, but silently does nothing.
func (w *world) warnOfLikelyMistakes() {
	hasHeuristic := len(w.main.Heuristics()) > 0
	for _, script := range w.scripts {
		chunk := script.chunk
		for _, name := range []string{"True", "False"} {
			if usesGlobal(chunk, name) && w.global(name).IsNil() {
				w.warn(fmt.Sprintf("%s uses %s, which is an undefined name and so nil; write %s", chunk.Name, name, strings.ToLower(name)))
			}
		}
		if hasHeuristic {
			continue
		}
		for _, match := range functionLikeHeuristic.FindAllStringSubmatch(chunk.Source, -1) {
			name := match[1]
			isHeuristic := (name == "heuristic" || strings.HasSuffix(name, heuristicSuffix)) && w.global(name).Type() == lua.LTFunction
			if !isHeuristic && !slices.ContainsFunc(w.scripts, func(s *Script) bool { return s.isUsed(name) }) {
				w.warn(fmt.Sprintf("%s: %s is never used; a heuristic is a global function named heuristic or <name>Heuristic", chunk.Name, name))
			}
		}
	}
}

func usesGlobal(chunk *syntax.Chunk, name string) bool {
	for _, function := range chunk.Functions {
		if _, ok := function.Globals[name]; ok {
			return true
		}
	}
	return false
}

// isUsed reports whether a function's name appears in an expression.
func (s *Script) isUsed(name string) bool {
	return regexp.MustCompile(`[=,(]\s*` + name + `\b|(?:return|[-+*/])\s*` + name + `\s*\(`).MatchString(s.chunk.Source)
}
