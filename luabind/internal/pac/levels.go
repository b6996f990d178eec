package pac

import (
	"fmt"

	"github.com/pacrepl/pacrepl/internal/levelfile"
	"github.com/pacrepl/pacrepl/layouts"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// levels is pac.levels(file [, number]): the list of a file's Sokoban levels or,
// with a number, that level alone, whatever faults the others have. As with
// pac.layout, text of several lines stands for a file that holds it.
func (lib *Library) levels(f *vm.Frame) vm.Value {
	file, levels := lib.readLevels(f)
	convert := func(level levelfile.Level) vm.Value { return lib.newLevel(f, level) }
	if f.Arg(2).IsNil() {
		return ListOf(f.Runtime, levels, convert)
	}
	number, isNumber := f.Arg(2).Number()
	if !isNumber {
		f.Fail("bad argument #2 to '%s' (a level's number expected)", f.Name())
	}
	index := int(number)
	if float64(index) != number || index < 1 || index > len(levels) {
		f.FailWith(fmt.Errorf("%s:1: there is no level %v: the file has %d", file, number, len(levels)))
	}
	return convert(levels[index-1])
}

func (lib *Library) readLevels(f *vm.Frame) (file string, levels []levelfile.Level) {
	file, text := lib.fileOrTextArg(f)
	levels, err := levelfile.Parse(f.Context(), file, text)
	if err != nil {
		f.FailWith(err)
	}
	return file, levels
}

// newLevel makes {line, width, height, rows, player, boxes, targets}, where (0,0) is the top left.
func (lib *Library) newLevel(f *vm.Frame, level levelfile.Level) vm.Value {
	if level.Err != nil {
		f.FailWith(level.Err)
	}
	find := func(letters string) *vm.Table {
		list := f.NewTable(0)
		for x, y := range level.Find(letters) {
			f.Append(list, lib.point(layouts.Point{X: x, Y: y}))
			f.Poll()
		}
		return list
	}
	t := f.NewTable(0)
	f.SetField(t, "line", vm.Int(level.Line))
	f.SetField(t, "width", vm.Int(level.Width()))
	f.SetField(t, "height", vm.Int(len(level.Rows)))
	f.SetField(t, "rows", ListOf(f.Runtime, level.Rows, vm.Text))
	f.SetField(t, "player", find("@+").At(1))
	f.SetField(t, "boxes", find("$*").Value())
	f.SetField(t, "targets", find(".*+").Value())
	return t.Value()
}
