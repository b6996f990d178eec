// Package luabind turns a Lua script into a [search.SearchProblem].
//
// [Compile] parses a script once. Each [Script.Load] runs it in a runtime of its
// own and returns a [Problem], which belongs to one goroutine at a time. Hand
// that to [search.Solve] or [search.Check]; [Problem.SearchOptions] picks the
// script's own algorithm and heuristic. States and actions are [Value]s, which
// [As] and [ValueOf] convert to and from Go types.
//
// A script is sandboxed unless [Options].Trusted says otherwise: it reaches no
// files, processes or environment but what the options give it, and prints
// nothing. The context bounds its time and, with [search.WithMemoryLimit], its
// memory. A fault in a script is an [*Error].
package luabind
