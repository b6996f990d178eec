package repl

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gofrs/flock"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

const (
	keptLines   = 1000
	longestLine = 4096
)

// history is the path of a text file with one entry a line. Each entry is
// appended as it is typed, under a lock, so sessions can share the file.
// History is a convenience: if the file cannot be used, the session goes on without.
type history string

func userHistory() history {
	if path, ok := os.LookupEnv("PACREPL_HISTORY"); ok {
		return history(path)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return history(filepath.Join(home, ".pacrepl_history"))
}

func isWorthKeeping(line string) bool {
	return strings.TrimSpace(line) != "" && len(line) <= longestLine && utf8.ValidString(line) && !strings.ContainsFunc(line, unicode.IsControl)
}

func (h history) locked(use func(path string)) {
	if h == "" {
		return
	}
	// The lock is a file of its own, because trimming replaces the history.
	if lock := flock.New(string(h) + ".lock"); lock.Lock() == nil {
		defer lock.Close()
		use(string(h))
	}
}

// load also trims a file that has grown long.
func (h history) load() (lines []string) {
	h.locked(func(path string) {
		text, _ := textfile.Read(textfile.OS{}, path)
		for _, line := range textfile.Lines(text) {
			if isWorthKeeping(line) {
				lines = append(lines, line)
			}
		}
		if len(lines) > 2*keptLines {
			lines = lines[len(lines)-keptLines:]
			_ = console.WriteWhole(path, []byte(strings.Join(lines, "\n")+"\n"))
		}
	})
	return lines
}

func (h history) add(line string) {
	h.locked(func(path string) {
		if file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
			_, _ = file.WriteString(line + "\n")
			_ = file.Close()
		}
	})
}
