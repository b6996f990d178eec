package vm

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"
)

// Fingerprint digests values and all that they can reach: contents, metatables, the code of each function, captured
// locals and the globals named. Calls on two sets of values with one fingerprint give the same results, in any
// runtime, provided that they leave OutsideReads unchanged.
func (rt *Runtime) Fingerprint(values ...Value) [sha256.Size]byte {
	digest := sha256.New()
	p := fingerprinter{rt: rt, out: bufio.NewWriter(digest), numbers: map[Value]int{}}
	for _, value := range append(rt.commonRoots(), values...) {
		p.write(value)
	}
	for i := 0; i < len(p.met); i++ {
		p.writeContents(p.met[i])
		rt.Poll()
	}
	_ = p.out.Flush() // A hash takes every write.
	return [sha256.Size]byte(digest.Sum(nil))
}

// fingerprinter numbers objects as it meets them, so cycles and sharing are part of the digest.
type fingerprinter struct {
	rt      *Runtime
	out     *bufio.Writer
	numbers map[Value]int
	met     []Value
}

func (p *fingerprinter) writeWord(kind byte, word uint64) {
	_, _ = p.out.Write(binary.LittleEndian.AppendUint64(append(p.out.AvailableBuffer(), kind), word))
}

func (p *fingerprinter) writeBytes(kind byte, bytes string) {
	p.writeWord(kind, uint64(len(bytes)))
	_, _ = p.out.WriteString(bytes)
}

func (p *fingerprinter) write(v Value) {
	switch {
	case v.IsNumber():
		p.writeWord('n', v.bits)
	case v.isLongText():
		p.writeBytes('s', v.longText())
	case v.IsText() || !v.Truthy():
		p.writeWord('c', v.bits)
	case v == True:
		p.writeWord('t', 0)
	default:
		number, isKnown := p.numbers[v]
		if !isKnown {
			number = len(p.met)
			p.numbers[v] = number
			p.met = append(p.met, v)
		}
		p.writeWord('#', uint64(number))
	}
}

// writeContents leaves out a userdata's payload and a coroutine's stack, since only an outside read sees those.
func (p *fingerprinter) writeContents(v Value) {
	p.writeWord(':', uint64(uint8(v.bits)))
	if bits, isSet := v.Set(); isSet {
		p.writeBytes('b', bits)
	}
	if t := v.Table(); t != nil {
		p.write(Int(t.Len())) // With holes, the entries do not settle it.
	}
	if v.header() != nil {
		p.rt.eachPart(v, p.write)
	}
	if fn := v.Function(); fn != nil {
		p.writeCode(fn)
	}
}

func (p *fingerprinter) writeCode(fn *Function) {
	if fn.proto == nil {
		p.writeBytes('f', fn.builtin.Name)
		return
	}
	digest := fn.proto.scope.Digest()
	p.writeBytes('l', string(digest[:]))
	if fn.env != p.rt.Globals {
		return
	}
	if fn.env.Metatable() != nil {
		p.write(fn.env.Value())
	}
	for _, name := range slices.Sorted(maps.Keys(fn.proto.scope.Globals)) {
		p.write(fn.env.Field(name))
	}
}
