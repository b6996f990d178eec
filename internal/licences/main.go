// Licences gathers into one file the licences of all that is linked into a program: its own module, the others, and Go.
// Run it in the program's module, with the Go that built the program.
//
//	go run ./internal/licences PROGRAM OUTPUT
package main

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)^(un)?licen[cs]e|^copying`)
	// noticeName matches what must go with a licence, but is none by itself.
	noticeName = regexp.MustCompile(`(?i)^(notice|patents)(\.txt|\.md)?$`)
)

// part is something that is linked in.
type part struct{ name, folder string }

func main() {
	err := run(context.Background(), os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "licences:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) != 2 {
		return errors.New("usage: licences PROGRAM OUTPUT")
	}
	parts, err := partsOf(ctx, args[0])
	if err != nil {
		return err
	}
	var text bytes.Buffer
	for _, p := range parts {
		err = p.writeLicences(&text)
		if err != nil {
			return err
		}
	}
	err = os.MkdirAll(filepath.Dir(args[1]), 0o755)
	if err != nil {
		return err
	}
	return os.WriteFile(args[1], text.Bytes(), 0o644)
}

// partsOf asks the program itself, since each system links other modules.
func partsOf(ctx context.Context, program string) ([]part, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	list := []string{"list", "-m", "-f", "{{.Path}} {{.Version}}\t{{.Dir}}", info.Main.Path}
	for _, module := range info.Deps {
		list = append(list, module.Path)
	}
	modules, err := askGo(ctx, list...)
	if err != nil {
		return nil, err
	}
	var parts []part
	for line := range strings.SplitSeq(modules, "\n") {
		name, folder, _ := strings.Cut(line, "\t")
		parts = append(parts, part{strings.TrimSpace(name), folder})
	}
	root, err := askGo(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	_, err = os.Stat(filepath.Join(root, "LICENSE"))
	if err != nil {
		// Some distributions move Go's licence. The Go project's modules have the same one.
		root = filepath.Join(root, "src", "vendor", "golang.org", "x", "sys")
	}
	return append(parts, part{"Go " + strings.TrimPrefix(info.GoVersion, "go"), root}), nil
}

func askGo(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimRight(string(out), "\r\n"), nil
}

// writeLicences fails for a part that has none, so that no archive goes out without one.
func (p part) writeLicences(out *bytes.Buffer) error {
	files, err := os.ReadDir(p.folder)
	if err != nil {
		return fmt.Errorf("%s: %w", p.name, err)
	}
	hasLicence := false
	for _, file := range files {
		isLicence := licenceName.MatchString(file.Name())
		if file.IsDir() || (!isLicence && !noticeName.MatchString(file.Name())) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(p.folder, file.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "==== %s: %s ====\n\n%s\n\n", p.name, file.Name(), bytes.TrimRight(text, "\r\n"))
		hasLicence = hasLicence || isLicence
	}
	if !hasLicence {
		return fmt.Errorf("%s has no licence file in %s", p.name, p.folder)
	}
	return nil
}
