//go:build linux

package main

import (
	"fmt"
	"log"
	"math"
	"strconv"
)

// comparison divides a figure of ours by a rival's.
type comparison struct {
	name   string
	figure func(*program) float64
	rival  func(race) *program
}

func seconds(p *program) float64   { return p.seconds }
func megabytes(p *program) float64 { return p.megabytes }

// speedUp is the one ratio of which more is better.
const speedUp = "Speed-up on all cores"

var comparisons = []comparison{
	{"Time / LuaJIT", seconds, func(r race) *program { return r.luaJIT }},
	{"Memory / LuaJIT", megabytes, func(r race) *program { return r.luaJIT }},
	{"Time / CPython", seconds, func(r race) *program { return r.python }},
	{"Memory / CPython", megabytes, func(r race) *program { return r.python }},
	{speedUp, seconds, func(r race) *program { return r.allCores }},
	{"Time / other build", seconds, func(r race) *program { return r.other }},
	{"Memory / other build", megabytes, func(r race) *program { return r.other }},
}

// ratio is not ok if the rival did not run.
func (c comparison) ratio(r race) (ratio float64, ok bool) {
	rival := c.rival(r)
	if rival == nil {
		return 0, false
	}
	return c.figure(r.ours) / c.figure(rival), true
}

func (b *bench) workloads() error {
	workloads, err := findWorkloads(b.only)
	if err != nil {
		return err
	}
	var races []race
	for _, w := range workloads {
		r, err := b.race(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w, err)
		}
		log.Printf("%s: %s", w, r.ours)
		races = append(races, r)
	}
	printRaces(races)
	printSummary(races)
	return nil
}

func printRaces(races []race) {
	header := []string{"Workload", "Expanded", "pacrepl"}
	for _, c := range comparisons {
		header = append(header, c.name)
	}
	var rows [][]string
	for _, r := range races {
		row := []string{r.String(), strconv.Itoa(r.expanded), r.ours.String()}
		for _, c := range comparisons {
			cell := ""
			ratio, ok := c.ratio(r)
			if ok {
				cell = formatRatio(ratio)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	printTable("Workloads", header, rows...)
}

func printSummary(races []race) {
	groups := map[string][]race{"all": races}
	for _, r := range races {
		groups[r.suite.name] = append(groups[r.suite.name], r)
		if r.ours.seconds > 1 {
			groups["over a second"] = append(groups["over a second"], r)
		}
		if r.ManyStates {
			groups["many states"] = append(groups["many states"], r)
		}
	}
	var order []string
	for _, s := range suites {
		order = append(order, s.name)
	}
	order = append(order, "many states", "over a second", "all")

	var rows [][]string
	for _, c := range comparisons {
		for _, group := range order {
			cells := c.summarize(groups[group])
			if cells != nil {
				rows = append(rows, append([]string{c.name, group}, cells...))
			}
		}
	}
	printTable("Summary", []string{"Ratio", "Over", "Scripts", "Geometric mean", "Worst"}, rows...)
}

// summarize gives the count, geometric mean and worst of the races that the rival ran, or nil if it ran none.
func (c comparison) summarize(races []race) []string {
	var count int
	var sumOfLogs, worst float64
	var worstName string
	for _, r := range races {
		ratio, ok := c.ratio(r)
		if !ok {
			continue
		}
		count++
		sumOfLogs += math.Log(ratio)
		if count == 1 || (ratio > worst) != (c.name == speedUp) {
			worst = ratio
			worstName = r.name
		}
	}
	if count == 0 {
		return nil
	}
	mean := math.Exp(sumOfLogs / float64(count))
	return []string{strconv.Itoa(count), formatRatio(mean), formatRatio(worst) + " (" + worstName + ")"}
}
