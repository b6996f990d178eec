// Package search solves search problems and checks their heuristics. It is
// generic over states and actions, and needs no module but the standard library.
//
// A problem implements [SearchProblem]. [Solve] runs one of the [Algorithms] on
// it; [New] returns the same search as a value to advance one expansion at a
// time, and an [Observer] sees what it does. [Costs] finds the cheapest cost of
// every reachable state. [Check] proves a [Heuristic] admissible and
// consistent, or finds the counterexample nearest the start.
//
// The context bounds all work: its deadline is the time limit,
// [WithMemoryLimit] adds a memory limit, and cancelling it interrupts. None of
// those is an error. Each gives a [Status], with the statistics so far; an error
// means that the problem or the options are at fault.
//
// The same problem and options always give the same plan and the same counts,
// on any number of threads ([WithThreads]).
//
// To read the source, begin with the table in algorithm.go. Each row configures one of two kernels, graphsearch.go or
// treesearch.go. They note what they pass over, and from that claim.go says what a result shows. The files whose names
// begin with "check" are the checker.
package search
