package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
)

type catalogue struct {
	Scripts    []scriptInfo `json:"scripts"`
	Layouts    []layoutInfo `json:"layouts"`
	Algorithms []string     `json:"algorithms"`
}

type scriptInfo struct {
	Name       string   `json:"name"`
	Summary    string   `json:"summary"`
	Heuristics []string `json:"heuristics"`
	Params     []string `json:"params"`
}

type layoutInfo struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Food   int    `json:"food"`
}

// peek loads a script in the sandbox, to see what it offers: nothing, if it fails.
func peek(ctx context.Context, source lab.Source) scriptInfo {
	ctx, cancel := lab.Limits{Timeout: 2 * time.Second, MaxMemory: 256 << 20}.Apply(ctx)
	defer cancel()
	info := scriptInfo{Name: source.Script, Heuristics: []string{}, Params: []string{}}
	var l lab.Lab
	defer l.Close()
	source.Sandbox = true
	if _, err := l.Load(ctx, source); err == nil {
		info.Heuristics = append(info.Heuristics, l.Problem().Heuristics()...)
		for _, param := range l.Problem().Params() {
			info.Params = append(info.Params, param.Name)
		}
	}
	return info
}

func builtIn(ctx context.Context) (c catalogue, err error) {
	c.Algorithms = lab.AlgorithmNames()
	for _, name := range lab.ScriptNames() {
		_, source, err := lab.BuiltInScript(name)
		if err != nil {
			return c, err
		}
		info := peek(ctx, lab.Source{Script: name})
		info.Summary, _, _ = strings.Cut(strings.TrimPrefix(source, "-- "), "\n")
		c.Scripts = append(c.Scripts, info)
	}
	for _, name := range layouts.Names() {
		layout, err := layouts.Find(nil, name)
		if err != nil {
			return c, err
		}
		c.Layouts = append(c.Layouts, layoutInfo{name, layout.Width, layout.Height, len(layout.Food)})
	}
	return c, nil
}

func (c catalogue) print(out *text.Printer) {
	out.Say("Scripts")
	for _, script := range c.Scripts {
		out.Say("  %-13s %s", script.Name, script.Summary)
		for _, list := range [][]string{append([]string{"-H"}, script.Heuristics...), append([]string{"--set"}, script.Params...)} {
			if len(list) > 1 {
				out.Say("%16s%s %s", "", list[0], strings.Join(list[1:], ", "))
			}
		}
	}
	var rows [][]string
	for _, layout := range c.Layouts {
		size := fmt.Sprintf("%d x %d", layout.Width, layout.Height)
		rows = append(rows, []string{"  " + layout.Name, size, words.Plural(layout.Food, "dot")})
	}
	out.Say("\nLayouts")
	out.Table(nil, rows)
	out.Say("\nAlgorithms")
	out.Say("  %s", strings.Join(c.Algorithms, ", "))
}

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "list", Short: "List the built-in scripts, layouts and algorithms", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			c, err := builtIn(command.Context())
			if err != nil {
				return err
			} else if a.flags.JSON {
				return result.WriteJSON(a.console.Out.Out, c)
			}
			c.print(a.console.Out)
			return nil
		},
	}
	command.Flags().BoolVar(&a.flags.JSON, "json", false, "write JSON")
	return command
}
