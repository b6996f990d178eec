package repl

import "testing"

func TestAbridgeCountsRowsAsAScreenDoes(t *testing.T) {
	for value, want := range map[string]string{
		"a\nb": "a\nb", "a\nb\nc": "a\nb", "abc\ndef": "abc\ndef", "ééééééé": "éééééé", "abcd\ne": "abcd",
	} {
		shown, isCut := abridge(value, 2, 3)
		if shown != want || isCut != (want != value) {
			t.Errorf("%q gave %q, %v; want %q", value, shown, isCut, want)
		}
	}
}
