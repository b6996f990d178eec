package repl

import (
	"strings"

	"github.com/kballard/go-shellquote"
)

// splitWords splits a line as a shell would. Where a backslash is the separator of paths, it escapes nothing.
func splitWords(line string, separator rune) ([]string, error) {
	if separator != '\\' {
		return shellquote.Split(line)
	}
	const standIn = "\x00" // No path holds it.
	words, err := shellquote.Split(strings.ReplaceAll(line, `\`, standIn))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, standIn, `\`)
	}
	return words, err
}
