package vm

import (
	"fmt"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Function is a Lua closure or a builtin. It begins with the lua.LFunction that
// stands for it, which a host can call like any other.
type Function struct {
	lua.LFunction
	proto *prototype
	// upvalues hold a copy of each captured local, or its cell if it is ever assigned.
	upvalues []Value
	*Builtin
	runtime *Runtime
}

// Builtin is a function of ours written in Go.
type Builtin struct {
	Name string
	// Run returns one value, or the result of Runtime.Return or Runtime.Call.
	Run func(f *Frame) Value
	// Unary and Binary, if set, are what Run does with exactly that many numbers.
	Unary  func(float64) float64
	Binary func(float64, float64) float64
	// Captures are the values that Run closes over.
	Captures []Value
}

// prototype is a compiled function.
type prototype struct {
	chunk      *syntax.Chunk
	scope      *syntax.Function
	name       string
	line       int
	params     int
	isVararg   bool
	slots      int
	depthUnits int
	body       expression
}

// ownMark is the start of the empty Upvalues of every Function, by which an
// LFunction is known to be the head of one.
var ownMark [1]*lua.Upvalue

func (rt *Runtime) newFunction(env *lua.LTable) *Function {
	fn := &Function{LFunction: lua.LFunction{IsG: true, Env: env, Upvalues: ownMark[:0:1]}, runtime: rt}
	fn.GFunction = fn.calledByHost
	return fn
}

// NewBuiltin makes a Lua function of a Builtin.
func (rt *Runtime) NewBuiltin(builtin Builtin) *Function {
	for _, captured := range builtin.Captures {
		rt.Keep(captured)
	}
	fn := rt.newFunction(rt.Host.G.Global)
	fn.Builtin = &builtin
	return fn
}

// Func is NewBuiltin for the usual case.
func (rt *Runtime) Func(name string, run func(*Frame) Value) Value {
	return rt.NewBuiltin(Builtin{Name: name, Run: run}).Value()
}

// Value makes a Lua value of the function.
func (fn *Function) Value() Value { return Value{ref: &fn.LFunction} }

// function returns nil for a host's function, and for what is no function.
func (v Value) function() *Function {
	if fn, ok := v.ref.(*lua.LFunction); ok && unsafe.SliceData(fn.Upvalues) == &ownMark[0] {
		return (*Function)(unsafe.Pointer(fn))
	}
	return nil
}

// Definition is where a Lua function begins.
func (v Value) Definition() Position {
	if fn := v.function(); fn != nil && fn.proto != nil {
		return Position{fn.proto.chunk, fn.proto.line}
	}
	return Position{}
}

// Name is what the frame's function was defined as, or empty.
func (f *Frame) Name() string {
	if f.function.proto != nil {
		return f.function.proto.name
	}
	return f.function.Name
}

// Function is the function that the frame is running.
func (f *Frame) Function() Value { return f.function.Value() }

func (fn *Function) describe() string {
	switch {
	case fn.proto == nil:
		return fmt.Sprintf("function '%s'", fn.Name)
	case fn.proto.scope.Ordinal == 0:
		return "main chunk"
	case fn.proto.name != "":
		return fmt.Sprintf("function '%s'", fn.proto.name)
	}
	return fmt.Sprintf("function <%s:%d>", fn.proto.chunk.Name, fn.proto.line)
}

// Env is the environment of a function.
func (rt *Runtime) Env(function Value) Value {
	if fn := function.function(); fn != nil && fn.proto != nil {
		return Value{ref: fn.Env}
	}
	return rt.Globals.Value()
}

// SetEnv is setfenv. It reports false for a function not written in Lua.
func (rt *Runtime) SetEnv(function Value, env *Table) bool {
	fn := function.function()
	if fn == nil || fn.proto == nil {
		return false
	}
	rt.Keep(env.Value())
	fn.Env, _ = env.Value().ref.(*lua.LTable)
	return true
}
