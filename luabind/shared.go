package luabind

import (
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// One table may be several successors, if it does not change once it is in a step. Only a script that is seen to
// share a table pays for the check: that call is made again, and from then on each step is recorded as it is made.

// listings has, for each list that a call made, the table that was its first item.
type listings map[*vm.Table]listing

type listing struct {
	first *vm.Table
	// contents are those of first when the list was made.
	contents string
	at       vm.Position
}

func (w *world) recordListings(seen listings) (end func()) {
	outer := w.rt.OnList
	w.rt.OnList = func(list *vm.Table, at vm.Position) {
		first := list.At(1)
		if first.Table() != nil {
			contents, _ := w.codec.Bytes(first)
			seen[list] = listing{first.Table(), string(contents), at}
		}
	}
	return func() { w.rt.OnList = outer }
}

// checkShared follows the reading of steps. seen is nil if they were not recorded.
func (p *Problem) checkShared(c *callback, steps []vm.Value, seen listings) {
	const what = "returned one table as several successors, "
	w := p.world
	shared := p.sharedSuccessors()
	if len(shared) == 0 {
		return
	}
	w.sharesSuccessors = true
	if seen == nil {
		return
	}
	for _, item := range steps {
		step := item.Table()
		next := step.At(1)
		if !shared[next.Table()] {
			continue
		}
		made := seen[step]
		now, _ := w.codec.Bytes(next)
		switch {
		case made.first == next.Table() && made.contents != string(now):
			c.rejectAt(made.at, nil, what+"and changed it after this step; build a new table for each, or use pac.copy")
		case made.first != next.Table() && w.rt.Owns(step):
			c.reject(nil, what+"in steps that were filled in later; write each step at once, as %s", p.terms().step)
		}
	}
}

// sharedSuccessors are the tables that are several successors, or are both a successor and part of the given state,
// unless that is surely unchanged.
func (p *Problem) sharedSuccessors() (shared map[*vm.Table]bool) {
	const mostScanned = 32
	rt := p.world.rt
	if !rt.ArgumentsTouched() && areSurelyDistinct(p.successors) {
		return nil
	}
	var earlier map[*vm.Table]bool
	if len(p.successors) > mostScanned {
		earlier = make(map[*vm.Table]bool, len(p.successors))
	}
	for i, t := range p.successors {
		var isShared bool
		switch {
		case rt.IsOfState(t):
			isShared = rt.ArgumentsTouched()
		case earlier == nil:
			isShared = slices.Contains(p.successors[:i], t)
		default:
			isShared = earlier[t]
			earlier[t] = true
		}
		if !isShared {
			continue
		}
		if shared == nil {
			shared = map[*vm.Table]bool{}
		}
		shared[t] = true
	}
	return shared
}

// areSurelyDistinct tells tables apart by a few bits of their addresses, in which neighbours in memory differ.
func areSurelyDistinct(tables []*vm.Table) bool {
	const alignment = 16
	var seen [8]uint64
	for _, t := range tables {
		at := uint(t.Value().Address()) / alignment
		word, bit := &seen[at/64%uint(len(seen))], uint64(1)<<(at%64)
		if *word&bit != 0 {
			return false
		}
		*word |= bit
	}
	return true
}
