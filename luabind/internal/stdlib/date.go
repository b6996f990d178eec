package stdlib

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// dateLayouts are the conversions of C's strftime that Go has a layout for.
var dateLayouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'c': time.ANSIC, 'd': "02", 'D': "01/02/06", 'e': "_2",
	'F': time.DateOnly, 'H': "15", 'I': "03", 'j': "002", 'm': "01", 'M': "04", 'p': "PM", 'R': "15:04", 'S': "05",
	'T': time.TimeOnly, 'x': "01/02/06", 'X': time.TimeOnly, 'y': "06", 'Y': "2006", 'z': "-0700", 'Z': "MST", '%': "%",
}

func date(f *vm.Frame) vm.Value {
	when := time.Now()
	if !f.Arg(2).IsNil() {
		when = time.Unix(int64(f.NumberArg(2)), 0)
	}
	format, inUTC := strings.CutPrefix(f.OptionalText(1, "%c"), "!")
	if inUTC {
		when = when.UTC()
	}
	if format == "*t" {
		return dateTable(f, when)
	}
	out := builder{frame: f}
	for {
		literal, rest, found := strings.Cut(format, "%")
		if out.add(literal); !found {
			return out.value()
		}
		switch {
		case strings.HasPrefix(rest, "w"):
			out.add(strconv.Itoa(int(when.Weekday())))
		case rest != "" && dateLayouts[rest[0]] != "":
			out.add(when.Format(dateLayouts[rest[0]]))
		default:
			f.BadArg(1, fmt.Sprintf("invalid conversion '%%%.1s'", rest))
		}
		format = rest[1:]
	}
}

func dateTable(f *vm.Frame, when time.Time) vm.Value {
	table := f.NewTable(0)
	values := []int{when.Year(), int(when.Month()), when.Day(), when.Hour(), when.Minute(), when.Second(), int(when.Weekday()) + 1, when.YearDay()}
	for i, name := range []string{"year", "month", "day", "hour", "min", "sec", "wday", "yday"} {
		f.SetField(table, name, vm.Int(values[i]))
	}
	f.SetField(table, "isdst", vm.Bool(when.IsDST()))
	return table.Value()
}

func timestamp(f *vm.Frame) vm.Value {
	if f.Arg(1).IsNil() {
		return vm.Number(float64(time.Now().Unix()))
	}
	const required = -1
	field := func(name string, otherwise int) int {
		if number, ok := f.Index(f.TableArg(1).Value(), vm.Text(name)).AsNumber(); ok {
			return int(number)
		} else if otherwise == required {
			f.Fail("field '%s' missing in date table", name)
		}
		return otherwise
	}
	day, month, year := field("day", required), time.Month(field("month", required)), field("year", required)
	return vm.Number(float64(time.Date(year, month, day, field("hour", 12), field("min", 0), field("sec", 0), 0, time.Local).Unix()))
}
