package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPatternsMatchAsOnWindows(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("subs [1]", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"ada.lua", "Bo.LUA", "._ada.lua", "notes.txt"} {
		if err := os.WriteFile(filepath.Join("subs [1]", name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for pattern, want := range map[string]string{
		"subs [1]/*.lua": "subs [1]/Bo.LUA,subs [1]/ada.lua",
		"S*/b?.lua":      "subs [1]/Bo.LUA",
		"subs [1]/.*":    "subs [1]/._ada.lua",
		"absent.lua":     "absent.lua",
		"subs [1]/*.py":  "",
	} {
		files, err := expandPatterns([]string{pattern}, "windows")
		got := filepath.ToSlash(strings.Join(files, ","))
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%s gives %q, %v; want %q", pattern, got, err, want)
		}
	}
}
