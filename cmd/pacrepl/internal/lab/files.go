package lab

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/scripts"
)

// findScript takes a path, else a name under ./scripts, else a built-in one.
func findScript(files fs.FS, wanted string) (name, source string, err error) {
	name, source, err = textfile.First(files, scriptPaths(wanted)...)
	if !errors.Is(err, fs.ErrNotExist) {
		return name, source, err
	}
	name, source, builtInErr := BuiltInScript(wanted)
	if builtInErr != nil && errors.Is(err, textfile.ErrFolder) {
		return "", "", fmt.Errorf("script %w", err)
	}
	return name, source, builtInErr
}

func scriptPaths(wanted string) []string {
	return []string{wanted, wanted + ".lua", "scripts/" + wanted, "scripts/" + wanted + ".lua"}
}

// ScriptFile is the file that a script's name stands for, unless it is built in or there is none.
func ScriptFile(name string) (path string, isOnDisk bool) {
	path, _, err := textfile.First(textfile.OS{}, scriptPaths(name)...)
	return path, err == nil
}

// BuiltInScript finds one by its name, with or without its folder and ending.
func BuiltInScript(wanted string) (name, source string, err error) {
	bare := strings.TrimSuffix(strings.TrimPrefix(wanted, "scripts/"), ".lua")
	name, source, err = textfile.First(scripts.Files, bare+".lua")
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
