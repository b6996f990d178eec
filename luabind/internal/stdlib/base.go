package stdlib

import (
	"io"
	"runtime"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func (l *library) openBase() {
	rt := l.rt
	rt.SetField(rt.Globals, "_G", rt.Globals.Value())
	rt.SetField(rt.Globals, "_VERSION", vm.Text("Lua 5.1"))
	rt.SetField(rt.Globals, "next", rt.Func("next", next))
	rt.Ipairs = l.iteration("ipairs", rt.Func("ipairs", ipairsStep), vm.Int(0))
	rt.Pairs = l.iteration("pairs", rt.Globals.Field("next"), vm.Nil)
	Register(rt, rt.Globals, Functions{
		"assert":         assert,
		"collectgarbage": Outside(collectGarbage),
		"error":          raise,
		"gcinfo":         Outside(func(*vm.Frame) vm.Value { return vm.Int(int(heapKilobytes())) }),
		"getfenv":        Outside(func(f *vm.Frame) vm.Value { return f.Env(functionOrLevel(f)) }),
		"getmetatable":   getMetatable,
		"newproxy":       newProxy,
		"pcall":          func(f *vm.Frame) vm.Value { return f.PCall(f.AnyArg(1), f.Args[1:], vm.Nil) },
		"print":          l.print,
		"rawequal":       func(f *vm.Frame) vm.Value { return vm.Bool(vm.RawEqual(f.AnyArg(1), f.AnyArg(2))) },
		"rawget":         rawGet,
		"rawlen":         rawLength,
		"rawset":         rawSet,
		"select":         selectArgs,
		"setfenv":        setEnv,
		"setmetatable":   setMetatable,
		"tonumber":       toNumber,
		"tostring":       func(f *vm.Frame) vm.Value { return f.ToString(f.AnyArg(1)) },
		"type":           func(f *vm.Frame) vm.Value { return f.AnyArg(1).Type().Text() },
		"unpack":         unpack,
		"xpcall":         func(f *vm.Frame) vm.Value { return f.PCall(f.Arg(1), f.Args[min(2, len(f.Args)):], f.AnyArg(2)) },
	})
	SetQuick(rt.Globals, "type", func(_ *vm.Runtime, v, _, _ vm.Value) vm.Value { return v.Type().Text() }, 1)
	rt.Globals.Field("type").Function().Builtin().Intrinsic = vm.TypeOf
	SetQuick(rt.Globals, "tostring", quickToString, 1)
	SetQuick(rt.Globals, "tonumber", quickToNumber, 1)
	SetQuick(rt.Globals, "setmetatable", quickSetMetatable, 2)
}

func quickToNumber(_ *vm.Runtime, v, _, _ vm.Value) vm.Value {
	number, ok := v.AsNumber()
	if !ok {
		return vm.Nil
	}
	return vm.Number(number)
}

func quickSetMetatable(rt *vm.Runtime, v, metatable, _ vm.Value) vm.Value {
	t := v.Table()
	if t == nil || metatable.Table() == nil || !rt.Owns(t) || t.Metatable() != nil {
		return vm.Declined
	}
	rt.SetMetatable(t, metatable.Table())
	return v
}

func (l *library) iteration(name string, step, first vm.Value) vm.Value {
	begin := l.rt.Func(name, func(f *vm.Frame) vm.Value {
		if name == "pairs" {
			handler := f.Metamethod(f.Arg(1), "__pairs")
			if !handler.IsNil() {
				return f.Call(handler, f.Arg(1))
			}
		}
		return f.Return(step, f.TableArg(1).Value(), first)
	})
	l.rt.SetField(l.rt.Globals, name, begin)
	return begin
}

func (l *library) print(f *vm.Frame) vm.Value {
	texts := make([]vm.Value, len(f.Args))
	for i, arg := range f.Args {
		if l.Display != nil {
			arg = l.Display(arg)
		}
		texts[i] = f.ToString(arg)
	}
	joined, ok := f.Join(texts, "\t")
	if !ok {
		f.Fail("'tostring' must return a string to 'print'")
	}
	line, _ := joined.Text()
	write(f, l.Stdout, line+"\n")
	return f.Return()
}

// write halts if the reader has gone, or an endless loop of prints would never end.
func write(f *vm.Frame, w io.Writer, text string) {
	f.NoteEffect(vm.Prints, f.Name())
	if _, err := io.WriteString(w, text); err != nil {
		f.Halt(err)
	}
}

func assert(f *vm.Frame) vm.Value {
	if f.AnyArg(1).Truthy() {
		return f.Return(f.Args...)
	}
	f.Raise(vm.Text(f.Level(1).Position().Prefix() + f.OptionalText(2, "assertion failed!")))
	return vm.Nil
}

func raise(f *vm.Frame) vm.Value {
	value := f.Arg(1)
	if text, ok := value.AsText(); ok && f.OptionalInt(2, 1) > 0 {
		value = vm.Text(f.Level(f.OptionalInt(2, 1)).Position().Prefix() + text)
	}
	f.Raise(value)
	return vm.Nil
}

// collectGarbage only reports: Go decides when to collect.
func collectGarbage(f *vm.Frame) vm.Value {
	switch option := f.OptionalText(1, "collect"); option {
	case "count":
		return vm.Number(heapKilobytes())
	case "step":
		return vm.True
	case "collect", "stop", "restart", "setpause", "setstepmul":
	default:
		f.BadArg(1, "invalid option '"+option+"'")
	}
	return vm.Int(0)
}

func heapKilobytes() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1024
}

