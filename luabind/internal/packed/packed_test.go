package packed

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// The list of layouts fills up on the way, so both forms of a record are met.
func TestEqualRecordsPackAlikeHoweverTheyWereBuilt(t *testing.T) {
	rt, random := vm.New(), rand.New(rand.NewPCG(1, 1))
	codec, other := NewCodec(rt), NewCodec(vm.New())
	converter := Converter{Opaque: reflect.TypeFor[struct{ packed string }]()}
	for range 2 * maxLayouts {
		want := map[string]int{}
		table := rt.NewTable(0)
		for range random.IntN(50) {
			name := strings.Repeat("k", random.IntN(3)*4) + strconv.Itoa(random.IntN(30))
			if random.IntN(4) == 0 {
				delete(want, name)
				rt.SetField(table, name, vm.Nil)
			} else {
				want[name] = random.IntN(400)
				rt.SetField(table, name, vm.Int(want[name]))
			}
		}
		packed, _ := codec.Pack(table.Value(), nil)
		fromGo, _ := converter.FromGo(reflect.ValueOf(want))
		again, _ := other.Pack(other.Unpack(packed, nil), nil)
		var got map[string]int
		err := converter.ToGo(View(packed), reflect.ValueOf(&got).Elem())
		if err != nil || packed != string(fromGo) || packed != again || !maps.Equal(got, want) {
			t.Fatalf("%v packs as %v, from Go as %v, and again as %v: %v", want, View(packed), fromGo, View(again), err)
		}
	}
	if !layouts.isFull.Load() {
		t.Error("the spelled form was never used")
	}
}
