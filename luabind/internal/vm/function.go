package vm

import (
	"fmt"
	"math"

	"github.com/yuin/gopher-lua/ast"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Function is a Lua closure, which has a proto, or a builtin.
type Function struct {
	proto   *prototype
	builtin *Builtin
	env     *Table
	// upvalues hold a copy of each captured local, or its cell if it is ever assigned; or a builtin's captures.
	upvalues []Value
	header
}

// Builtin is a function written in Go.
type Builtin struct {
	Name string
	// Run returns one value, or the result of Runtime.Return or Runtime.Call.
	Run func(f *Frame) Value
	// Quick has, for each number of arguments, a way to answer the usual case without a frame, or nil.
	Quick     [maxQuickArgs + 1]Quick
	Intrinsic Intrinsic
	// Clone makes the same builtin for a clone of the runtime. Without it, a call there is abandoned.
	Clone func(c *Cloner) *Builtin
}

// Intrinsic marks the few builtins that are called so often that a step does their usual case itself.
type Intrinsic uint8

// The first four are math's functions of these names, Sub and Byte are string's, and Insert is table's.
const (
	Abs Intrinsic = iota + 1
	Floor
	Min
	Max
	Sub
	Byte
	Insert
	TypeOf
)

const maxQuickArgs = 3

// Quick does what its builtin's Run would, or else does nothing and returns Declined. It runs no Lua, and raises no
// error of its own. The arguments past those of the call are nil.
type Quick func(rt *Runtime, a, b, c Value) Value

// prototype is a function's code. It is compiled at its first call.
type prototype struct {
	entry *step
	// slots is more than any window has until then.
	slots int
	// arity is the number of arguments that need no adjusting, or negative.
	arity      int
	depthUnits int
	line       int

	chunk *syntax.Chunk
	tree  *ast.FunctionExpr
	scope *syntax.Function
	name  string
	// outer are the constants of the enclosing functions.
	outer *constants
	// isSpecial says that it has only one closure, whose upvalues are therefore constants.
	isSpecial bool
	// isLarge says that it has been found too large to inline.
	isLarge bool
}

func newPrototype(chunk *syntax.Chunk, tree *ast.FunctionExpr, name string, outer *constants) *prototype {
	return &prototype{
		slots: math.MaxInt, line: tree.Line(),
		chunk: chunk, tree: tree, scope: chunk.Functions[tree], name: name, outer: outer,
	}
}

// Load makes a chunk's main function.
func (rt *Runtime) Load(chunk *syntax.Chunk) Value {
	fn := &Function{proto: newPrototype(chunk, chunk.Main, "", nil), env: rt.Globals}
	return fn.Value()
}

// NewBuiltin makes a Lua function. The captures are the values that its answers depend on; Frame.Captures has them.
func (rt *Runtime) NewBuiltin(builtin *Builtin, captures ...Value) Value {
	rt.charge(functionBytes + len(captures)*valueBytes)
	functions := []Function{{builtin: builtin, upvalues: captures, header: header{owner: rt.owner}}}
	rt.noteOpened(functions)
	return functions[0].Value()
}

// Func is NewBuiltin for the usual case.
func (rt *Runtime) Func(name string, run func(*Frame) Value) Value {
	return rt.NewBuiltin(&Builtin{Name: name, Run: run})
}

// Builtin is nil for a function written in Lua.
func (fn *Function) Builtin() *Builtin { return fn.builtin }

// Captures are those of a builtin.
func (fn *Function) Captures() []Value { return fn.upvalues }

// IsSameClosure reports whether two closures have the same code, and the very same captured variables.
func (fn *Function) IsSameClosure(other *Function) bool {
	if fn.proto == nil || other.proto == nil || fn.proto.scope != other.proto.scope || fn.env != other.env {
		return false
	}
	for i, upvalue := range fn.upvalues {
		if !sameKey(upvalue, other.upvalues[i]) {
			return false
		}
	}
	return true
}

// Definition is where a Lua function begins.
func (v Value) Definition() Position {
	fn := v.Function()
	if fn == nil || fn.proto == nil {
		return Position{}
	}
	return Position{fn.proto.chunk, fn.proto.line}
}

// TakesArgument reports whether a function could read its nth argument.
func (v Value) TakesArgument(n int) bool {
	proto := v.Function().proto
	return proto == nil || proto.tree.ParList.HasVargs || len(proto.scope.Params) >= n
}

// Name is what the frame's function was defined as, or empty.
func (f *Frame) Name() string {
	if f.function.proto != nil {
		return f.function.proto.name
	}
	return f.function.builtin.Name
}

// Function is the function that the frame is running.
func (f *Frame) Function() Value { return f.function.Value() }

// Captures are those of the builtin that the frame is running.
func (f *Frame) Captures() []Value { return f.function.upvalues }

// SetCapture changes one of them.
func (f *Frame) SetCapture(i int, value Value) {
	if f.function.owner != f.owner {
		f.noteAssignment(&f.function.header, f.Name(), value)
	}
	f.function.upvalues[i] = value
}

func (fn *Function) describe() string {
	switch {
	case fn.proto == nil:
		return fmt.Sprintf("function '%s'", fn.builtin.Name)
	case fn.proto.scope.Ordinal == 0:
		return "main chunk"
	case fn.proto.name != "":
		return fmt.Sprintf("function '%s'", fn.proto.name)
	}
	return fmt.Sprintf("function <%s:%d>", fn.proto.chunk.Name, fn.proto.line)
}

// Env is the environment of a function.
func (rt *Runtime) Env(function Value) Value {
	fn := function.Function()
	if fn == nil || fn.proto == nil {
		return rt.Globals.Value()
	}
	return fn.env.Value()
}

// SetEnv is setfenv. It reports false for a function not written in Lua.
func (rt *Runtime) SetEnv(function Value, env *Table) bool {
	fn := function.Function()
	if fn == nil || fn.proto == nil {
		return false
	}
	if fn.owner != rt.owner {
		rt.noteAssignment(&fn.header, "", env.Value())
	}
	fn.env = env
	rt.hasChangedEnv = true
	rt.version++
	return true
}

// Instantiate copies a library of numbers and of builtins that have no state, which any runtime may have made.
func (rt *Runtime) Instantiate(template *Table) *Table {
	const spare = 4
	t := rt.NewLibrary(len(template.fields) + spare)
	t.shape.copyFrom(template.shape)
	t.fields = append(t.fields, template.fields...)
	functions := make([]Function, len(t.fields))
	rt.noteOpened(functions)
	for i, field := range t.fields {
		if field.Function() != nil {
			functions[i].builtin = field.Function().builtin
			t.fields[i] = functions[i].Value()
		}
	}
	return t
}

// Define stores builtins in a table, each under its name.
func (rt *Runtime) Define(t *Table, builtins []Builtin) {
	functions := make([]Function, len(builtins))
	rt.noteOpened(functions)
	for i := range builtins {
		functions[i] = Function{builtin: &builtins[i], header: header{owner: rt.owner}}
		rt.SetField(t, builtins[i].Name, functions[i].Value())
	}
}
