package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// mostWins is how many of a configuration's wins are named.
const mostWins = 5

// win is the best job on an instance, and the next best.
type win struct{ own, rival row }

// margin counts a rival that failed with what it had expanded by then.
func (w win) margin() float64 { return w.rival.expanded / w.own.effort() }

// effort is what a job expanded to solve its instance, or +Inf if it did not.
func (r row) effort() float64 {
	if !r.isSolved() {
		return math.Inf(1)
	}
	return max(r.expanded, result.LeastExpanded)
}

// winOn takes one instance's jobs, and reorders them. A tie is no win, and nor is a job with no rival.
func winOn(rows []row) (w win, isWon bool) {
	if len(rows) < 2 {
		return w, false
	}
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.effort(), b.effort()), cmp.Compare(a.configuration, b.configuration))
	})
	return win{rows[0], rows[1]}, rows[0].effort() < rows[1].effort()
}

// winsAmong sets some configurations against each other on every instance. The result goes by configuration.
func (c *collection) winsAmong(count int, competes func(configuration int) bool) []result.Wins {
	wins, largest := make([]result.Wins, count), make([][]win, count)
	var rivals []row
	for rows := range byInstance(c.rows) {
		rivals = append(rivals[:0], rows...)
		w, isWon := winOn(slices.DeleteFunc(rivals, func(r row) bool { return !competes(int(r.configuration)) }))
		if !isWon {
			continue
		}
		winner := w.own.configuration
		wins[winner].Count++
		if !w.rival.isSolved() {
			wins[winner].Alone++
		}
		kept := append(largest[winner], w)
		slices.SortStableFunc(kept, func(a, b win) int { return cmp.Compare(b.margin(), a.margin()) })
		largest[winner] = kept[:min(len(kept), mostWins)]
	}
	for i := range wins {
		wins[i].Largest = []result.Win{}
		for _, w := range largest[i] {
			wins[i].Largest = append(wins[i].Largest, result.Win{
				Instance: c.instances.name(w.own.instance), Expanded: int64(w.own.expanded), Rival: c.jobOf(w.rival),
			})
		}
	}
	return wins
}

// addWins gives each configuration its wins over all the others, and names the best.
func (c *collection) addWins(report *result.Report) {
	configurations := report.Configurations
	for i, wins := range c.winsAmong(len(configurations), func(int) bool { return true }) {
		configurations[i].Wins = wins
	}
	best := slices.MinFunc(configurations, compareStanding)
	report.Winners = []int{}
	for i, configuration := range configurations {
		if len(configurations) > 1 && best.Solved > 0 && compareStanding(configuration, best) == 0 {
			report.Winners = append(report.Winners, i+1)
		}
	}
}

// compareStanding puts first the one that solved more, and then the one that expanded less.
func compareStanding(a, b result.Configuration) int {
	if a.Solved != b.Solved || a.MeanExpanded == nil { // All have a mean, or none has.
		return cmp.Compare(b.Solved, a.Solved)
	}
	return cmp.Compare(*a.MeanExpanded, *b.MeanExpanded)
}

// addPair sets configurations x and y, which are indexes, against each other alone.
func (c *collection) addPair(report *result.Report, x, y int) {
	wins := c.winsAmong(len(report.Configurations), func(i int) bool { return i == x || i == y })
	report.Pair = []result.Side{{Configuration: x + 1, Wins: wins[x]}, {Configuration: y + 1, Wins: wins[y]}}
}
