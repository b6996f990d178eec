package repl

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/scripts"
)

var (
	classLine      = regexp.MustCompile(`^---@class ([\w.]+)(?:: (\S+))?`)
	aliasLine      = regexp.MustCompile(`^---@alias (\S+) (.*)`)
	fieldLine      = regexp.MustCompile(`^---@field (\w+)(\??) (.*)`)
	functionLine   = regexp.MustCompile(`^function (\S+?)(\(.*\)) end`)
	globalLine     = regexp.MustCompile(`^(\w+) = nil`)
	tableParameter = regexp.MustCompile(`: (pac\.[A-Z]\w*)`)
	// described parts a type from the sentence after it.
	described = regexp.MustCompile(`^(.*?[^:,]) ([A-Z].*|math\.huge .*)$`)
)

// fieldsMark parts a class's heading from its fields while the topics are being read.
const fieldsMark = "\x00"

//go:embed examples.txt
var examplesText string

// libraryTopics reads the annotations, so that the prompt and an editor say the same of each name.
func libraryTopics() map[string]string {
	topics := map[string]string{}
	var owner string
	var notes []string
	define := func(name, heading string) {
		topics[name] = strings.Join(append([]string{heading}, notes...), "\n  ")
		notes = nil
	}
	for line := range strings.Lines(string(scripts.Annotations)) {
		line = strings.TrimSpace(line)
		class := classLine.FindStringSubmatch(line)
		alias := aliasLine.FindStringSubmatch(line)
		field := fieldLine.FindStringSubmatch(line)
		function := functionLine.FindStringSubmatch(line)
		global := globalLine.FindStringSubmatch(line)
		switch {
		case class != nil:
			owner = class[1]
			define(owner, owner)
			_, inherited, _ := strings.Cut(topics[class[2]], fieldsMark)
			topics[owner] += fieldsMark + inherited
		case alias != nil:
			owner = alias[1]
			define(owner, owner+": "+alias[2])
		case field != nil:
			kind := field[3]
			parts := described.FindStringSubmatch(kind)
			if parts != nil {
				kind = parts[1]
				notes = []string{parts[2]}
			}
			member := signature(field[1]+field[2], kind)
			topics[owner] += "\n  " + member
			if owner != "pac" && parts != nil {
				topics[owner] += "  -- " + parts[2]
			}
			define(owner+"."+field[1], owner+"."+member)
		case function != nil:
			topics["pac"] += "\n  " + strings.TrimPrefix(function[1], "pac.") + function[2]
			define(function[1], function[1]+function[2])
		case global != nil && len(notes) > 0:
			kind := notes[len(notes)-1]
			notes = notes[:len(notes)-1]
			define(global[1], signature(global[1], strings.TrimPrefix(kind, "type ")))
		case strings.HasPrefix(line, "---|"):
			topics[owner] += "|" + strings.TrimSpace(line[len("---|"):])
		case !strings.HasPrefix(line, "---"):
			notes = nil
		case !strings.HasPrefix(line, "---@operator"):
			notes = append(notes, strings.TrimLeft(line, "-@"))
		}
	}
	return withDetails(topics)
}

// withDetails adds to each function of pac the fields of the tables that it takes, and its example.
func withDetails(topics map[string]string) map[string]string {
	detailed := map[string]string{}
	for name, topic := range topics {
		detailed[name] = strings.ReplaceAll(topic, fieldsMark, "")
	}
	for name, example := range examples() {
		if topics[name] == "" {
			continue
		}
		parameters, _, _ := strings.Cut(topics[name], "): ")
		class := tableParameter.FindStringSubmatch(parameters)
		if class != nil {
			_, fields, _ := strings.Cut(topics[class[1]], fieldsMark)
			if fields != "" && !strings.Contains(fields, "(self: ") {
				detailed[name] += "\nFields of " + class[1] + ":" + fields
			}
		}
		detailed[name] += "\nExample:\n  " + strings.ReplaceAll(example, "\n", "\n  ")
	}
	return detailed
}

// examples has the Lua that follows each heading of examples.txt.
func examples() map[string]string {
	byName := map[string]string{}
	for section := range strings.SplitSeq("\n"+examplesText, "\n== ") {
		name, example, _ := strings.Cut(section, "\n")
		byName[name] = strings.TrimSpace(example)
	}
	return byName
}

func signature(name, kind string) string {
	if strings.HasPrefix(kind, "fun(") {
		return name + strings.TrimPrefix(kind, "fun")
	}
	return name + ": " + kind
}

func helpChoices(*session, string) []string {
	choices := slices.Collect(maps.Keys(libraryTopics()))
	for _, c := range commands() {
		choices = append(choices, c.name)
	}
	return choices
}

func (s *session) help(_ context.Context, name string) error {
	if name == "" {
		s.listCommands(commands())
		s.Console.Out.Say("\nAnything else is Lua, and a state is any Lua expression. Define a function named " +
			"somethingHeuristic and use it at once. Ctrl-C stops a command and loses nothing.")
		return nil
	}
	topics := libraryTopics()
	wanted := strings.ReplaceAll(strings.TrimSuffix(name, "()"), ":", ".")
	named := slices.DeleteFunc(commands(), func(c command) bool { return c.name != strings.TrimPrefix(name, ":") })
	var found []string
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		if topic == wanted || (topics[wanted] == "" && strings.HasSuffix(topic, "."+wanted)) {
			found = append(found, topics[topic])
		}
	}
	if len(named) == 0 && len(found) == 0 {
		return fmt.Errorf("there is no help on %q; :help lists the commands, and :help pac the library", name)
	}
	s.listCommands(named)
	for _, topic := range found {
		s.Console.Out.Verbatim(topic)
	}
	return nil
}

func (s *session) listCommands(listed []command) {
	var rows [][]string
	for _, c := range listed {
		rows = append(rows, []string{":" + c.name + " " + c.usage, c.summary})
	}
	s.Console.Out.Table(nil, rows)
}
