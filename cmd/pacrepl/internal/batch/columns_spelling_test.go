package batch

import "testing"

func TestAMisspeltColumnIsRefused(t *testing.T) {
	t.Parallel()
	for column, isRefused := range map[string]bool{
		"tile": true, "Tiels": true, "tilles": true, "max_depth": true,
		"tiles": false, "comment": false, "sizes": false, "name": false, "m": false,
	} {
		s := &suite{table: &table{}, params: map[string]int{"size": 0, column: 1}}
		err := s.checkColumnsAreUsed([]string{"size", "tiles", "maxDepth", "game", "n"})
		if (err != nil) != isRefused {
			t.Errorf("%s: %v", column, err)
		}
	}
}
