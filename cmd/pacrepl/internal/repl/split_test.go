package repl

import (
	"slices"
	"testing"
)

func TestBackslashesInWords(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		separator rune
		line      string
		want      []string
	}{
		{'\\', `bfs --svg out\a.svg`, []string{"bfs", "--svg", `out\a.svg`}},
		{'\\', `--html="C:\My Files\a.html" --dot '\\host\a b'`, []string{`--html=C:\My Files\a.html`, "--dot", `\\host\a b`}},
		{'\\', `"\\host\share\" out\ -w`, []string{`\\host\share\`, `out\`, "-w"}},
		{'\\', `--from '"Mill"'`, []string{"--from", `"Mill"`}},
		{'/', `--svg my\ out/a.svg`, []string{"--svg", "my out/a.svg"}},
	} {
		got, err := splitWords(c.line, c.separator)
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s gives %q, %v; want %q", c.line, got, err, c.want)
		}
	}
}
