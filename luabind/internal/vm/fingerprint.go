package vm

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Fingerprinted is the Value of a userdata whose contents can be written down.
type Fingerprinted interface{ Fingerprint() string }

// Fingerprint digests values and all that they can reach: contents, metatables,
// source, captured locals and the globals named. Calls on two sets of values
// with one fingerprint give the same results, in any runtime, provided that
// they leave OutsideReads unchanged.
func (rt *Runtime) Fingerprint(values ...Value) [sha256.Size]byte {
	p := fingerprinter{rt: rt, digest: sha256.New(), numbers: map[lua.LValue]int{}}
	for _, metatable := range rt.typeMetatables {
		p.writeMetatable(metatable)
	}
	for _, value := range values {
		p.write(value)
	}
	for i := 0; i < len(p.met); i++ {
		p.writeContents(p.met[i])
		rt.Poll()
	}
	return [sha256.Size]byte(p.digest.Sum(nil))
}

// fingerprinter numbers objects as it meets them, so cycles and sharing are part of the digest.
type fingerprinter struct {
	rt      *Runtime
	digest  hash.Hash
	numbers map[lua.LValue]int
	met     []Value
}

func (p *fingerprinter) write(v Value) {
	switch v.Type() {
	case lua.LTNumber:
		p.digest.Write(fmt.Appendf(nil, "%x,", v.num))
	case lua.LTNil, lua.LTBool, lua.LTString:
		p.digest.Write(fmt.Appendf(nil, "%d%q,", v.Type(), v.ref.String()))
	default:
		if _, known := p.numbers[v.ref]; !known {
			p.numbers[v.ref], p.met = len(p.met), append(p.met, v)
		}
		p.digest.Write(fmt.Appendf(nil, "#%d,", p.numbers[v.ref]))
	}
}

func (p *fingerprinter) writeMetatable(metatable *Table) {
	if metatable == nil {
		p.write(Nil)
	} else {
		p.write(metatable.Value())
	}
}

func (p *fingerprinter) writeContents(v Value) {
	p.digest.Write(fmt.Appendf(nil, "\n%d:", v.Type()))
	p.writeMetatable(p.rt.MetatableOf(v))
	if t := v.Table(); t != nil {
		p.write(Int(t.Len())) // With holes, the entries do not settle it.
		var cursor Cursor
		for key, value := p.rt.Next(t, &cursor); !key.IsNil(); key, value = p.rt.Next(t, &cursor) {
			p.write(key)
			p.write(value)
		}
	} else if c := v.cell(); c != nil {
		p.write(c.value)
	} else if fn := v.function(); fn != nil {
		p.writeFunction(fn)
	} else if data, ok := v.ref.(*lua.LUserData); ok {
		// What else there is can only be read by a host function or a resume, which are outside reads.
		if contents, ok := data.Value.(Fingerprinted); ok {
			p.write(Text(contents.Fingerprint()))
		}
	}
}

func (p *fingerprinter) writeFunction(fn *Function) {
	if fn.proto == nil {
		p.write(Text(fn.Name))
		for _, captured := range fn.Captures {
			p.write(captured)
		}
		return
	}
	p.digest.Write(fmt.Appendf(nil, "%x.%d,", fn.proto.chunk.Digest, fn.proto.scope.Ordinal))
	for _, upvalue := range fn.upvalues {
		p.write(upvalue)
	}
	env := Value{ref: fn.Env}.Table()
	if env.Metatable() != nil {
		p.write(env.Value())
	}
	for _, name := range slices.Sorted(maps.Keys(fn.proto.scope.Globals)) {
		p.write(p.rt.Field(env, name))
	}
}
