package repl

import "testing"

func TestShortFormsOfEditAndExplore(t *testing.T) {
	for short, want := range map[string]string{"e": "edit", "ex": "explore"} {
		found, err := findCommand(short)
		if err != nil || found.name != want {
			t.Errorf(":%s is %q, %v; want %s", short, found.name, err, want)
		}
	}
}
