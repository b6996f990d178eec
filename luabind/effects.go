package luabind

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// effectRecord is what callbacks have done outside themselves.
type effectRecord struct {
	// count is all effects, and writes the stores among them. news is whatever else a fork should know of.
	count, writes, news uint64
	hindrances
	// allowsWrites is for a fork.
	allowsWrites bool
}

// hindrances are the first effects of the present search that are reasons not to fork.
type hindrances struct{ write, outside error }

func (w *world) noteEffect(effect vm.Effect) {
	r := &w.effects
	r.count++
	switch effect.Kind {
	case vm.Prints:
		if w.isFork {
			w.rt.Abandon(errLeftToOriginal)
		}
	case vm.ReadsOutside:
		w.leaveToOriginal()
		if r.outside == nil {
			r.outside = fmt.Errorf("%sa callback calls '%s', whose answer may change", w.rt.Where().Prefix(), effect.Name)
		}
	default:
		if w.isFork && !r.allowsWrites {
			w.rt.Abandon(errLeftToOriginal)
		}
		r.writes++
		if r.write == nil {
			what := "a table that outlives the call"
			if effect.Name != "" {
				what = "'" + effect.Name + "'"
			}
			r.write = fmt.Errorf("%sa callback changes %s; %s", w.rt.Where().Prefix(), what, vouchingAdvice)
		}
	}
}

const vouchingAdvice = "take out a counter; for a cache or a scratch table, use pac.memoize, " +
	"or vouch for it with --threads N or defaults.threads = true"

var errLeftToOriginal = errors.New("only the original runtime may do this")

// leaveToOriginal precedes whatever must happen once, and in the search's order. A fork gives up its call, and the
// original makes its forks out of date.
func (w *world) leaveToOriginal() {
	if w.isFork {
		w.rt.Abandon(errLeftToOriginal)
	}
	w.effects.news++
}

// begin starts a search's record. Once that ends, its hindrances are also those of the search around it.
func (r *effectRecord) begin() (end func()) {
	outer := r.hindrances
	r.hindrances = hindrances{}
	return func() { r.hindrances = hindrances{cmp.Or(outer.write, r.write), cmp.Or(outer.outside, r.outside)} }
}

// excuse makes the effects until end no hindrance.
func (r *effectRecord) excuse() (end func()) {
	outer := r.hindrances
	return func() { r.hindrances = outer }
}
