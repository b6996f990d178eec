package packed

import (
	"iter"
	"math/bits"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Set is a set of whole numbers as bits. It never ends in a zero byte.
type Set string

// NewSet makes a set of any bits.
func NewSet(bits []byte) Set { return Set(strings.TrimRight(string(bits), "\x00")) }

// Has reports whether n is a member.
func (s Set) Has(n int) bool { return uint(n)/8 < uint(len(s)) && s[uint(n)/8]>>(uint(n)%8)&1 != 0 }

// Len counts the members.
func (s Set) Len() (count int) {
	for i := range len(s) {
		count += bits.OnesCount8(s[i])
	}
	return count
}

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

// setData is a set's userdata and its contents, in one allocation.
type setData struct {
	lua.LUserData
	set Set
}

func (d *setData) Fingerprint() string { return string(d.set) }

// TypeName is for an error that it is not what was wanted.
func (*setData) TypeName() string { return "set; its members are set:list()" }

// SetValue makes a Lua value of a set.
func (c *Codec) SetValue(set Set) vm.Value {
	data := &setData{lua.LUserData{Metatable: c.SetMetatable.Value().Ref()}, set}
	data.Value = data
	return vm.Unbox(&data.LUserData)
}

// SetOf returns v if it is a set.
func SetOf(v vm.Value) (Set, bool) {
	if userdata, ok := v.Ref().(*lua.LUserData); ok {
		if data, ok := userdata.Value.(*setData); ok {
			return data.set, true
		}
	}
	return "", false
}
