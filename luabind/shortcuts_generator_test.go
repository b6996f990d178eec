package luabind_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/luabind"
)

// withShortcuts and withoutShortcuts define what a generated script calls. The second is plain Lua, which works
// everything out each time.
const (
	withShortcuts = `
memoize, registry = pac.memoize, pac.memoize
database = pac.patternDatabase`
	withoutShortcuts = `
function memoize(f) return f end
function registry(make)
  local made = {}
  return function(name) made[name] = made[name] or make(name) return made[name] end
end
function database(problem)
  return function(wanted)
    local at, cost = problem.getGoalStates()[1], 0
    while at ~= wanted do
      local step = problem.getPredecessors(at)[1]
      at, cost = step[1], cost + step[3]
    end
    return cost
  end
end`
)

// A feature is a way for a cost to depend on something. In each text, N is a small number drawn afresh.
type feature struct {
	// setUp is at the top level, term is a whole number that may depend on n, and edits are typed later.
	setUp, term string
	edits       []string
}

var features = []feature{
	{"", "n * N % 3", nil},
	{"local up = N function setUp(n) up = n end", "up", []string{"setUp(N)"}},
	{"G = N", "G", []string{"G = N", "rawset(_G, 'G', N)"}},
	{"H = N", "_G['H']", []string{"H = N"}},
	{"E = N", "getfenv().E", []string{"E = N"}},
	{"L = N", "loadstring('return L')()", []string{"L = N"}},
	{"deep = { { N } }", "deep[1][1]", []string{"deep[1][1] = N", "deep[1] = { N }", "table.insert(deep[1], 1, N)"}},
	{
		"Base = { k = N } object = setmetatable({}, { __index = Base })", "object.k",
		[]string{"Base.k = N", "object.k = N", "setmetatable(object, { __index = { k = N } })"},
	},
	{
		"package.preload.config = function() return { cost = N } end", "require('config').cost",
		[]string{"require('config').cost = N", "package.loaded.config = { cost = N }"},
	},
	{"", "hostAnswer()", nil},
	{"B = N lent = { N } hostRead(lent)", "hostRead() + lent[1]", []string{"B = N", "lent[1] = N"}},
	{"local early = pac.param('p', 1)", "early", nil},
	{"", "(n > 2 and pac.param('p', 1) or 0)", nil},
	{
		"kind = pac.param('p', 1) == 1 and type or math.type", "(kind(n) == 'number' and 2 or 0)",
		[]string{"kind = type", "kind = math.type"},
	},
	{
		"town = registry(function() return { tolls = { 0 } } end) town(1).tolls[1] = pac.param('p', 1)",
		"town(n % 2).tolls[1]", []string{"town(N % 2).tolls[1] = N", "town(1).tolls = { N }"},
	},
	{"box = registry(function() return { 1 } end)", "box(n % 2)[1]", []string{"box(N % 2)[1] = N"}},
	{
		"node = registry(function() return {} end) home = node(pac.param('p', 1))",
		"(node(n) == home and 3 or 0)", []string{"home = node(N)"},
	},
	{
		"local first = memoize(function(t) for _, v in pairs(t) do return v end end)",
		"first(n % 2 == 0 and { a = 1, b = 3 } or { b = 3, a = 1 })", nil,
	},
	{"", "(pac.key { ['a' .. n] = 1 } < pac.key { ['a' .. (n * N % 5)] = 1 } and 2 or 0)", nil},
	{
		"classes = {} for i = 0, 2 do classes[i] = { __index = { size = i } } end " +
			"local sizeOf = memoize(function(o) return o.size end)",
		"sizeOf(setmetatable({}, classes[n % 3]))", []string{"classes[N % 3].__index.size = N"},
	},
	{
		"local spots = { {}, {} } weights = { [spots[1]] = 1, [spots[2]] = N } " +
			"local weigh = memoize(function(spot) return weights[spot] end)",
		"weigh(spots[n % 2 + 1])", []string{"weights[next(weights)] = N"},
	},
	{
		"local board = {} local function put(n) board.n = n return 0 end " +
			"local read = memoize(function() board.reads = (board.reads or 0) + 1 return board.n % 3 end)",
		"put(n) + read()", nil,
	},
	{
		"local reused = {} local wrap = memoize(function(t) return { t } end) " +
			"local function through(n) reused[1] = n % 2 return wrap(reused)[1][1] + wrap { 0 }[1][1] end",
		"through(n)", nil,
	},
	{
		"local double = memoize(function(t) t[1] = t[1] * 2 end) " +
			"local function doubled(n) local t = { n % 2 } double(t) return t[1] end",
		"doubled(n)", nil,
	},
	{"local cache = {} local function cached(n) cache[n] = cache[n] or n % 3 return cache[n] end", "cached(n)", nil},
	{"R = N local row = memoize(function(n) return { n, R } end)", "row(n % 2)[2]", []string{"R = N"}},
	{
		"S = N", "pac.solve { start = 0, algo = 'ucs', isGoalState = function(m) return m == 1 end, " +
			"getSuccessors = function() return { { 1, 'on', S } } end }.cost", []string{"S = N"},
	},
}

