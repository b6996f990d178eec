package console

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
)

const (
	defaultAllPlans  = 20
	defaultInstances = 1000
	// CompareTimeout keeps one hopeless row from holding up the others.
	CompareTimeout = 10 * time.Second
)

// Flags are the options of the shared commands.
type Flags struct {
	lab.Request
	// Algorithms, Heuristics and Tunings are for the commands that take several.
	Algorithms, Heuristics []string
	Tunings                []result.Tuning
	ExpectCost             *float64
	// Like names the model of a check.
	Like string

	JSON, ShowTrace, Animate, Maps, First bool
	Quiet, ShowStates                     bool
	Shading                               text.Shading
	HTML, SVG, DOT, SaveLayout, Save      string

	// dropped warns of repeated flags, until a console has shown it.
	dropped []string
}

// checked is a flag whose parser can refuse a value.
type checked struct {
	kind  string
	parse func(string) error
}

func (checked) String() string          { return "" }
func (c checked) Type() string          { return c.kind }
func (c checked) Set(text string) error { return c.parse(text) }

// list is a flag that takes several values: with commas between, or by being repeated.
type list struct{ checked }

func (list) Type() string { return "N,..." }

func (l list) Set(text string) error {
	values := strings.Split(text, ",")
	for _, value := range values {
		err := l.parse(strings.TrimSpace(value))
		if err != nil && len(values) > 1 {
			return fmt.Errorf("at %q: %w", value, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func positive[N int | int64](into *N) checked {
	return whole(func(n N) { *into = n })
}

func whole[N int | int64](set func(N)) checked {
	return checked{"N", func(text string) error {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || n < 1 || n != math.Trunc(n) {
			return errors.New("it must be a whole number above 0")
		}
		set(N(min(n, 1<<62)))
		return nil
	}}
}

func number(least float64, set func(float64)) checked {
	return checked{"N", func(text string) error {
		n, err := strconv.ParseFloat(text, 64)
		isBad := err != nil || n < least || math.IsNaN(n) || math.IsInf(n, 0)
		switch {
		case isBad && math.IsInf(least, -1):
			return errors.New("it must be a number")
		case isBad:
			return fmt.Errorf("it must be a number, %v or more", least)
		}
		set(n)
		return nil
	}}
}

func oneOf[T ~string](into *T, choices ...string) checked {
	return checked{strings.Join(choices, "|"), func(text string) error {
		if !slices.Contains(choices, text) {
			return errors.New("choose from " + strings.Join(choices, ", "))
		}
		*into = T(text)
		return nil
	}}
}

// BindSource adds the flags that define the problem, but for the layout.
func BindSource(set *pflag.FlagSet, source *lab.Source) {
	source.Params = map[string]string{}
	set.StringArrayVar(&source.With, "with", nil, "more Lua, such as your own heuristics, from a `FILE` loaded after the script")
	set.Var(checked{"name=value", func(text string) error { return SetParam(source.Params, text) }}, "set", "set one of the script's parameters")
	set.BoolVar(&source.Sandbox, "sandbox", false, "give the script no processes, no environment, and no files but those named by --set")
}

// SetParam takes name=value.
func SetParam(params map[string]string, text string) error {
	name, value, ok := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !ok || name == "" {
		return errors.New("write name=value")
	}
	params[name] = value
	return nil
}

// BindLimits adds the limits, and --json.
func (f *Flags) BindLimits(set *pflag.FlagSet) {
	set.BoolVar(&f.JSON, "json", false, "write JSON; what the script prints goes to standard error")
	set.Var(positive(&f.MaxNodes), "max-nodes", "stop after this many expansions")
	set.Var(checked{"N", func(text string) error {
		const most = 1024
		count, err := strconv.Atoi(text)
		if err != nil || count < 1 || count > most {
			return fmt.Errorf("it must be a whole number from 1 to %d", most)
		}
		f.Threads = budget.Threads{Count: count}
		return nil
	}}, "threads", "use at most this many (default: every core)")
	set.Var(checked{"TIME", func(text string) (err error) {
		if f.Timeout, err = time.ParseDuration(text); err != nil || f.Timeout <= 0 {
			return errors.New("write a time such as 500ms, 10s or 2m")
		}
		return nil
	}}, "timeout", "stop after this long, such as 10s")
	set.Var(checked{"SIZE", func(text string) error {
		const least = 16_000_000
		bytes, err := humanize.ParseBytes(text)
		if err != nil || bytes < least {
			return errors.New("write a size of at least 16MB, such as 500MB or 2GiB")
		}
		f.MaxMemory = int64(min(bytes, 1<<60))
		return nil
	}}, "max-memory", "stop at this much memory, such as 500MB (default: half of what is allowed)")
}

// bindSettings adds the flags of lab.Settings, and the limits, for every command that searches.
// In a sweep, --weight and --width take lists.
func (f *Flags) bindSettings(set *pflag.FlagSet, isSweep bool) {
	tune := func(tuning result.Tuning) {
		if !isSweep {
			f.Tuning = tuning.Or(f.Tuning)
		} else if !slices.Contains(f.Tunings, tuning) {
			f.Tunings = append(f.Tunings, tuning)
		}
	}
	bindTuning := func(value checked, name, usage string) {
		if isSweep {
			set.Var(list{value}, name, usage+"; several with commas between")
		} else {
			set.Var(value, name, usage)
		}
	}
	f.BindLimits(set)
	f.bindTies(set)
	weight := number(1, func(n float64) { tune(result.Tuning{Weight: n}) })
	bindTuning(weight, "weight", "the weight of h in wastar (default 2)")
	width := whole(func(n int) { tune(result.Tuning{Width: n}) })
	bindTuning(width, "width", "the states that beam keeps at each depth (default 100)")
	f.bindMaxCost(set)
	set.Var(positive(&f.Best), "best", "list the N cheapest plans that repeat no state")
	set.Var(positive(&f.AllPlans), "all", "count the optimal plans, and list up to N")
	set.Lookup("all").NoOptDefVal = strconv.Itoa(defaultAllPlans)
}

func (f *Flags) bindAlgorithm(set *pflag.FlagSet) {
	set.StringVarP(&f.Algorithm, "algo", "a", "", "the algorithm's `NAME` (default astar; see 'pacrepl list')")
}

func (f *Flags) bindTies(set *pflag.FlagSet) {
	set.Var(oneOf(&f.Ties, "fifo", "deep"), "ties", "among equal f, take the first queued or the lowest h")
}

func (f *Flags) bindHeuristic(set *pflag.FlagSet) {
	set.StringVarP(&f.Heuristic, "heuristic", "H", "", "the heuristic's `NAME`, short or full, or null")
}

func (f *Flags) bindPictures(set *pflag.FlagSet) {
	set.StringVar(&f.HTML, "html", "", "write a self-contained replay page to `FILE`")
	set.StringVar(&f.SVG, "svg", "", "write a still picture to `FILE`")
	set.StringVar(&f.DOT, "dot", "", "write the explored graph to `FILE`, for Graphviz")
}

// BindShading adds --shade.
func (f *Flags) BindShading(set *pflag.FlagSet) {
	shading := oneOf(&f.Shading, string(text.ByOrder), string(text.ByCount))
	set.Var(shading, "shade", "shade explored cells by when they were first expanded, or how often")
}

// BindSearch adds the flags of one search.
func (f *Flags) BindSearch(set *pflag.FlagSet) {
	f.bindAlgorithm(set)
	f.bindHeuristic(set)
	f.bindSettings(set, false)
}

// BindSearches adds the flags of several searches.
func (f *Flags) BindSearches(set *pflag.FlagSet) {
	set.StringSliceVarP(&f.Algorithms, "algo", "a", nil, "the algorithms' `NAMES`, with commas between")
	set.StringSliceVarP(&f.Heuristics, "heuristic", "H", nil, "the heuristics' `NAMES`, with commas between")
	f.bindSettings(set, true)
}

// BindRun adds the flags of run.
func (f *Flags) BindRun(set *pflag.FlagSet) {
	f.BindSearch(set)
	f.bindPictures(set)
	f.BindShading(set)
	set.BoolVar(&f.ShowTrace, "trace", false, "print each expansion and its successors")
	set.BoolVar(&f.Animate, "animate", false, "replay the search, and then the plan")
	expected := number(math.Inf(-1), func(n float64) { f.ExpectCost = &n }) // A reward may be negative.
	set.Var(expected, "expect-cost", "fail unless the plan costs this")
	set.BoolVarP(&f.Quiet, "quiet", "q", false, "print the cost alone")
	set.BoolVar(&f.ShowStates, "states", false, "show up to 200 states of a long plan, not 10")
}

func (f *Flags) bindMaxCost(set *pflag.FlagSet) {
	set.Var(number(0, func(n float64) { f.MaxCost = &n }), "max-cost", "follow no route that costs more than this")
}

// BindCheck adds the flags of check.
func (f *Flags) BindCheck(set *pflag.FlagSet) {
	f.bindHeuristic(set)
	f.BindLimits(set)
	f.bindPictures(set)
	f.BindLike(set)
	set.BoolVar(&f.First, "first", false, "stop at the first counterexample")
	f.bindFuzzing(set)
	set.BoolVar(&f.Shrink, "shrink", false, "cut the maze down to the smallest that still fails")
	set.StringVar(&f.SaveLayout, "save-layout", "", "write the maze that --fuzz or --shrink finds to `FILE`")
	set.Lookup("max-nodes").Usage = "explore this many states around the start (default 1000000; with --fuzz, 25000)"
}

// BindLike adds the flags that hold a search or a problem to a model.
func (f *Flags) BindLike(set *pflag.FlagSet) {
	set.StringVar(&f.Like, "like", "",
		"instead hold your search to a `MODEL`, dfs, bfs, ucs or astar, or your problem to a script")
	set.StringVarP(&f.Algorithm, "algo", "a", "", "with --like, the `NAME` of your search, if the file has several")
}

// BindWatch adds the flags of watch.
func (f *Flags) BindWatch(set *pflag.FlagSet) {
	f.BindSearch(set)
	f.bindFuzzing(set)
}

func (f *Flags) bindFuzzing(set *pflag.FlagSet) {
	set.Var(positive(&f.Instances), "fuzz", "check up to N random instances, and shrink the first that fails")
	set.Lookup("fuzz").NoOptDefVal = strconv.Itoa(defaultInstances)
	set.Uint64Var(&f.Seed, "seed", 1, "the `NUMBER` that decides the random instances")
}

// BindCompare adds the flags of compare.
func (f *Flags) BindCompare(set *pflag.FlagSet) {
	f.BindSearches(set)
	f.bindPictures(set)
	f.BindShading(set)
	set.BoolVar(&f.Maps, "maps", false, "draw what each search explored, side by side")
	set.Lookup("timeout").Usage = "stop each row after this long (default " + CompareTimeout.String() + ")"
}

// BindExplore adds the flags of explore.
func (f *Flags) BindExplore(set *pflag.FlagSet) {
	f.BindLimits(set)
	f.bindMaxCost(set)
}
