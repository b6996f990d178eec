// Package suggest looks for what would make a script's search smaller: a symmetry, a dominance, a better heuristic or
// another option. It needs nothing but the script's callbacks.
//
// Every idea is Lua text from the start, and it is that text which is tested. The files symmetry.go, dominance.go,
// heuristics.go and relaxations.go make ideas from a sample of states. In judge.go each must then save time in a real
// search, survive the attacks of attack.go, and pass the checker if the space is small enough.
package suggest

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// DefaultTimeout applies if the context has no deadline.
const DefaultTimeout = 30 * time.Second

// Options say which search is to be made smaller. Empty names follow the script's defaults.
type Options struct {
	Algorithm, Heuristic string
	Ties                 search.Ties
	// MaxNodes limits the space that is explored for proofs, as it does for a check.
	MaxNodes int64
	// Prepare, if set, follows each load. Progress, if set, hears often what is being done.
	Prepare  func(context.Context, *luabind.Problem) error
	Progress func(doing string, nodes int64)

	// ignoresTime judges an idea by its expansions alone, so that tests do not depend on the machine's load.
	ignoresTime bool
}

// Kind is what a suggestion changes.
type Kind string

// A Symmetry defines getStateKey, a Dominance getDominance, and a Heuristic a new default heuristic. An Option only
// sets defaults.
const (
	Symmetry  Kind = "symmetry"
	Dominance Kind = "dominance"
	Heuristic Kind = "heuristic"
	Option    Kind = "option"
)

// Evidence is why a suggestion is believed.
type Evidence string

// Proved holds for this instance: it was held to the true cost of every state. Sampled is no proof.
const (
	Proved  Evidence = "proved"
	Sampled Evidence = "sampled"
)

// Effort is what one search took, on one thread. If it was not finished, the whole would take more.
type Effort struct {
	Expanded   int64
	Elapsed    time.Duration
	IsFinished bool
}

// Suggestion is one idea that survived.
type Suggestion struct {
	Kind     Kind
	Sentence string
	// Lua works on its own, in a file that is loaded after the script.
	Lua      string
	Evidence Evidence
	// States counts those that the evidence covers, and Instances the random instances that were also checked whole.
	States, Instances int
	// Before is the search with the suggestions that come earlier, and After with this one too.
	Before, After Effort
}

// Report is what was found, and what was tried.
type Report struct {
	Suggestions []Suggestion
	// Lua has all the suggestions, and the options that were given.
	Lua string
	// Start is the search with no suggestion. If the script's heuristic is inadmissible, Refuted names it, and Start
	// is without it.
	Start   Effort
	Refuted string
	// Tried has a sentence for each kind of idea that came to nothing.
	Tried []string
	// Limit is what cut the trying short, if anything did.
	Limit search.Limit
}

// finder is one call of Find.
type finder struct {
	Options
	script *luabind.Script
	load   luabind.Options
	random *rand.Rand
	report Report

	// bench is the runtime in which ideas are attacked.
	bench      *luabind.Problem
	hasRewards bool
	sample     sample
	prover     *prover
	// resources are those of the latest dominance to be found.
	resources []resource

	// given is the search that was asked for, and chosen the same with the suggestions so far.
	given, chosen choices
	best          race
}

// Find loads the script many times, from two goroutines at once, and drops what it prints. It returns when it has no
// more ideas, or with what it has when ctx is done. Under [search.WithThreads] it uses that many threads.
func Find(ctx context.Context, script *luabind.Script, load luabind.Options, options Options) (*Report, error) {
	if _, hasDeadline := ctx.Deadline(); !hasDeadline {
		var cancel context.CancelFunc
		ctx, cancel = budget.WithTimeLimit(ctx, DefaultTimeout)
		defer cancel()
	}
	// Tables are not shared, since building one is a part of the time that a search takes.
	load.Stdout, load.Stderr, load.Tables, load.TableProgress = nil, nil, nil, nil
	f := &finder{Options: options, script: script, load: load, random: rand.New(rand.NewPCG(1, 1))}
	var err error
	f.bench, err = f.open(ctx)
	if err != nil {
		return nil, err
	}
	defer f.bench.Close()
	err = f.chooseGiven()
	if err != nil {
		return nil, err
	}
	f.prover = f.startProver(ctx)
	defer f.prover.close()
	err = f.find(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	f.report.Limit = search.LimitOf(ctx)
	f.report.Lua = f.chosen.lua()
	return &f.report, nil
}

func (f *finder) find(ctx context.Context) error {
	const firstSearchShare = 0.3
	var err error
	f.best, err = f.run(ctx, f.given, "the search as it is", timeLeft(ctx, firstSearchShare), 0)
	f.report.Start = f.best.Effort
	if err != nil {
		return err
	}
	f.gather(ctx)
	f.keepGuarantee()
	mended, err := f.judgeGiven(ctx)
	if err != nil {
		return err
	}
	if f.best.Status == search.Unsolvable {
		f.noteTried("Nothing, since the search finds no plan. Try check, which tests what that rests on.")
		return nil
	}
	steps := []func(context.Context){f.suggestSymmetry, f.suggestDominance, f.suggestHeuristics, f.suggestOptions}
	if mended != nil {
		steps = slices.Insert(steps, 0, mended)
	}
	for _, step := range steps {
		if ctx.Err() == nil {
			step(ctx)
		}
	}
	return nil
}

func (f *finder) open(ctx context.Context) (*luabind.Problem, error) {
	problem, err := f.script.Load(ctx, f.load)
	if err != nil || f.Prepare == nil {
		return problem, err
	}
	err = f.Prepare(ctx, problem)
	if err != nil {
		problem.Close()
		return nil, err
	}
	return problem, nil
}

// chooseGiven resolves the options against the script's defaults.
func (f *finder) chooseGiven() error {
	if f.bench.HasPlan() && f.Algorithm == "" {
		return errors.New("the script makes its plan in getPlan; to get suggestions for one search, name an algorithm")
	}
	options, err := f.bench.SearchOptions(f.Algorithm, f.Heuristic)
	if err != nil {
		return err
	}
	f.hasRewards = f.bench.Traits().Maximize
	f.given = choices{algorithm: options.Algorithm, heuristic: named(options.Heuristic)}
	f.given.defaults = defaults{algorithm: f.Algorithm, heuristic: f.Heuristic, ties: string(f.Ties)}
	f.chosen = f.given
	return nil
}

// keepGuarantee turns a search for the fewest steps into one for the least cost, if every step seen costs the same.
// A rule or a heuristic goes by cost, so it could otherwise keep no guarantee.
func (f *finder) keepGuarantee() {
	isByCost := f.sample.hasEqualCosts && !f.hasRewards
	if f.given.algorithm.Guarantee() == search.FewestSteps && isByCost {
		f.given.algorithm = search.UCS
		f.chosen.algorithm, f.chosen.switchesAlgorithm = search.UCS, true
	}
}

func (f *finder) noteTried(sentence string) { f.report.Tried = append(f.report.Tried, sentence) }

func (f *finder) progress(doing string, nodes int64) {
	if f.Progress != nil {
		f.Progress(doing, nodes)
	}
}

// timeLeft is a share of the time until the deadline.
func timeLeft(ctx context.Context, share float64) time.Duration {
	deadline, _ := ctx.Deadline()
	return max(time.Duration(float64(time.Until(deadline))*share), time.Millisecond)
}

func isExact(algorithm search.Algorithm) bool { return isOptimal(algorithm.Guarantee()) }

func isOptimal(guarantee search.Guarantee) bool {
	return guarantee == search.Optimal || guarantee == search.OptimalIfAdmissible
}
