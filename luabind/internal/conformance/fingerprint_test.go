package conformance

import (
	"crypto/sha256"
	"testing"
)

const fingerprinted = `
	local count, shared = 0, {1}
	walls, unrelated = {{1, 2}, name = "maze", holes = {1, nil, 3}, left = shared, right = shared}, {}
	walls.self = walls
	words = ("a b c"):gmatch("%a")
	setmetatable(walls, {__index = {depth = 1}})
	function bump() count = count + 1 end
	function helper() return function() return scale end end
	function subject() return walls, count, helper, words, math.floor end`

func (w *world) fingerprint() [sha256.Size]byte { return w.Fingerprint(w.Globals.Field("subject")) }

func TestFingerprintFollowsWhatIsReachable(t *testing.T) {
	t.Parallel()
	for change, changes := range map[string]bool{
		`walls[1][2] = 3`:                       true,
		`walls[1][2] = "2"`:                     true,
		`walls.name = "maz"`:                    true,
		`walls.added = true`:                    true,
		`walls.right = {1}`:                     true,
		`walls.holes = {1} walls.holes[3] = 3`:  true,
		`getmetatable(walls).__index.depth = 2`: true,
		`setmetatable(walls, nil)`:              true,
		`bump()`:                                true,
		`scale = 2`:                             true,
		`helper = function() end`:               true,
		`words()`:                               true,
		`math.floor = math.ceil`:                true,
		`string.upper = string.lower`:           true,
		`setfenv(helper, {scale = 2})`:          true,
		`setmetatable(_G, {__index = {}})`:      true,

		`unrelated[1] = 1`:                   false,
		`another = 1`:                        false,
		`bump = nil`:                         false,
		`table.insert = nil`:                 false,
		`subject()`:                          false,
		`walls[1] = {1, 2}`:                  false,
		`walls.added = 1 walls.added = nil`:  false,
		`walls.name = 0 walls.name = "maze"`: false,
	} {
		w := newWorld(t)
		w.mustRun(fingerprinted)
		before := w.fingerprint()
		w.mustRun(change)
		if changed := w.fingerprint() != before; changed != changes {
			t.Errorf("after %s, changed is %v", change, changed)
		}
	}
}

func TestFingerprintIsTheSameInEveryRuntime(t *testing.T) {
	t.Parallel()
	first, second, edited := newWorld(t), newWorld(t), newWorld(t)
	first.mustRun(fingerprinted)
	second.mustRun(fingerprinted)
	edited.mustRun(fingerprinted + " subject = function() return walls, count, helper, words, math.ceil end")
	if first.fingerprint() != second.fingerprint() || first.fingerprint() == edited.fingerprint() {
		t.Errorf("one source gives %x and %x, and another %x", first.fingerprint(), second.fingerprint(), edited.fingerprint())
	}
}

func TestWhatNoFingerprintHoldsIsAnOutsideRead(t *testing.T) {
	t.Parallel()
	for source, outside := range map[string]bool{
		`math.random()`: true, `os.clock()`: true, `os.time()`: true, `hostCall(type, 1)`: true, `loadstring("")`: true, `getfenv(1)`: true,
		`coroutine.resume(co)`: true, `coroutine.status(co)`: true, `collectgarbage("count")`: true,
		`math.sin(1)`: false, `("a"):rep(2):reverse()`: false, `table.sort{2, 1}`: false, `pcall(error)`: false,
	} {
		w := newHostedWorld(t)
		w.mustRun(`co = coroutine.create(function() end)`)
		before := w.OutsideReads
		w.mustRun(source)
		if counted := w.OutsideReads != before; counted != outside {
			t.Errorf("%s: counted is %v", source, counted)
		}
	}
}
