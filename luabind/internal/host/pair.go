package host

import (
	"reflect"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// pair is an object and its proxy on the other side. The proxy points at the pair, and the bridge holds it
// only weakly: so an object has one proxy for as long as anyone could tell, and none outlives its use.
type pair struct {
	ours   vm.Value
	theirs lua.LValue
}

// pairIndex finds a pair by the address of one half. A living pair holds both, so neither address is used again.
type pairIndex struct {
	pairs   map[uintptr]weak.Pointer[pair]
	sweepAt int
}

func (x *pairIndex) find(address uintptr) *pair { return x.pairs[address].Value() }

func (x *pairIndex) add(address uintptr, p *pair) {
	if len(x.pairs) >= x.sweepAt {
		x.sweep()
	}
	x.pairs[address] = weak.Make(p)
}

func (x *pairIndex) sweep() {
	const fewest = 1024
	living := map[uintptr]weak.Pointer[pair]{}
	for address, p := range x.pairs {
		if p.Value() != nil {
			living[address] = p
		}
	}
	x.pairs = living
	x.sweepAt = max(2*len(living), fewest)
}

// addressOf is 0 for a value of the host's own type that has no identity.
func addressOf(value lua.LValue) uintptr {
	object := reflect.ValueOf(value)
	if object.Kind() != reflect.Pointer && object.Kind() != reflect.Chan {
		return 0
	}
	return object.Pointer()
}

// join makes the pair's two halves known as each other.
func (b *Bridge) join(p *pair) *pair {
	b.rt.Keep(p.ours)
	address := addressOf(p.theirs)
	if address != 0 {
		b.byTheirs.add(address, p)
	}
	if p.ours.Table() == nil { // A table knows its store.
		b.byOurs.add(p.ours.Address(), p)
	}
	return p
}
