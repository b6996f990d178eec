package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGathersTheLicencesOfWhatIsLinked(t *testing.T) {
	program := filepath.Join(t.TempDir(), "program")
	_, err := askGo(t.Context(), "build", "-o", program, "../../luabind/internal/showform")
	if err != nil {
		t.Fatal(err)
	}
	output := filepath.Join(t.TempDir(), "new", "LICENSES.txt")
	err = run(t.Context(), []string{program, output})
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	for words, isWanted := range map[string]bool{
		"==== github.com/pacrepl/pacrepl: LICENSE": true,
		"Yusuke Inuzuka": true,
		"==== Go ":       true,
		"cobra":          false,
	} {
		if bytes.Contains(text, []byte(words)) != isWanted {
			t.Errorf("whether it has %q should be %v", words, isWanted)
		}
	}
}

func TestRefusesAModuleWithNoLicence(t *testing.T) {
	folder := t.TempDir()
	err := os.WriteFile(filepath.Join(folder, "NOTICE"), []byte("Not a licence."), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	err = part{"bare", folder}.writeLicences(new(bytes.Buffer))
	if err == nil || !strings.Contains(err.Error(), "bare has no licence") {
		t.Error(err)
	}
}
