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
// nothing. The context bounds its time, and [Options].MaxMemory its
// memory. A fault in a script is an [*Error].
//
// # Beyond one search
//
// [FuncOf] gives a script a Go function, and [HeuristicFor] gives a Go problem a script's heuristic.
// [Problem.Set] changes a global between searches.
// [Problem.Plan] runs a script's own getPlan. [Problem.Eval] serves a prompt. [Script.Fuzz] tries a heuristic on
// random instances, and [Options].Submission runs somebody else's heuristic in a sandbox.
//
// # Reading the source
//
// Start with hooks.go, the table of the functions that a script may define. Then script.go loads a script into a
// world (world.go), problem.go calls its hooks, and callback.go makes one call. The files named pac*.go are the
// functions of Lua's pac library that run a search. Under internal:
//
//   - syntax, vm and stdlib parse and run Lua, and pac is the rest of the pac library;
//   - packed turns a Lua value into the bytes of a Value, and back;
//   - host and gofunc call the embedding program's functions;
//   - effects decides whether callbacks may run on several threads;
//   - prompt, instance and patterndb serve the prompt, fuzzing and pattern databases;
//   - conformance compares the executor with Lua 5.1 and LuaJIT.
package luabind
