package layouts

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

//go:embed *.lay *.map
var builtin embed.FS

// Names lists the built-in layouts.
func Names() (names []string) {
	entries, _ := builtin.ReadDir(".")
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), path.Ext(entry.Name())))
	}
	return names
}

// Find loads a layout by its path in files, else by its name under layouts/
// there, else from those built in. The extension may be left out, and files may be nil.
func Find(files fs.FS, name string) (*Layout, error) {
	return FindContext(context.Background(), files, name)
}

// FindContext is [Find] within the time and memory limits of ctx. Once ctx is done it returns the cause.
func FindContext(ctx context.Context, files fs.FS, name string) (*Layout, error) {
	spellings := func(name string) []string { return []string{name, name + ".lay", name + ".map"} }
	file, text, err := textfile.FirstContext(ctx, files, append(spellings(name), spellings("layouts/"+name)...)...)
	fileErr := err
	if errors.Is(err, fs.ErrNotExist) {
		file, text, err = textfile.First(builtin, spellings(strings.TrimPrefix(name, "layouts/"))...)
	}
	if err != nil && errors.Is(fileErr, textfile.ErrFolder) {
		return nil, fmt.Errorf("layout %w", fileErr)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("layout %q: %w; built in are %s", name, fs.ErrNotExist, strings.Join(Names(), ", "))
	} else if err != nil {
		return nil, err
	}
	return parse(ctx, file, text)
}
