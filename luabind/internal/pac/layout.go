package pac

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// Layout is the layout that the script is drawn on, or nil.
func (lib *Library) Layout() *layouts.Layout { return cmp.Or(lib.grid, lib.layout) }

// Maze is the Lua table of Layout, or Lua's nil.
func (lib *Library) Maze() vm.Value {
	if lib.grid != nil {
		return lib.gridTable
	}
	return lib.maze
}

// openLayout is pac.layout. The first layout that a script asks for is the one it is drawn on.
func (lib *Library) openLayout(f *vm.Frame) vm.Value {
	layout := lib.config.Layout
	if lib.layout != nil && (layout != nil || f.Arg(1).IsNil() || f.TextArg(1) == lib.layout.Name) {
		return lib.maze
	}
	f.NoteEffect(vm.ReadsOutside, f.Name())
	if layout == nil {
		if f.Arg(1).IsNil() {
			f.Fail("no layout was given, and pac.layout names no default")
		}
		var err error
		if layout, err = lib.findLayout(f.TextArg(1)); err != nil {
			f.FailWith(err)
		}
	}
	value := lib.newMaze(layout)
	if lib.layout == nil {
		lib.layout, lib.maze = layout, value
	}
	return value
}

func (lib *Library) findLayout(name string) (*layouts.Layout, error) {
	ctx := lib.rt.Context()
	if strings.Contains(name, "\n") {
		return layouts.ParseContext(ctx, "inline", strings.NewReader(name))
	}
	beside := lib.config.Beside(name)
	layout, besideErr := layouts.FindContext(ctx, lib.config.Files, beside)
	if beside == name || !errors.Is(besideErr, fs.ErrNotExist) {
		return layout, besideErr
	}
	layout, err := layouts.FindContext(ctx, lib.config.Files, name)
	if errors.Is(err, fs.ErrNotExist) && errors.Is(besideErr, textfile.ErrFolder) {
		return nil, besideErr
	}
	return layout, err
}
