package conformance

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random program")
	scale     = flag.Int("scale", 1, "run this many times as many random programs")
)

// isThorough runs the slow suites in full.
var isThorough = os.Getenv("PACREPL_THOROUGH") == "1"

// prelude runs on both sides. It hides what Lua leaves unspecified: addresses,
// the order of pairs, and the signs of zero and nan; and that we print long whole numbers in full.
const prelude = `
local type, pairs, select, concat, sort, getmetatable = type, pairs, select, table.concat, table.sort, getmetatable
local format = string.format
local function describe(v, depth)
  local kind = type(v)
  if kind == "number" then return v ~= v and "nan" or v == 0 and "0" or format("%.14g", v) end
  if kind == "string" then return "'" .. v .. "'" end
  if kind == "nil" or kind == "boolean" then return tostring(v) end
  if kind ~= "table" or depth == 0 then return kind end
  local entries = {}
  for key, value in pairs(v) do entries[#entries + 1] = describe(key, depth - 1) .. "=" .. describe(value, depth - 1) end
  sort(entries)
  return "{" .. concat(entries, ",") .. (getmetatable(v) and "}+" or "}")
end
function show(...)
  local texts = {}
  for i = 1, select("#", ...) do texts[i] = describe((select(i, ...)), 3) end
  print(concat(texts, " "))
end
function note(...) show(...) return ... end
function pass(...) return ... end
function none() end
function int(n) return n > -1e9 and n < 1e9 and n ~= 0 and (n < 0 and n > -1 and 0 or math.floor(n)) or 0 end
function cut(s) return s:sub(1, 12) end
function range(n) local t = {} for i = 1, n do t[i] = i end return t end
function copy(t) local u = {} for key, value in pairs(t) do u[key] = value end return u end
function run(source)
  local env = copy(_G)
  env._G, env.math = env, copy(math)
  local program = assert(loadstring(source, "=program"))
  show(pcall(setfenv(program, env)))
  print("-- end of program")
end
`

// standIns are what the oracle has for the functions that we define in Go.
const standIns = `
table.move = table.move or function(from, first, last, target, to)
  local items = {unpack(from, first, last)}
  for i = first, last do to[target + i - first] = items[i - first + 1] end
end
function hostSet(t, key, value, f) rawset(t, key, value) if f then return (f()) end end
function hostCall(f, ...) return f(...) end
function region(f, n) return (f(n, {n, at = n})) end
backedOffRegion = region
function bare(f) f() end
function steps(step, count) for i = 1, count do show(pcall(region, step, i)) end end
`

func TestRandomPrograms(t *testing.T) {
	t.Parallel()
	for _, family := range []struct {
		name, oracle string
		grammar      grammar
		count        int
	}{
		{"language", "lua5.1", language.with(failures, metamethods, coroutines), 1200},
		{"library", "lua5.1", straightLine(library), 800},
		{"shortcuts", "lua5.1", straightLine(shortcuts), 400},
		{"regions", "lua5.1", regions, 600},
		{"goto and bit", "luajit", language.with(jumps, bits), 400},
		{"strings", "lua5.1", stepwise(shortStrings), 200},
		{"records", "lua5.1", stepwise(records), 100},
		{"sparse keys", "lua5.1", stepwise(sparseKeys), 100},
		{"constants", "lua5.1", stepwise(constants), 200},
		{"calls", "lua5.1", stepwise(calls), 100},
		{"replaced builtins", "lua5.1", stepwise(replacedBuiltins), 100},
		{"types and guards", "lua5.1", stepwise(guards), 400},
		{"mixed", "luajit", stepwise(shortStrings, records, sparseKeys, constants, calls, replacedBuiltins), 200},
	} {
		t.Run(family.name, func(t *testing.T) {
			t.Parallel()
			const batchSize = 100
			count := family.count * *scale
			if !isThorough && *scale == 1 {
				count = batchSize
			}
			generator := newGenerator(family.grammar)
			for done := 0; done < count && !t.Failed(); done += batchSize {
				programs := make([]string, batchSize)
				seed := *firstSeed + uint64(done)
				for i := range programs {
					programs[i] = generator.program(seed + uint64(i))
				}
				// A subtest lets go of its runtime when it ends.
				t.Run(fmt.Sprint(seed), func(t *testing.T) { compareBatch(t, family.oracle, programs, seed) })
			}
		})
	}
}

func compareBatch(t *testing.T, oracle string, programs []string, seed uint64) {
	var script strings.Builder
	script.WriteString(prelude)
	for _, program := range programs {
		fmt.Fprintf(&script, "run[====[%s]====]\n", program)
	}
	const separator = "-- end of program"
	wanted := strings.Split(askOracle(t, oracle, standIns+script.String()), separator)
	w := newWorld(t)
	w.defineHostFunctions()
	w.defineRegions()
	got := strings.Split(w.mustRun(script.String()), separator)
	if len(got) != len(programs)+1 || len(wanted) != len(got) {
		t.Fatalf("of %d programs, we ran %d and %s ran %d", len(programs), len(got)-1, oracle, len(wanted)-1)
	}
	finished := 0
	for i, program := range programs {
		if got[i] != wanted[i] {
			ours, theirs := firstDifference(got[i], wanted[i])
			t.Fatalf("seed %d\nwe print: %q\n%8s: %q\n%s", seed+uint64(i), ours, oracle, theirs, program)
		}
		if strings.HasSuffix(wanted[i], "true\n") {
			finished++
		}
	}
	if finished < len(programs)*9/10 {
		t.Errorf("only %d of %d programs reach their end, so the grammar tests little", finished, len(programs))
	}
}

func askOracle(t *testing.T, oracle, script string) string {
	t.Helper()
	if _, err := exec.LookPath(oracle); err != nil {
		t.Skipf("%s is not installed", oracle)
	}
	command := exec.CommandContext(t.Context(), oracle, "-")
	var complaints strings.Builder
	command.Stdin, command.Stderr = strings.NewReader("if jit then jit.off() end "+script), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", oracle, err, &complaints)
	}
	return plain(string(output))
}

func firstDifference(a, b string) (inA, inB string) {
	for inA == inB && a+b != "" {
		inA, a, _ = strings.Cut(a, "\n")
		inB, b, _ = strings.Cut(b, "\n")
	}
	return inA, inB
}
