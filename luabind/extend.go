package luabind

import (
	"context"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Extend runs one more script, as if it had been among [Options.With]. Undo puts back every global that it set, and
// the defaults, so that one runtime can try many ideas in turn. After an error that has been done already.
func (p *Problem) Extend(ctx context.Context, script *Script) (undo func(), err error) {
	w, rt := p.world, p.world.rt
	before := rt.NewTable(0)
	undo = func() {
		defer p.bindGlobals()
		_ = w.protect(context.WithoutCancel(ctx), func() { restore(rt, rt.Globals, before) })
	}
	err = w.protect(ctx, func() {
		restore(rt, before, rt.Globals)
		defaults := w.global("defaults").Table()
		if defaults != nil {
			own := rt.NewTable(0)
			restore(rt, own, defaults)
			rt.SetField(rt.Globals, "defaults", own.Value())
		}
		w.run(script)
	})
	if err != nil {
		undo()
		return nil, err
	}
	p.bindGlobals()
	return undo, nil
}

// restore gives a table the entries of another, and stores only those that differ.
func restore(rt *vm.Runtime, t, model *vm.Table) {
	var keys []vm.Value
	for _, table := range []*vm.Table{t, model} {
		for key := range table.All {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		if t.Get(key) != model.Get(key) {
			rt.Set(t, key, model.Get(key))
		}
	}
}
