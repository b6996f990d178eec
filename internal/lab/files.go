package lab

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/internal/words"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/scripts"
)

// trackedFiles is the operating system's files, noting each that is read.
type trackedFiles struct {
	opened map[string]bool
	// allowed, unless nil, are the only names that exist.
	allowed []string
}

func (t trackedFiles) only(names []string) trackedFiles {
	return trackedFiles{t.opened, append([]string{}, names...)}
}

func (t trackedFiles) Open(name string) (fs.File, error) {
	if t.allowed != nil && !slices.Contains(t.allowed, name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		t.opened[name] = true
	}
	return file, nil
}

// findScript takes a path, else a name under ./scripts, else a built-in one.
func findScript(files fs.FS, wanted string) (name, source string, err error) {
	name, source, err = textfile.First(files, wanted, wanted+".lua", "scripts/"+wanted, "scripts/"+wanted+".lua")
	if errors.Is(err, fs.ErrNotExist) {
		name, source, err = textfile.First(scripts.Files, strings.TrimSuffix(strings.TrimPrefix(wanted, "scripts/"), ".lua")+".lua")
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("script %q: %w; built in are %s", wanted, fs.ErrNotExist, strings.Join(ScriptNames(), ", "))
	}
	return name, source, err
}

func isBuiltIn(name, source string) bool {
	original, err := fs.ReadFile(scripts.Files, filepath.Base(name))
	return err == nil && string(original) == source
}

// LayoutNames lists the built-in layouts, and those under ./layouts.
func LayoutNames() []string {
	names := layouts.Names()
	entries, _ := os.ReadDir("layouts")
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == ".lay" || extension == ".map" {
			names = append(names, strings.TrimSuffix(entry.Name(), extension))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ScriptNames lists the built-in scripts.
func ScriptNames() []string {
	names, _ := fs.Glob(scripts.Files, "*.lua")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".lua")
	}
	return names
}

// scriptOutput follows the lab's writer, which may change between commands.
type scriptOutput struct {
	lab         *Lab
	to          *io.Writer
	isSandboxed bool
}

func (o scriptOutput) Write(text []byte) (int, error) {
	if *o.to == nil || o.lab.isMuted {
		return len(text), nil
	}
	if o.isSandboxed {
		_, err := io.WriteString(*o.to, words.Safe(string(text)))
		return len(text), err
	}
	return (*o.to).Write(text)
}