// stateForms define make and numberOf.
var stateForms = []string{
	"local function make(n) return n end local function numberOf(s) return s end",
	"local function make(n) return { n = n } end local function numberOf(s) return s.n end",
	"local State = {} State.__index = State function State:number() return self.n end " +
		"local function make(n) return setmetatable({ n = n }, State) end " +
		"local function numberOf(s) return s:number() end",
}

const generatedProblem = `
function getStartState() return make(0) end
function isGoalState(s) return numberOf(s) >= 4 end
function getSuccessors(s)
  local n = numberOf(s)
  if n >= 4 then return {} end
  return { { make(n + 1), "step", 1 + toll(n) }, { make(n + 2), "leap", 3 + toll(n + 1) % 4 } }
end
function getStateKey(s) return numberOf(s) * 16 + toll(numberOf(s)) end
function getDominance(s) return numberOf(s), toll(numberOf(s) + 1) end
function heuristic(s) local n = numberOf(s) return n >= 4 and 0 or `

type stepKind int

const (
	// loadStep is an edit of the file, a :set or a batch row: a new runtime, with the same caches.
	loadStep stepKind = iota
	typeStep
	hostStep
	solveStep
	checkStep
	forkStep
)

type sessionStep struct {
	kind   stepKind
	source string
	number int
	// script is a loadStep's source, compiled.
	script *luabind.Script
}

type sessionGenerator struct{ *rand.Rand }

func pickOne[T any](g sessionGenerator, from []T) T { return from[g.IntN(len(from))] }

// fill draws each N.
func (g sessionGenerator) fill(text string) string {
	for strings.Contains(text, "N") {
		text = strings.Replace(text, "N", strconv.Itoa(g.IntN(4)), 1)
	}
	return text
}

// layered defines a function of n, with up to two memos or databases between it and the term.
func (g sessionGenerator) layered(name, term string) string {
	source := fmt.Sprintf("local function %s(n) return %s end\n", name, term)
	for range g.IntN(3) {
		layer := pickOne(g, []string{
			"local F = memoize(F)\n",
			"local F = memoize(function(t) return F(t.n) end) local F = function(n) return F { n = n } end\n",
			"local F = database { getGoalStates = function() return { 0 } end, getPredecessors = function(m) " +
				"return m < 2 and { { m + 1, 'back', F(m + 2) } } or {} end } local F = function(n) return F(n % 3) end\n",
		})
		source += strings.ReplaceAll(layer, "F", name)
	}
	return source
}

// newSession draws a script, and what a user then does with it.
func newSession(seed uint64) []sessionStep {
	g := sessionGenerator{rand.New(rand.NewPCG(seed, 0))}
	chosen := g.Perm(len(features))
	a, b := features[chosen[0]], features[chosen[1]]
	edits := append(append([]string{"unrelated = N"}, a.edits...), b.edits...)
	term := a.term
	if g.IntN(3) == 0 {
		term += " + " + b.term
	}
	body := pickOne(g, stateForms) + "\n" + g.layered("toll", g.fill(term)) + g.layered("guess", g.fill(b.term))
	setUp := g.fill(a.setUp + "\n" + b.setUp + "\n")
	load := func() sessionStep {
		if g.IntN(4) == 0 {
			setUp = g.fill(a.setUp + "\n" + b.setUp + "\n")
		}
		ending := g.fill("N + guess(n) end\nfunction show() return toll(1), toll(3), guess(2) end")
		return sessionStep{kind: loadStep, source: setUp + body + generatedProblem + ending, number: 1 + g.IntN(2)}
	}
	steps := []sessionStep{load()}
	ask := func() sessionStep {
		return sessionStep{kind: pickOne(g, []stepKind{solveStep, checkStep, checkStep, checkStep, forkStep})}
	}
	steps = append(steps, ask())
	for range 1 + g.IntN(4)/3 {
		switch g.IntN(5) {
		case 0, 1:
			steps = append(steps, load())
		case 2:
			steps = append(steps, sessionStep{kind: hostStep, number: g.IntN(4)})
		case 3:
			steps = append(steps, sessionStep{kind: typeStep, source: g.fill(pickOne(g, edits))})
		case 4: // The change and the reads round it are one line, with no prompt between.
			steps = append(steps, sessionStep{
				kind: typeStep, source: "print(show()) " + g.fill(pickOne(g, edits)) + " print(show())",
			})
		}
		steps = append(steps, ask())
	}
	return steps
}
