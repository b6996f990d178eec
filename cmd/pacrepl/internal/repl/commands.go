package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// command is one :name. Its argument is the rest of the line.
type command struct {
	name, usage, summary string
	run                  action
	// choices complete its arguments; nil means Lua.
	choices func(s *session, word string) []string
}

func commands() []command {
	return []command{
		{"load", "SCRIPT", "load a script in place of this one", (*session).loadScript, scriptChoices},
		{"reload", "", "load the script again; what you typed is kept", (*session).reload, nil},
		{"edit", "[FILE]", "open the script, or FILE, in $EDITOR and reload", (*session).edit, fileChoices},
		{"layout", "[LAYOUT]", "show the layout, or change it", (*session).layout, layoutChoices},
		{"set", "[name=value]", "show the parameters, or change one; name= restores its default", (*session).set, paramChoices},
		{"start", "", "show the start state", fresh((*session).start), nil},
		{"succ", "[state]", "show the successors of a state, by default the start", fresh((*session).successors), nil},
		{"goal", "[state]", "say whether a state is a goal", fresh((*session).goal), nil},
		{"h", "[state]", "show every heuristic's value for a state", fresh((*session).estimates), nil},
		{"solve", "[algo] [heuristic]", "search; takes the flags of 'pacrepl run', and --from STATE",
			fresh((*session).solve), searchChoices},
		{"check", "[heuristic]", "prove or refute a heuristic", fresh((*session).check), heuristicChoices},
		{"compare", "[algos] [heuristics]", "one table of searches; --maps draws them",
			fresh((*session).compare), searchChoices},
		{"suggest", "[heuristic] [flags]", "look for what would make the search smaller",
			fresh((*session).suggest), heuristicChoices},
		{"explore", "[flags]", "count the reachable states by cost; no goal is needed", fresh((*session).explore), nil},
		{"watch", "[algo] [heuristic]", "solve and check on every save, until Ctrl-C", (*session).watch, searchChoices},
		{"heat", "[gap] [heuristic]", "shade the maze by h, or by how far h falls short",
			fresh((*session).heat), heuristicChoices},
		{"step", "[n] [algo] [heuristic]", "expand n states; naming an algorithm or heuristic starts afresh",
			fresh((*session).step), searchChoices},
		{"back", "[n]", "undo n steps", (*session).back, nil},
		{"continue", "", "step to the end", fresh((*session).finish), nil},
		{"until", "CONDITION", "step until a Lua condition on 'state' holds", fresh((*session).until), nil},
		{"frontier", "[n]", "show the first n waiting states, with g, h and f", (*session).frontier, nil},
		{"path", "", "show the route to the state last expanded, or to the goal", (*session).path, nil},
		{"why", "STATE", "tell what the latest search did with a state", (*session).why, nil},
		{"play", "", "replay the latest search, and then its plan", (*session).play, nil},
		{"html", "FILE", "write a replay page of the latest search, check or comparison", (*session).html, fileChoices},
		{"svg", "FILE", "write a still picture of the latest search, check or comparison", (*session).svg, fileChoices},
		{"dot", "FILE", "write the graph that the latest search explored, for Graphviz", (*session).dot, fileChoices},
		{"save", "FILE [--force]", "write the definitions you typed, for --with", (*session).save, fileChoices},
		{"forget", "", "drop the definitions you typed", (*session).forget, nil},
		{"help", "[NAME]", "show this list, or explain a name such as pac.mst", (*session).help, helpChoices},
		{"quit", "", "leave; so does Ctrl-D", func(*session, context.Context, string) error { return errQuit }, nil},
	}
}

// findCommand takes a whole name, or the start of only one.
func findCommand(name string) (command, error) {
	if name == "e" { // It also starts :explore, but is the usual short form of :edit.
		name = "edit"
	}
	var all, matches []string
	var found command
	for _, c := range commands() {
		if c.name == name {
			return c, nil
		}
		if all = append(all, ":"+c.name); strings.HasPrefix(c.name, name) {
			matches, found = append(matches, ":"+c.name), c
		}
	}
	switch len(matches) {
	case 1:
		return found, nil
	case 0:
		matches = all
	}
	return found, fmt.Errorf("unknown command :%s; choose from %s", name, strings.Join(matches, ", "))
}

func (s *session) command(ctx context.Context, line string) error {
	name, argument, _ := strings.Cut(strings.Replace(line, "\t", " ", 1), " ")
	c, err := findCommand(name)
	if err != nil {
		return err
	}
	argument = strings.TrimSpace(argument)
	isRequired := c.usage != "" && c.usage[0] != '['
	if (argument == "" && isRequired) || (argument != "" && c.usage == "") {
		return errors.New(strings.TrimSpace("usage: :" + c.name + " " + c.usage))
	}
	if err := c.run(s, ctx, argument); !errors.Is(err, pflag.ErrHelp) {
		return err
	}
	return nil
}

var sourceFlag = regexp.MustCompile(`(^|\s)(-l|--layout|--set|--with)\b`)

// parse reads a command's flags, over the session's defaults, and returns its other words.
func (s *session) parse(argument string, bind func(*console.Flags, *pflag.FlagSet)) (*console.Flags, []string, error) {
	words, err := splitWords(argument, filepath.Separator)
	if err != nil {
		return nil, nil, err
	}
	flags, set := &console.Flags{}, pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	bind(flags, set)
	flags.NoteRepeats(set)
	flags.Limits, flags.Settings, flags.JSON = s.Defaults.Limits, s.Defaults.Settings, s.Defaults.JSON
	flags.Tuning = result.Tuning{} // Its default waits until the algorithm is known.
	if err := set.Parse(words); errors.Is(err, pflag.ErrHelp) {
		s.Console.Out.Verbatim(strings.TrimRight(set.FlagUsages(), "\n"))
		return nil, nil, err
	} else if err != nil && sourceFlag.MatchString(argument) {
		return nil, nil, fmt.Errorf("%w; here the problem is changed with :layout, :set and :load", err)
	} else if err != nil {
		return nil, nil, err
	}
	s.Console.Prepare(flags)
	return flags, set.Args(), nil
}

// outcomeError makes a line fail if its command would have.
func outcomeError(status result.Status) error {
	if status.ExitCode() == 0 {
		return nil
	}
	return errShown
}
