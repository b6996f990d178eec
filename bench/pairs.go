//go:build linux

package main

import (
	"errors"
	"fmt"
)

// The sections here each set one run against another.

var pairHeader = []string{"Ratio", "Measured", "Against", "Value"}

// records weighs many small tables that outlive the callbacks.
func (b *bench) records() error {
	const countAndSum = "300000 194700300"
	ours := b.onOneThread(b.binary, "bench", "run", "records.lua")
	other := b.pacrepl(b.against, "bench", "run", "records.lua")
	var lua *program
	if b.peers {
		lua = command("bench", "lua5.1", "records.lua")
	}
	if err := b.measure(ours, other, lua); err != nil {
		return err
	}
	err := ours.expect(ours.stderr, countAndSum)
	var rows [][]string
	compare := func(name string, rival *program) {
		err = errors.Join(err, rival.expect(rival.stderr+rival.stdout, countAndSum))
		rows = append(rows, []string{name, ours.String(), rival.String(), formatRatio(ours.megabytes / rival.megabytes)})
	}
	if lua != nil {
		compare("Memory / lua5.1", lua)
	}
	if other != nil {
		compare("Memory / other build", other)
	}
	if err != nil {
		return err
	}
	if rows == nil {
		rows = [][]string{{"", ours.String(), "", ""}}
	}
	printTable("300,000 lasting `{x=, y=}`", pairHeader, rows...)
	return nil
}

// scaling searches the 15-puzzle blindly, to a limit and to ten times that.
func (b *bench) scaling() error {
	upTo := func(nodes string) *program {
		return b.onOneThread(b.binary, "bench/workloads", "run", "fifteen.lua", "-a", "ucs", "--max-nodes", nodes)
	}
	small := upTo("300000")
	large := upTo("3000000")
	if err := b.measure(small, large); err != nil {
		return err
	}
	few, fewErr := small.answer()
	many, manyErr := large.answer()
	if err := errors.Join(fewErr, manyErr); err != nil {
		return err
	}
	if few.Expanded == 0 || many.Expanded != 10*few.Expanded {
		return fmt.Errorf("the searches expanded %d and %d states", few.Expanded, many.Expanded)
	}
	printTable("Ten times the states", pairHeader,
		[]string{"Time per state", large.String(), small.String(), formatRatio(large.seconds / small.seconds / 10)},
		[]string{"Memory per state", large.String(), small.String(), formatRatio(large.megabytes / small.megabytes / 10)})
	return nil
}

// checking sets a check of the whole 8-puzzle against a BFS over it that calls the heuristic once a state.
func (b *bench) checking() error {
	check := b.onOneThread(b.binary, "bench", "check", "puzzle", "-H", "manhattan")
	bfs := b.onOneThread(b.binary, "bench", "run", "puzzle", "-a", "bfs", "--with", "estimate_every_state.lua")
	if err := b.measure(check, bfs); err != nil {
		return err
	}
	checked, checkErr := check.answer()
	searched, bfsErr := bfs.answer()
	if err := errors.Join(checkErr, bfsErr); err != nil {
		return err
	}
	if checked.States != searched.Expanded {
		return fmt.Errorf("check saw %d states, and BFS %d", checked.States, searched.Expanded)
	}
	printTable(fmt.Sprintf("Checking %d states", checked.States), pairHeader,
		[]string{"Time / BFS", check.String(), bfs.String(), formatRatio(check.seconds / bfs.seconds)})
	return nil
}
