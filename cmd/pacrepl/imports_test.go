package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/pacrepl/pacrepl/"

// layers lists each package, or tree of packages, above all that it may import.
var layers = []string{
	"cmd", "internal/cli", "internal/batch", "internal/repl", "internal/console", "internal/lab", "internal/report",
	"luabind", "search", "layouts", "scripts", "internal/machine", "internal/textfile",
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(path+"/", module+layer+"/") })
}

func TestImportsPointDown(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) < layerOf(paths[0]) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
			if strings.Contains(imported, "gopher-lua") && !strings.HasPrefix(paths[0], module+"luabind") {
				t.Errorf("%s imports gopher-lua", paths[0])
			}
		}
	}
}

func TestLibrariesBringLittleWithThem(t *testing.T) {
	for library, allowed := range map[string][]string{
		"search":  {module + "search"},
		"luabind": {module + "luabind", module + "search", module + "layouts", module + "internal/textfile", "github.com/yuin/gopher-lua", "golang.org/x/text"},
	} {
		for _, path := range goList(t, "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", module+library) {
			if !slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(path, prefix) }) {
				t.Errorf("%s depends on %s", library, path)
			}
		}
	}
}
