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
	return rt.fingerprint(true, append(rt.commonRoots(), values...))
}

// AreAlike reports whether two values differ in nothing but identity.
func (rt *Runtime) AreAlike(a, b Value) bool {
	return rt.fingerprint(false, []Value{a}) == rt.fingerprint(false, []Value{b})
}

func (rt *Runtime) fingerprint(hasMemories bool, values []Value) [sha256.Size]byte {
	digest := sha256.New()
	p := fingerprinter{
		rt: rt, out: bufio.NewWriterSize(digest, 512), numbers: map[Value]int{}, metResults: map[Results]bool{},
	}
	for _, value := range values {
		p.write(value)
	}
	for i := 0; i < len(p.met); i++ {
		p.writeContents(p.met[i])
		rt.Poll()
		if hasMemories && i == len(p.met)-1 {
			p.writeMemories()
		}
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
	// memos are those met whose answers are not written, and metResults the results to which a met object belongs.
	memos      []Value
	metResults map[Results]bool
}

// writeMemories adds the answers of each memo that could not simply be worked out again: those that the script has
// changed, or can reach by another way.
func (p *fingerprinter) writeMemories() {
	p.memos = slices.DeleteFunc(p.memos, func(memo Value) bool {
		results, answers := memo.Userdata().Payload.(Memory).Remembered()
		if results == 0 || !p.rt.IsEdited(results) && !p.metResults[results] {
			return false
		}
		p.write(memo)
		for key, answer := range answers {
			p.writeBytes('k', key)
			p.write(answer)
		}
		return true
	})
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
		p.write(Bool(t.shape.trimmedAt.Chunk != nil))
	}
	if h := v.header(); h != nil {
		p.metResults[h.results] = true
		p.rt.eachPart(v, p.write)
	}
	if userdata := v.Userdata(); userdata != nil {
		if _, isMemory := userdata.Payload.(Memory); isMemory {
			p.memos = append(p.memos, v)
		}
	}
	if fn := v.Function(); fn != nil {
		p.writeCode(fn)
	}
}

func (p *fingerprinter) writeCode(fn *Function) {
	if fn.proto == nil {
		p.writeBytes('f', fn.builtin.Name)
		p.writeWord('l', uint64(p.rt.libraryOf(fn)))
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

// libraryOf numbers the group in which a builtin was opened, from 1, since a name such as "type" is in several.
func (rt *Runtime) libraryOf(fn *Function) int {
	for i, functions := range rt.opened {
		for j := range functions {
			if fn == &functions[j] {
				return i + 1
			}
		}
	}
	return 0
}
