package console

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

// Output is a file that a flag asks for. Its Path is empty if the flag was not given.
type Output struct {
	Flag, Path string
	// Heading, for a CSV, is the first row of the only table that it may replace.
	Heading []string
	// MayHoldAnything is for a caller that appends, or that asks before it replaces.
	MayHoldAnything bool
}

// ErrIsInput matches the refusal of an output that the command also reads.
var ErrIsInput = errors.New("is a file that this command reads as input, and is left alone; write to another file")

// CheckOutputs refuses an output that cannot be written, or that would replace an input, another output, a script,
// batch output or someone else's table.
func CheckOutputs(inputs []string, outputs ...Output) error {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(o Output) bool { return o.Path == "" })
	for i, o := range outputs {
		if err := o.check(inputs); err != nil {
			return err
		}
		for _, other := range outputs[:i] {
			if areOneFile(o.Path, other.Path) {
				return fmt.Errorf("%s and %s both name %s; give each a file of its own", other.Flag, o.Flag, other.Path)
			}
		}
	}
	return nil
}

func (o Output) check(inputs []string) error {
	info, err := os.Stat(o.Path)
	switch {
	case strings.HasPrefix(o.Path, "-"):
		return fmt.Errorf("%s needs a file's name, but was given %s", o.Flag, o.Path)
	case err != nil:
		return checkFolder(o.Path)
	case info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", o.Path)
	case textfile.IsAmong(o.Path, inputs):
		return fmt.Errorf("%s %s %w", o.Flag, o.Path, ErrIsInput)
	case o.MayHoldAnything || IsStream(o.Path):
		return nil
	}
	return o.checkContents()
}

// checkContents catches "report --csv *.jsonl", where the first of the results is taken for the flag's value.
func (o Output) checkContents() error {
	file, err := os.Open(o.Path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.Path, err)
	}
	defer func() { _ = file.Close() }()
	start, err := textfile.Decode(o.Path, io.LimitReader(file, 1<<20))
	if err != nil {
		return err
	}
	isScriptOrResults := slices.Contains([]string{".lua", ".jsonl"}, strings.ToLower(filepath.Ext(o.Path)))
	for line := range strings.Lines(start) {
		isScriptOrResults = isScriptOrResults || bytes.HasPrefix(batchfile.Trim([]byte(line)), []byte(batchfile.Opening))
	}
	const advice = "and is left alone; write to another file"
	switch {
	case isScriptOrResults:
		return fmt.Errorf("%s %s is batch output or a script, %s", o.Flag, o.Path, advice)
	case start != "" && !strings.HasPrefix(start, strings.Join(o.Heading, ",")):
		return fmt.Errorf("%s %s holds something else, %s, or delete it", o.Flag, o.Path, advice)
	}
	return nil
}

func checkFolder(path string) error {
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// areOneFile also holds for a file that is yet to be made.
func areOneFile(a, b string) bool {
	shareFolder := textfile.IsAmong(filepath.Dir(a), []string{filepath.Dir(b)})
	return textfile.IsAmong(a, []string{b}) || (shareFolder && filepath.Base(a) == filepath.Base(b))
}

// Write renders a value, and then replaces the file with it. An empty path asks for nothing.
func Write[T any](path string, value T, render func(io.Writer, T) error) error {
	if path == "" {
		return nil
	}
	var contents bytes.Buffer
	if err := render(&contents, value); err != nil {
		return err
	}
	return WriteWhole(path, contents.Bytes())
}

// WriteWhole replaces a file's contents all at once, or not at all. It follows links, and keeps the file's mode.
// If the path [IsStream], it appends instead.
func WriteWhole(path string, contents []byte) error {
	if IsStream(path) {
		return appendToStream(path, contents)
	}
	_, err := os.Stat(path)
	isNew := err != nil
	if err := checkFolder(path); err != nil {
		return err
	}
	target, err := touch(path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := atomic.WriteFile(target, bytes.NewReader(contents)); err != nil {
		if isNew {
			_ = os.Remove(target)
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// touch lets the system create the file, so that it follows links and applies the umask. It returns the real path.
func touch(path string) (string, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return "", err
	}
	if err := file.Close(); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
