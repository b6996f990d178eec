package packed

import (
	"iter"
	"math/bits"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Set is a set of whole numbers as bits. It never ends in a zero byte.
type Set string

// Has reports whether n is a member.
func (s Set) Has(n int) bool { return uint(n)/8 < uint(len(s)) && s[uint(n)/8]>>(uint(n)%8)&1 != 0 }

// Len counts the members.
func (s Set) Len() int { return vm.CountBits(string(s)) }

// All yields the members in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range len(s) {
			for b := s[i]; b != 0; b &= b - 1 {
				if !yield(8*i + bits.TrailingZeros8(b)) {
					return
				}
			}
		}
	}
}

// SetValue makes a Lua set of any bits.
func SetValue(rt *vm.Runtime, bits []byte) vm.Value {
	for len(bits) > 0 && bits[len(bits)-1] == 0 {
		bits = bits[:len(bits)-1]
	}
	return vm.NewSet(rt, bits)
}

// SetOf returns v if it is a set.
func SetOf(v vm.Value) (Set, bool) {
	bits, ok := v.Set()
	return Set(bits), ok
}
