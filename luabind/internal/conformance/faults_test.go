package conformance

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
)

// Each of these goes wrong on gopher-lua's own compiler and VM.
func TestExecutorFaultsAreMended(t *testing.T) {
	t.Parallel()
	expectOutputs(t, []example{
		{"swap", `local a,b=1,2; a,b=b,a print(a,b)`, "2 1"},
		{"global and field", `local t,v={},9; g,t.x=1,v; print(g,t.x)`, "1 9"},
		{"and into a local", `local x,t=5,{}; x=t.a and t.a.b print(x)`, "nil"},
		{"named field with a call", `print(#{"a","b",cost=math.abs(-3)})`, "2"},
		{"50 items and a call", `local t={` + strings.Repeat("1,", 50) + `unpack{2,3}} print(#t,t[1],t[51],t[52])`, "52 1 2 3"},
		{"26000 items", `print(#{` + strings.Repeat("1,", 26000) + `})`, "26000"},
		{"upvalue after pcall", `local n=0; local function inc() n=n+1 end; pcall(error,"x"); inc(); print(n)`, "1"},
		{"upvalue after xpcall", `local n=0; local function inc() n=n+1 end; xpcall(error,inc); inc(); print(n)`, "2"},
		{"upvalue after goto", `local n=0; local function inc() n=n+1 end for i=1,3 do if i==2 then goto continue end inc() ::continue:: end print(n)`, "2"},
		{"upvalue after break", `local f for i=1,3 do local v=i f=function() v=v+1 return v end break end local other=9 print(f(),f(),other)`, "2 3 9"},
		{"empty if", `for _,v in ipairs{1,2} do if false then end print(v) end`, "1\n2"},
		{"iterator alone", `local it=print do local a,b,c=1,2,3 end for k in it do end`, "nil nil"},
		{"parenthesised call", `function f(p) local z=5; p=(tostring(p)) return p,z end print(f(1))`, "1 5"},
	})
}

func TestLibraryFaultsAreMended(t *testing.T) {
	t.Parallel()
	expectOutputs(t, []example{
		{"sparse key", `local t={} t[12345678]=1 t[1e9]=2 print(#t,t[12345678],next(t),next(t,1e9))`, "0 1 12345678 nil"},
		{"pop, then remove and sort", `local t={3,2,1,0,9} t[#t]=nil print(table.remove(t)) table.sort(t) print(unpack(t))`, "0\n1 2 3"},
		{"index 0", `print(unpack({[0]="zero","one"},0,1))`, "zero one"},
		{"order of pairs", `local t={"a","b",z=1,y=2} t[100]=3 t.x=4 for k in pairs(t) do io.write(k," ") end`, "1 2 z y 100 x "},
		{"long concat and unpack", `local t={} for i=1,20000 do t[i]="x" end print(#table.concat(t),select("#",unpack(t)))`, "20000 20000"},
		{"concat of a number", `print(type(table.concat{5}))`, "string"},
		{"sort with nil", `local t={2,1} table.sort(t,nil) print(t[1])`, "1"},
		{"huge", `print(math.huge,-math.huge,math.huge==1/0)`, "inf -inf true"},
		{"randomseed", `local function draw(seed) math.randomseed(seed) return math.random() end print(draw(1)==draw(1),draw(1)==draw(2))`, "true false"},
		{"printed numbers", `print(0.1+0.2,1e15,2^53,1/3)`, "0.3 1000000000000000 9007199254740992 0.33333333333333"},
		{"read numbers", `print(tonumber("1e3"),tonumber("5\r"),"010"+0,math.deg("010")==math.deg(10))`, "1000 5 10 true"},
		{"reversed number", `print(string.reverse(1/3))`, "33333333333333.0"},
		{"format of nil", `print(pcall(function() string.format("%d",nil) end))`, "false test.lua:1: bad argument #2 to 'format' (number expected, got nil)"},
		{"byte", `print(("abc"):byte())`, "97"},
		{"failed match", `print(select("#",("a"):match("b")))`, "1"},
		{"frontier", `print(("one two"):gsub("%f[%w]","|"))`, "|one |two 2"},
		{"gmatch outside for", `local word=("a b"):gmatch("%a") print(word(),word(),(word()))`, "a b nil"},
		{"newer table functions", `print(table.unpack(table.move(table.pack(1,2,3),1,2,2)))`, "1 1 2"},
		{"log in a base", `print(math.log(8,2),math.log(1000,10)==3,math.log(81,3))`, "3 true 4"},
		{"bit", `print(bit.band(6,3))`, "2"},
		{"coroutines that resume each other", `local a,b a=coroutine.create(function() return coroutine.resume(b) end) ` +
			`b=coroutine.create(function() return coroutine.resume(a) end) print(coroutine.resume(a))`, "true true false cannot resume normal coroutine"},
		{"byte order mark", "\ufeffprint(1)", "1"},
		{"shebang", syntax.WithoutShebang("#!/usr/bin/env lua\nprint(1)"), "1"},
	})
}

func TestEveryRuntimeRunsAlike(t *testing.T) {
	t.Parallel()
	const source = `for _, t in ipairs{_G, math, string, table, os, io} do for name in pairs(t) do print(name) end end print(math.random(1e9))`
	newWorld(t).expect(source, newWorld(t).mustRun(source))
}

func TestCostInBytes(t *testing.T) {
	for _, c := range []struct {
		name, source string
		most         uint64
	}{
		{"sparse keys", `local t={} t[12345678]=nil t[12345678]=1 t[60000000]=2`, 2000},
		{"a cache keyed by masks", `local t={} for i=1,1000 do t[i*65537]=true end`, 1000 * 500},
		{"an empty table", `kept={}`, 200},
		{"a list of two", `kept={1,2}`, 200},
		{"a record", `kept={} kept.x=1`, 1000},
		{"pushing and popping", `for i=1,40000 do stack[#stack+1]=1 stack[#stack]=nil end`, 100},
		{"keys that come and go", `for i=1,40000 do churned[i+1e6]=1 churned[i+1e6]=nil end`, 40000 * 300},
		{"gsub", `long:gsub("a","bb")`, 100_000 * 20},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			w.mustRun(`kept, stack, churned, long = 0, {1, 2, 3}, {}, ("a"):rep(1e5) function measured() ` + c.source + ` end`)
			if got := bytesAllocated(func() { w.CallOne(w.Globals.Field("measured")) }); got > c.most {
				t.Errorf("allocated %d bytes, want at most %d", got, c.most)
			}
		})
	}
}

// bytesAllocated takes the least of a few runs, as the count is the whole process's.
func bytesAllocated(run func()) uint64 {
	least := ^uint64(0)
	for range 3 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run()
		runtime.ReadMemStats(&after)
		least = min(least, after.TotalAlloc-before.TotalAlloc)
	}
	return least
}

// Nils left at the end of the array would make every # walk back over them.
func TestPoppingShrinksTheArray(t *testing.T) {
	w := newWorld(t)
	w.mustRun(`stack = {} for i = 1, 40000 do stack[i] = i end for i = 1, 19999 do stack[#stack] = nil table.remove(stack) end`)
	if length := reflect.ValueOf(w.Globals.Field("stack").Table()).Elem().FieldByName("items").Len(); length != 2 {
		t.Errorf("the array holds %d items, want 2", length)
	}
}
