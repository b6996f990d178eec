package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/pacrepl/pacrepl/"

// layers lists every package, or tree of packages, above all that it may import.
// Those on one line may not import each other.
var layers = [][]string{
	{"bench", "internal/licences", "cmd/pacrepl/internal/acceptance", "cmd/pacrepl/internal/scenetest"},
	{"cmd/pacrepl/internal/cli"},
	{"cmd/pacrepl/internal/grade", "cmd/pacrepl/internal/report"},
	{"cmd/pacrepl/internal/batch", "cmd/pacrepl/internal/repl"},
	{"cmd/pacrepl/internal/console"},
	{"cmd/pacrepl/internal/batchfile"},
	{"cmd/pacrepl/internal/lab", "cmd/pacrepl/internal/render"},
	{"cmd/pacrepl/internal/result"},
	{"luabind"},
	{"search", "layouts", "scripts", "internal/graphfile", "internal/levelfile"},
	{"internal/table", "internal/simulation"},
	{"internal/textfile"},
	{"internal/budget", "internal/fuzz", "internal/machine", "internal/tolerance", "internal/words"},
	{"internal/spelling"},
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// place finds a package's line of layers, and its entry there.
func place(t *testing.T, path string) (layer int, tree string) {
	t.Helper()
	if path == module+"cmd/pacrepl" {
		return 0, "cmd/pacrepl"
	}
	for layer, trees := range layers {
		for _, tree := range trees {
			if strings.HasPrefix(path+"/", module+tree+"/") {
				return layer, tree
			}
		}
	}
	t.Fatalf("%s is in no layer", path)
	return 0, ""
}

func TestImportsPointDown(t *testing.T) {
	t.Parallel()
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		paths := strings.Fields(line)
		layer, tree := place(t, paths[0])
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) {
				importedLayer, importedTree := place(t, imported)
				if importedTree != tree && importedLayer <= layer {
					t.Errorf("%s imports %s", paths[0], imported)
				}
			}
			if strings.Contains(imported, "gopher-lua") && !strings.HasPrefix(paths[0], module+"luabind") {
				t.Errorf("%s imports gopher-lua", paths[0])
			}
		}
	}
}

func TestLibrariesBringLittleWithThem(t *testing.T) {
	t.Parallel()
	for library, allowed := range map[string][]string{
		"search": {
			module + "search", module + "internal/budget", module + "internal/tolerance", module + "internal/simulation",
		},
		"luabind": {
			module + "luabind", module + "search", module + "layouts", module + "internal/",
			"github.com/yuin/gopher-lua", "golang.org/x/text",
		},
	} {
		for _, path := range goList(t, "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", module+library) {
			if !slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(path, prefix) }) {
				t.Errorf("%s depends on %s", library, path)
			}
		}
	}
}
