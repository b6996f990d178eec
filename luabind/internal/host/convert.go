package host

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// toHost gives a value to the host, which may keep it.
func (b *Bridge) toHost(v vm.Value) lua.LValue {
	n, isNumber := v.Number()
	if isNumber {
		return b.box(n)
	}
	known := b.asHostKnows(v)
	switch {
	case known != nil:
		return known
	case v.Table() != nil:
		b.relocate(v.Table())
		return b.asHostKnows(v)
	}
	return b.proxy(v)
}

func (b *Bridge) box(n float64) lua.LValue {
	i := int(n)
	if uint(i) >= uint(len(b.numbers)) || float64(i) != n || math.Signbit(n) {
		return lua.LNumber(n)
	}
	if b.numbers[i] == nil {
		b.numbers[i] = lua.LNumber(n)
	}
	return b.numbers[i]
}

// asHostKnows is toHost, but nil for an object that has not crossed.
func (b *Bridge) asHostKnows(v vm.Value) lua.LValue {
	switch v.Type() {
	case vm.TypeNil:
		return lua.LNil
	case vm.TypeBool:
		return lua.LBool(v.Truthy())
	case vm.TypeNumber:
		n, _ := v.Number()
		return b.box(n)
	case vm.TypeString:
		text, _ := v.Text()
		return lua.LString(text)
	case vm.TypeTable:
		s, hasCrossed := v.Table().Store().(*store)
		if !hasCrossed {
			return nil
		}
		return s.table
	default:
		p := b.byOurs.find(v.Address())
		if p == nil {
			return nil
		}
		return p.theirs
	}
}

// proxy makes what the host sees of a function, a coroutine, a userdata or a set.
func (b *Bridge) proxy(v vm.Value) lua.LValue {
	p := &pair{ours: v}
	switch {
	case v.Function() != nil:
		p.theirs = b.main.NewFunction(b.entry(func(args []vm.Value) vm.Value { return b.rt.Call(p.ours, args...) }))
	case v.Coroutine() != nil:
		p.theirs = &coroutine{p}
	default:
		p.theirs = &lua.LUserData{Value: p, Env: b.main.G.Global, Metatable: b.forwarder}
	}
	return b.join(p).theirs
}

// coroutine is one of ours, which the host can only hand back.
type coroutine struct{ *pair }

func (c *coroutine) String() string       { return c.ours.String() }
func (c *coroutine) Type() lua.LValueType { return lua.LTThread }

// toLua takes a value from the host.
func (b *Bridge) toLua(value lua.LValue) vm.Value {
	scalar, isScalar := scalarOf(value)
	if isScalar {
		return scalar
	}
	return b.ourHalf(b.pairOf(value))
}

func scalarOf(value lua.LValue) (scalar vm.Value, ok bool) {
	switch v := value.(type) {
	case lua.LBool:
		return vm.Bool(bool(v)), true
	case lua.LNumber:
		return vm.HostNumber(float64(v)), true
	case lua.LString:
		return vm.Text(string(v)), true
	case *lua.LNilType, nil:
		return vm.Nil, true
	}
	return vm.Nil, false
}

// pairOf finds or makes the pair of an object of the host's.
func (b *Bridge) pairOf(value lua.LValue) *pair {
	p := b.byTheirs.find(addressOf(value))
	if p != nil {
		return p
	}
	switch object := value.(type) {
	case *lua.LTable:
		return b.adoptTable(object)
	case *lua.LFunction:
		return b.adoptFunction(unnamed, object)
	}
	data := &userdata{pair: pair{theirs: value}, metatable: lua.LNil}
	data.ours = (&vm.Userdata{Payload: data}).Value()
	return b.join(&data.pair)
}

func (b *Bridge) adoptFunction(name string, function *lua.LFunction) *pair {
	p := &pair{theirs: function}
	p.ours = b.rt.Func(name, func(f *vm.Frame) vm.Value { return b.callHost(f, name, p.theirs.(*lua.LFunction)) })
	return b.join(p)
}

// userdata is the payload that stands for an LUserData, or for anything else that Lua has no type for.
type userdata struct {
	pair
	// metatable is the one that it had when it last crossed.
	metatable lua.LValue
}

func (u *userdata) TypeName() string { return u.theirs.Type().String() }

// ourHalf also brings the metatable of a userdata up to date.
func (b *Bridge) ourHalf(p *pair) vm.Value {
	theirs, isUserdata := p.theirs.(*lua.LUserData)
	if !isUserdata || p.ours.Userdata() == nil {
		return p.ours
	}
	data, isTheirs := p.ours.Userdata().Payload.(*userdata)
	if isTheirs && data.metatable != theirs.Metatable {
		data.metatable = theirs.Metatable
		b.rt.SetMetatableOf(p.ours, b.toLua(theirs.Metatable).Table())
	}
	return p.ours
}
