package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
)

func (s *session) complete(line string, at int) (head string, completions []string, tail string) {
	before, tail := string([]rune(line)[:at]), string([]rune(line)[at:])
	typed, isCommand := strings.CutPrefix(before, ":")
	name, _, hasArgument := strings.Cut(typed, " ")
	c, _ := findCommand(name)
	head = before[:strings.LastIndex(before, " ")+1]
	switch {
	case isCommand && s.pending == "" && !hasArgument:
		for _, c := range commands() {
			completions = append(completions, ":"+c.name+" ")
		}
	case isCommand && s.pending == "" && c.choices != nil:
		completions = c.choices(s, before[len(head):])
	default:
		head, completions = s.completeLua(before)
	}
	completions = slices.DeleteFunc(completions, func(choice string) bool { return !strings.HasPrefix(choice, before[len(head):]) })
	slices.Sort(completions)
	return head, slices.Compact(completions), tail
}

// completeLua cannot tell a pasted tab from a typed one, so wherever a tab
// could be meant as a space, it gives one.
func (s *session) completeLua(before string) (head string, completions []string) {
	head = strings.TrimRightFunc(before, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.:", r)
	})
	word := before[len(head):]
	completions = s.Console.Lab.Problem().Complete(word)
	isNewName := slices.ContainsFunc([]string{"local", "for", "function", ","}, func(introduction string) bool {
		return strings.HasSuffix(strings.TrimSpace(head), introduction)
	})
	if len(word) < 2 || len(completions) == 0 || slices.Contains(completions, word) || isNewName {
		return head, []string{word + " "}
	}
	return head, completions
}

func fileChoices(_ *session, word string) (choices []string) {
	folder, _ := filepath.Split(word)
	entries, _ := os.ReadDir(filepath.Join(folder, "."))
	for _, entry := range entries {
		if choices = append(choices, folder+entry.Name()); entry.IsDir() {
			choices[len(choices)-1] += string(filepath.Separator)
		}
	}
	return choices
}

func scriptChoices(s *session, word string) []string {
	return append(fileChoices(s, word), lab.ScriptNames()...)
}

func layoutChoices(s *session, word string) []string {
	return append(fileChoices(s, word), lab.LayoutNames()...)
}

func paramChoices(s *session, _ string) (choices []string) {
	for _, param := range s.Console.Lab.Problem().Params() {
		choices = append(choices, param.Name+"=")
	}
	return choices
}

func heuristicChoices(s *session, _ string) []string {
	return append(s.Console.Lab.Problem().Heuristics(), "null")
}

func searchChoices(s *session, word string) []string {
	return slices.Concat(heuristicChoices(s, word), lab.AlgorithmNames(), s.Console.Lab.Problem().Searches())
}
