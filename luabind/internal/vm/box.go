package vm

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// slabSize is small because one live number keeps its whole slab.
const slabSize = 32

// interfaceWords is how Go lays out an interface. gopher-lua boxes its own numbers by it too.
type interfaceWords struct{ methods, data unsafe.Pointer }

// box is Value.Box with one allocation for many numbers.
func (rt *Runtime) box(v Value) lua.LValue {
	if v.ref != nil {
		return v.ref
	}
	return rt.boxNumber(v.num)
}

func (rt *Runtime) boxNumber(n float64) lua.LValue {
	if i := int(n); isSmallNumber(i, n) {
		return smallNumbers[i]
	}
	if rt.slabLeft == 0 {
		rt.slab, rt.slabLeft = new([slabSize]float64), slabSize
	}
	rt.slabLeft--
	rt.slab[rt.slabLeft] = n
	boxed := smallNumbers[0]
	(*interfaceWords)(unsafe.Pointer(&boxed)).data = unsafe.Pointer(&rt.slab[rt.slabLeft])
	return boxed
}
