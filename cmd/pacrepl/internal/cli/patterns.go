package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// expandPatterns replaces each name that holds * or ?, and is no file's own, with the files that match it. The shells
// of Windows leave that to the program. The system is named as by runtime.GOOS.
func expandPatterns(names []string, system string) (files []string, err error) {
	for _, name := range names {
		_, err := os.Lstat(name)
		if err == nil || !strings.ContainsAny(name, "*?") {
			files = append(files, name)
			continue
		}
		matches, err := filepath.Glob(globPattern(name, system))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if !isHidden(name) {
			matches = slices.DeleteFunc(matches, isHidden)
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("no file matches %s", name)
		}
		files = append(files, matches...)
	}
	return files, nil
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// wildPart is a part of a path that holds a wildcard.
var wildPart = regexp.MustCompile(`[^/\\:]*[*?][^/\\]*`)

// globPattern makes a bracket stand for itself and, on Windows, a letter for either of its cases.
func globPattern(name, system string) string {
	pattern := strings.ReplaceAll(name, "[", "[[]")
	if system != "windows" {
		return pattern
	}
	return wildPart.ReplaceAllStringFunc(pattern, inEitherCase)
}

func inEitherCase(part string) string {
	var pattern strings.Builder
	for _, r := range part {
		lower, upper := unicode.ToLower(r), unicode.ToUpper(r)
		if lower == upper {
			pattern.WriteRune(r)
		} else {
			pattern.WriteString("[" + string(lower) + string(upper) + "]")
		}
	}
	return pattern.String()
}
