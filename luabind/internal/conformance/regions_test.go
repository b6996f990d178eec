package conformance

import (
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// regions defines a step that makes tables, and now and then lets one outlive
// it. Later steps fill the arena again before they look at what was kept.
var regions = grammar{
	"program": `local kept, older, getter, co = nil, {}, none, coroutine.wrap(function(held) while true do held = {held[1], (coroutine.yield(held))} end end) ` +
		`local function reader() return field end ` +
		`local function step(i, state) local t, u = state, state @statement @statement @statement ` +
		`if i % 3 == 0 then local filler = {{0}, {at = 0}, {0, 0}} show(kept, leaked, older, getter(), reader(), older.field) end return @result end ` +
		`steps(step, 24) for i = 1, 4 do pcall(bare, function() local state = {} local t, u = state, state @statement end) ` +
		`bare(function() local late local function get() return late end @bareLeak late = {i} end) bare(function() show({0}, getter()) end) end show(kept, leaked, older, getter(), reader())`,
	"result": "i\ni\ni\n#t\ni % 7 == 0 and t",
	"statement": `
		@statementLeaf
		@statementLeaf
		@statementLeaf
		show(@region(function(j, inner) @statement @statement return @result end, i + 100))
		@region(function(j, inner) if @sometimes then t.inner = inner end @statement end, i + 100)
		do local late local function get() return late end @region(function() if @sometimes then @closureLeak end end, i) late = @table end
		do local _, thrown = pcall(@region, function() error(@table, 0) end, i) @region(function() show({0}, thrown) end, i) end
		pcall(@region, function() @statement error("stop") end, i)`,
	"statementLeaf": `
		t = @table
		u = @table
		local t = @table
		@work
		@work
		if @sometimes then @leak end
		if @sometimes then local t = @table @leak end
		if @sometimes then local t = @table @leak t.after = {i} end
		if @sometimes then local late local function get() return late end @closureLeak late = @table end`,
	"region":    "region\nregion\nbackedOffRegion",
	"sometimes": "i % 5 == 1\ni % 7 == 2\ni == 4\ni % 11 == 0\ni > 1",
	"table": `
		{i}
		{at = i, name = "n" .. i}
		{i, {i + 1}, inner = {at = i}}
		{[i + 500] = i, [true] = {i}}
		{t[1] or 0, u.at}
		{i, state}
		range(i % 9)
		copy(state)
		setmetatable({i}, {__index = {field = i}})
		(function(...) return {...} end)(i, {i})`,
	"work": `
		show(t, u, t.at, t.field, #u)
		t.at, u[1] = i * 2, i
		t.at = nil t.name = i t.at = -i
		state.at = i + 0.5
		for n = 1, 14 do t["f" .. n] = n end show(t.f1, t.f13)
		do local own = {a = 1, b = 2, c = {i}} for key in pairs(own) do own[key] = nil if @sometimes then kept = own end end show(own) end
		table.insert(t, {i}) show(table.remove(t))
		do local seen = {[t] = 1} show(seen[t], rawequal(t, u), rawequal(t, kept)) end
		do local own local function set() own = {i} end set() show(own) end
		if i == 5 then local many = {} for n = 1, 1100 do many[n] = {n} end show(many[1], many[1100]) end`,
	"leak": `
		leaked = t
		kept = t
		kept = {t, u}
		kept, leaked = u, t
		older.slot = t
		older[1] = t
		older[#older + 1] = t
		older[1000] = t
		older[{t}] = i
		rawset(older, "raw", t)
		state.child = t kept = state
		if kept then kept.child = t end
		setmetatable(older, {__index = {field = t}})
		setmetatable({}, {__newindex = older}).through = t
		getter = function() return t end
		do local own = t getter = function() return own end end
		setfenv(reader, {field = t})
		getter = setfenv(function() return field end, {field = t})
		kept = select(2, pcall(error, t))
		error(t)
		show(co({t}))
		do local own = t getter = coroutine.wrap(function() while true do coroutine.yield(own) end end) end
		table.insert(older, t)
		table.insert(older, 1, t)
		table.move({t, u}, 1, 2, 1, older)
		table.sort({2, 1}, function(v, w) kept = t return v < w end)
		do local list = {{2, t}, {1, u}} table.sort(list, function(v, w) return v[1] < w[1] end) kept = list[2] end
		hostSet(older, "hosted", t)
		hostCall(function() kept = {t} end)
		string.gsub("a", ".", function() leaked = t end)`,
	"bareLeak": "@closureLeak\nbare(function() @closureLeak end)\nbare(function() @closureLeak end, true)",
	"closureLeak": `
		getter = get
		older.get = get getter = function() return older.get() end
		hostSet(older, "get", get) getter = older.get
		getter = coroutine.wrap(function() while true do coroutine.yield(get()) end end)`,
}

// callInRegion calls f(n, {n, at = n}) as a search calls a callback.
func (w *world) callInRegion(f, n vm.Value) vm.Value {
	defer w.LeaveRegion(w.EnterRegion())
	state := w.NewTable(1)
	w.Append(state, n)
	w.SetField(state, "at", n)
	w.SealArguments()
	result := w.CallOne(f, n, state.Value())
	if !w.ArgumentsTouched() {
		fields := state.Fields()
		if state.Len() != 1 || state.At(1) != n || len(fields) != 1 || fields[0] != n || state.Metatable() != nil {
			w.t.Error("a callback changed its argument, and ArgumentsTouched is false")
		}
	}
	w.Keep(result)
	return result
}

// emptyPool makes the arena let go of its tables, live or not, as it does after a great deal of allocation.
func (w *world) emptyPool() {
	defer w.LeaveRegion(w.EnterRegion())
	w.Reserve(1 << 30)
}

func (w *world) defineRegions() {
	w.define("region", func(f *vm.Frame) vm.Value { return w.callInRegion(f.Arg(1), f.Arg(2)) })
	w.define("backedOffRegion", func(f *vm.Frame) vm.Value {
		w.emptyPool()
		return w.callInRegion(f.Arg(1), f.Arg(2))
	})
	// A callback whose state is a number or a string starts with no tables.
	w.define("bare", func(f *vm.Frame) vm.Value {
		if f.Arg(2).Truthy() {
			w.emptyPool()
		}
		defer w.LeaveRegion(w.EnterRegion())
		w.SealArguments()
		w.CallOne(f.Arg(1))
		return f.Return()
	})
	w.define("steps", func(f *vm.Frame) vm.Value {
		step := f.Arg(1)
		once := w.Func("region", func(f *vm.Frame) vm.Value { return w.callInRegion(step, f.Arg(1)) })
		for i := range f.IntArg(2) {
			w.CallOne(w.Globals.Field("show"), w.Results(w.PCall(once, []vm.Value{vm.Int(i + 1)}, vm.Nil))...)
		}
		return f.Return()
	})
}

// Without this, an arena that was never used would pass every comparison.
func TestRegionReusesItsTables(t *testing.T) {
	w := newWorld(t)
	w.mustRun(`function step(i, state) local moved = {x = state.at + 1, y = i, {i}} return moved.x end`)
	step := w.Globals.Field("step")
	if allocations := testing.AllocsPerRun(100, func() { w.callInRegion(step, vm.Int(1)) }); allocations != 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestKeptClosureIsAssignedLater(t *testing.T) {
	t.Parallel()
	for name, keep := range map[string]string{
		"by its own region":           `getter = get`,
		"by a region with no arena":   `bare(function() getter = get end, true)`,
		"by a host, with no arena":    `bare(function() hostSet(_G, "getter", get) end, true)`,
		"by a region with its tables": `bare(function() getter = get end)`,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.defineHostFunctions()
			w.defineRegions()
			w.expect(`
				bare(function() local late; local function get() return late end; `+keep+`; late = {"kept"} end)
				bare(function() local filler = {"overwritten"} end)
				print(getter()[1])`, "kept")
		})
	}
}