func ipairsStep(f *vm.Frame) vm.Value {
	i := f.IntArg(2) + 1
	if item := f.TableArg(1).At(i); !item.IsNil() {
		return f.Return(vm.Int(i), item)
	}
	return f.Return()
}

func next(f *vm.Frame) vm.Value {
	table := f.TableArg(1)
	cursor := f.CursorAfter(table, f.Arg(2))
	key, value := table.Next(&cursor)
	if key.IsNil() {
		return vm.Nil
	}
	return f.Return(key, value)
}

func rawGet(f *vm.Frame) vm.Value {
	value := f.TableArg(1).Get(f.AnyArg(2))
	if value.IsNil() {
		f.CheckMissingKey(f.TableArg(1), f.Arg(2))
	}
	return value
}

func rawLength(f *vm.Frame) vm.Value {
	if f.Arg(1).IsText() {
		return vm.Int(f.Arg(1).TextLen())
	}
	return vm.Int(f.TableArg(1).Len())
}

func rawSet(f *vm.Frame) vm.Value {
	f.CheckStoredKey(f.TableArg(1), f.AnyArg(2), f.AnyArg(3))
	f.Set(f.TableArg(1), f.AnyArg(2), f.AnyArg(3))
	return f.Arg(1)
}

func selectArgs(f *vm.Frame) vm.Value {
	if f.Arg(1) == vm.Char('#') {
		return vm.Int(len(f.Args) - 1)
	}
	n := f.IntArg(1)
	if n < 0 {
		n += len(f.Args)
	}
	if n < 1 {
		f.BadArg(1, "index out of range")
	}
	return f.Return(f.Args[min(n, len(f.Args)):]...)
}

func getMetatable(f *vm.Frame) vm.Value {
	metatable := f.MetatableOf(f.AnyArg(1))
	if metatable == nil {
		return vm.Nil
	}
	if guard := metatable.Field("__metatable"); !guard.IsNil() {
		return guard
	}
	return metatable.Value()
}

func metatableArg(f *vm.Frame) *vm.Table {
	if len(f.Args) < 2 || (f.Arg(2).Table() == nil && !f.Arg(2).IsNil()) {
		f.BadArg(2, "nil or table expected")
	}
	return f.Arg(2).Table()
}

func setMetatable(f *vm.Frame) vm.Value {
	table, metatable := f.TableArg(1), metatableArg(f)
	if !f.Metamethod(f.Arg(1), "__metatable").IsNil() {
		f.Fail("cannot change a protected metatable")
	}
	f.SetMetatable(table, metatable)
	return f.Arg(1)
}

func newProxy(f *vm.Frame) vm.Value {
	proxy := new(vm.Userdata).Value()
	if model := f.Arg(1); model.Type() == vm.TypeUserdata {
		f.SetMetatableOf(proxy, f.MetatableOf(model))
	} else if model.Truthy() {
		f.SetMetatableOf(proxy, f.NewTable(0))
	}
	return proxy
}

func functionOrLevel(f *vm.Frame) vm.Value {
	if f.Arg(1).Type() == vm.TypeFunction {
		return f.Arg(1)
	}
	level := f.OptionalInt(1, 1)
	frame := f.Level(level)
	if level < 0 || frame == nil {
		f.BadArg(1, "invalid level")
	}
	return frame.Function()
}

func setEnv(f *vm.Frame) vm.Value {
	function := functionOrLevel(f)
	if !f.SetEnv(function, f.TableArg(2)) {
		f.Fail("'setfenv' cannot change environment of given object")
	}
	return function
}

func toNumber(f *vm.Frame) vm.Value {
	base := f.OptionalInt(2, 10)
	if base == 10 {
		return quickToNumber(f.Runtime, f.AnyArg(1), vm.Nil, vm.Nil)
	}
	if base < 2 || base > 36 {
		f.BadArg(2, "base out of range")
	}
	digits := strings.ToLower(strings.TrimSpace(f.TextArg(1)))
	digits, negative := strings.CutPrefix(strings.TrimPrefix(digits, "+"), "-")
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	number, err := strconv.ParseUint(digits, base, 64)
	if err != nil {
		return vm.Nil
	} else if negative {
		number = -number // Lua 5.1 reads these as unsigned.
	}
	return vm.Number(float64(number))
}

func quickToString(rt *vm.Runtime, v, _, _ vm.Value) vm.Value {
	if !v.IsNumber() || rt.MetatableOf(v) != nil {
		return vm.Declined
	}
	return rt.JoinFew([]vm.Value{v}, vm.Text(""))
}
