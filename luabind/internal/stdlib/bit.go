package stdlib

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// word takes a number modulo 2^32, as LuaJIT's bit library does: the sum leaves
// it, rounded, in the low bits of the mantissa.
func word(x float64) uint32 { return uint32(math.Float64bits(x + (1<<52 + 1<<51))) }

func signed(w uint32) float64 { return float64(int32(w)) }

func (l *library) openBit() {
	module := l.module("bit", Functions{"tohex": toHex})
	toBit := func(x float64) float64 { return signed(word(x)) }
	l.unary(module, "tobit", toBit)
	l.unary(module, "bnot", func(x float64) float64 { return signed(^word(x)) })
	l.unary(module, "bswap", func(x float64) float64 { return signed(bits.ReverseBytes32(word(x))) })
	l.folding(module, "band", toBit, func(a, b float64) float64 { return signed(word(a) & word(b)) })
	l.folding(module, "bor", toBit, func(a, b float64) float64 { return signed(word(a) | word(b)) })
	l.folding(module, "bxor", toBit, func(a, b float64) float64 { return signed(word(a) ^ word(b)) })
	l.binary(module, "lshift", func(a, n float64) float64 { return signed(word(a) << (word(n) % 32)) })
	l.binary(module, "rshift", func(a, n float64) float64 { return signed(word(a) >> (word(n) % 32)) })
	l.binary(module, "arshift", func(a, n float64) float64 { return float64(int32(word(a)) >> (word(n) % 32)) })
	l.binary(module, "rol", func(a, n float64) float64 { return signed(bits.RotateLeft32(word(a), int(word(n)%32))) })
	l.binary(module, "ror", func(a, n float64) float64 { return signed(bits.RotateLeft32(word(a), -int(word(n)%32))) })
}

func toHex(f *vm.Frame) vm.Value {
	digits, format := f.OptionalInt(2, 8), "%08x"
	if digits < 0 {
		digits, format = -digits, "%08X"
	}
	return vm.Text(fmt.Sprintf(format, word(f.NumberArg(1)))[8-min(digits, 8):])
}
