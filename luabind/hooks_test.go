package luabind

import "testing"

func TestHookTableIsWhole(t *testing.T) {
	t.Parallel()
	for h, row := range hookTable {
		if row.name == "" || row.role == 0 {
			t.Errorf("hook %d has no row", h)
		}
		if (row.relay != nil) != (row.role&definesProblem != 0) {
			t.Errorf("%s: a submission must see the hooks that define the problem, and no others", row.name)
		}
	}
}
