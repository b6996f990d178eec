package cli

import "testing"

func TestTheDefaultMemoryOfGradeFitsTheContainer(t *testing.T) {
	for container, want := range map[int64]int64{256e6: 128e6, 768e6: 384e6, 64e9: 384e6} {
		got := defaultGradeMemory(container / 2)
		if got != want {
			t.Errorf("in %d bytes the default is %d, want %d", container, got, want)
		}
	}
}
