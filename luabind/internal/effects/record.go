// Package effects records what callbacks do besides returning, which decides whether they may run on several threads.
package effects

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Record is what the callbacks of one runtime have done outside themselves.
type Record struct {
	Runtime *vm.Runtime
	// IsFork makes the runtime abandon a call at its first effect, unless that is a store and it AllowsWrites.
	IsFork, AllowsWrites bool
	// Count is of all effects.
	Count uint64
	// writes counts stores, and otherChanges whatever else makes a fork out of date.
	writes, otherChanges uint64
	hindrances
}

// hindrances are the first effects of the present search that are reasons not to fork.
type hindrances struct{ write, outside error }

// Note is the runtime's OnEffect.
func (r *Record) Note(effect vm.Effect) {
	r.Count++
	switch effect.Kind {
	case vm.Prints:
		if r.IsFork {
			r.Runtime.Abandon(errLeftToOriginal)
		}
	case vm.ReadsOutside:
		r.LeaveToOriginal()
		if r.outside == nil {
			const format = "%sa callback calls '%s', whose answer may change"
			r.outside = fmt.Errorf(format, r.Runtime.Where().Prefix(), effect.Name)
		}
	default:
		if r.IsFork && !r.AllowsWrites {
			r.Runtime.Abandon(errLeftToOriginal)
		}
		r.writes++
		if r.write == nil {
			what := "a table that outlives the call"
			if effect.Name != "" {
				what = "'" + effect.Name + "'"
			}
			r.write = fmt.Errorf("%sa callback changes %s; %s", r.Runtime.Where().Prefix(), what, vouchingAdvice)
		}
	}
}

const vouchingAdvice = "take out a counter; for a cache or a scratch table, use pac.memoize, " +
	"or vouch for it with defaults.threads = true"

var errLeftToOriginal = errors.New("only the original runtime may do this")

// LeaveToOriginal precedes whatever must happen once, and in the search's order. A fork gives up its call, and the
// original makes its forks out of date.
func (r *Record) LeaveToOriginal() {
	if r.IsFork {
		r.Runtime.Abandon(errLeftToOriginal)
	}
	r.otherChanges++
}

// Begin starts a search's record. Once that ends, its hindrances are also those of the search around it.
func (r *Record) Begin() (end func()) {
	outer := r.hindrances
	r.hindrances = hindrances{}
	return func() { r.hindrances = hindrances{cmp.Or(outer.write, r.write), cmp.Or(outer.outside, r.outside)} }
}

// IgnoreHindrances makes the effects until end no reason not to fork.
func (r *Record) IgnoreHindrances() (end func()) {
	outer := r.hindrances
	return func() { r.hindrances = outer }
}

// Hindrance is the present search's first reason not to fork, or nil.
func (r *Record) Hindrance(allowsWrites bool) error {
	if allowsWrites {
		return r.outside
	}
	return cmp.Or(r.write, r.outside)
}

// Version rises with every effect that makes a fork out of date.
func (r *Record) Version(allowsWrites bool) uint64 {
	if allowsWrites {
		return r.otherChanges
	}
	return r.otherChanges + r.writes
}
