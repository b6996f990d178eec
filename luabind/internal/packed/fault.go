package packed

import (
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Fault is why a value cannot be packed.
type Fault struct {
	problem string
	// trail leads from the faulty part out to the whole.
	trail []step
}

type step struct {
	table *vm.Table
	key   vm.Value
}

// Describe names the faulty field, starting from what the whole is called.
func (f *Fault) Describe(whole string) string {
	const longestPath = 12
	path, paths := whole, map[*vm.Table]string{}
	for _, step := range slices.Backward(f.trail) {
		if earlier, isCycle := paths[step.table]; isCycle {
			return fmt.Sprintf("%s leads back to %s, a cycle", path, earlier)
		}
		if paths[step.table] = path; len(paths) <= longestPath {
			path += subscript(step.key)
		}
	}
	return path + " " + f.problem
}

func subscript(key vm.Value) string {
	if name, ok := key.Text(); ok && IsName(name) {
		return "." + name
	} else if ok {
		return "[" + Quote(name) + "]"
	}
	return fmt.Sprintf("[%s]", key)
}

func tooDeep() *Fault {
	return &Fault{problem: fmt.Sprintf("holds tables nested more than %d deep", MaxDepth)}
}

func tooLarge() *Fault {
	return &Fault{problem: fmt.Sprintf("takes it over the limit of %d MB", MaxSize>>20)}
}

// within adds a step to the trail. If the faulty part is a method of a table with a __name, such as a stack, the
// fault is put down to that table.
func (f *Fault) within(t *vm.Table, key vm.Value) {
	isMethod := t.Get(key).Function() != nil
	if isMethod && t.Metatable() != nil && t.Metatable().Field("__name").IsText() {
		f.problem = fmt.Sprintf("is a %s, which cannot be compared by value; use a plain table",
			t.Metatable().Field("__name"))
		return
	}
	f.trail = append(f.trail, step{t, key})
}

// faultOf says what is wrong with a value that is no table, and cannot be packed.
func faultOf(v vm.Value) *Fault {
	_, isSet := v.Set()
	switch {
	case v.IsNumber():
		return &Fault{problem: "is NaN"}
	case v.IsText() || isSet:
		return tooLarge()
	case v.IsNil():
		return &Fault{problem: "is nil"}
	}
	return &Fault{problem: fmt.Sprintf("is a %s, which cannot be compared by value", v.Type())}
}
