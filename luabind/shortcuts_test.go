package luabind_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

var (
	sessions     = flag.Int("sessions", 200, "how many sessions TestShortcutsChangeNoAnswer draws")
	firstSession = flag.Uint64("first-session", 0, "the seed of the first of them")
)

// player plays a session, and writes down every answer.
type player struct {
	t          *testing.T
	library    *luabind.Script
	threads    int
	spaces     *luabind.SpaceCache
	tables     *luabind.TableCache
	problem    *luabind.Problem
	hostNumber int
	answers    strings.Builder
	// taken has the names of the shortcuts that were.
	taken map[string]bool
}

func (p *player) play(steps []sessionStep) string {
	ctx := budget.WithThreads(p.t.Context(), budget.Threads{Count: p.threads, StartsAtOnce: true})
	for _, step := range steps {
		var err error
		switch step.kind {
		case loadStep:
			err = p.load(ctx, step)
		case typeStep:
			_, err = p.problem.Eval(ctx, step.source)
		case hostStep:
			p.hostNumber = step.number
		case solveStep:
			err = p.solve(ctx)
		case checkStep:
			err = p.check(ctx)
		case forkStep:
			err = p.askAFork(ctx)
		}
		if err != nil {
			return "failed: " + err.Error()
		}
		memoHits, sharedDatabases := p.problem.ShortcutsTaken()
		p.note("memo", memoHits > 0)
		p.note("shared database", sharedDatabases > 0)
	}
	p.problem.Close()
	return p.answers.String()
}

func (p *player) load(ctx context.Context, step sessionStep) (err error) {
	if p.problem != nil {
		p.problem.Close()
	}
	p.problem, err = p.library.Load(ctx, luabind.Options{
		With: []*luabind.Script{step.script}, Stdout: &p.answers, Tables: p.tables,
		OptionalParams: map[string]string{"p": strconv.Itoa(step.number)},
		Funcs:          map[string]luabind.Func{"hostAnswer": luabind.FuncOf(func() int { return p.hostNumber })},
		Functions: map[string]lua.LGFunction{"hostRead": func(state *lua.LState) int {
			state.Push(state.GetGlobal("B"))
			return 1
		}},
	})
	return err
}

func (p *player) solve(ctx context.Context) error {
	for _, algorithm := range []string{"astar", "idastar", "dfbnb"} {
		if err := p.solveBy(ctx, algorithm); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) solveBy(ctx context.Context, algorithm string) error {
	options, err := p.problem.SearchOptions(algorithm, "")
	if err != nil {
		return err
	}
	r, err := search.Solve(ctx, p.problem, options)
	fmt.Fprintln(&p.answers, r.Status, r.Plan, r.Expanded, r.Generated, r.DroppedByKey, r.DroppedByDominance)
	p.note("threads", r.Threads > 1 && r.Hindrance == nil)
	return err
}

func (p *player) check(ctx context.Context) error {
	heuristic, err := p.problem.Heuristic("")
	if err != nil {
		return err
	}
	spaces := p.spaces
	if spaces == nil {
		spaces = new(luabind.SpaceCache)
		defer spaces.Clear()
	}
	var verdict *luabind.Verdict
	space, isReused, err := spaces.Explore(ctx, p.problem, 0, func() (space *luabind.Space, err error) {
		verdict, space, err = search.CheckEarly(ctx, p.problem, heuristic, search.CheckOptions{}, nil)
		return space, err
	})
	if isReused {
		verdict, err = space.Check(ctx, heuristic)
	}
	if err != nil {
		return err
	}
	p.note("kept space", isReused)
	p.note("threads", verdict.Threads > 1 && verdict.Hindrance == nil)
	fmt.Fprintln(&p.answers, verdict.Finding(), verdict.States, verdict.InadmissibleStates, verdict.InconsistentEdges)
	for estimate := range verdict.Estimates() {
		fmt.Fprintln(&p.answers, estimate)
	}
	return nil
}

// askAFork uses every answer that a fork may give. In so short a search, the scheduler leaves most of them unused.
func (p *player) askAFork(ctx context.Context) error {
	defer p.problem.Begin(ctx)()
	state := p.problem.GetStartState()
	var fork search.Fork[luabind.Value, luabind.Value]
	for turn := range 4 {
		if turn == 1 && p.spaces != nil {
			fork, _ = p.problem.Fork(ctx, nil) // If it refuses, the original answers.
		}
		var steps []luabind.Successor
		if fork.Problem != nil && fork.IsCurrent() {
			end := fork.Problem.(search.Fallible).Begin(ctx)
			steps = fork.Problem.GetSuccessors(state)
			end()
			p.note("fork's answer", steps != nil)
		}
		if steps == nil {
			steps = p.problem.GetSuccessors(state)
		}
		if steps == nil {
			break
		}
		fmt.Fprintln(&p.answers, steps)
		state = steps[0].State
	}
	if fork.Close != nil {
		fork.Close()
	}
	return p.problem.Err()
}

func (p *player) note(shortcut string, isTaken bool) {
	if isTaken && p.taken != nil {
		p.taken[shortcut] = true
	}
}

// threadCounts leaves out 8 for most sessions of a quick run, since seven forks cost more than all the rest.
func threadCounts(seed uint64) []int {
	if seed%4 == 0 || os.Getenv("PACREPL_THOROUGH") == "1" {
		return []int{1, 8}
	}
	return []int{1}
}

func TestShortcutsChangeNoAnswer(t *testing.T) {
	t.Parallel()
	off, on := compiled(t, withoutShortcuts), compiled(t, withShortcuts)
	counts := map[string]int{}
	for i := range uint64(*sessions) {
		seed := *firstSession + i
		steps := newSession(seed)
		for i := range steps {
			if steps[i].kind == loadStep {
				steps[i].script = compiled(t, steps[i].source)
			}
		}
		want := (&player{t: t, library: off, threads: 1}).play(steps)
		taken := map[string]bool{}
		for _, threads := range threadCounts(seed) {
			p := &player{
				t: t, library: on, threads: threads, taken: taken,
				spaces: new(luabind.SpaceCache), tables: new(luabind.TableCache),
			}
			got := p.play(steps)
			p.spaces.Clear()
			if got != want || strings.HasPrefix(got, "failed") {
				t.Fatalf("seed %d, on %d threads:\n%s\nwith no shortcuts:\n%s\nthe session: %v", seed, threads, got, want, steps)
			}
		}
		for shortcut := range taken {
			counts[shortcut]++
		}
	}
	t.Logf("of %d sessions, these took each shortcut: %v", *sessions, counts)
	for _, shortcut := range []string{"memo", "shared database", "kept space", "threads", "fork's answer"} {
		if counts[shortcut] < *sessions/20 {
			t.Errorf("only %d of %d sessions took the shortcut %q", counts[shortcut], *sessions, shortcut)
		}
	}
}

func compiled(t *testing.T, source string) *luabind.Script {
	t.Helper()
	script, err := luabind.Compile("drawn.lua", source)
	if err != nil {
		t.Fatal(err)
	}
	return script
}
