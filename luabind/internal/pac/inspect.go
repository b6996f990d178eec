package pac

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

const (
	inspectWidth   = 78
	inspectDepth   = 8
	inspectEntries = 1000
)

// Inspect pretty-prints any value, and runs no Lua.
func (lib *Library) Inspect(v vm.Value) string {
	return (&inspector{Library: lib, budget: inspectEntries}).value(v)
}

// Brief is Inspect on one short line.
func (lib *Library) Brief(v vm.Value) string {
	return Abridged((&inspector{Library: lib, budget: 40, isFlat: true}).value(v))
}

// Abridged cuts text to a length that suits a message.
func Abridged(text string) string {
	const longest = 300
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}

type inspector struct {
	*Library
	enclosing []*vm.Table
	budget    int
	isFlat    bool
}

func (in *inspector) value(v vm.Value) string {
	if n, ok := v.Number(); ok && math.IsNaN(n) {
		return "nan"
	} else if ok {
		return packed.FormatNumber(n)
	}
	if text, ok := v.Text(); ok && len(text) > 1<<16 {
		return packed.Quote(text[:1<<16]) + "..."
	} else if ok {
		return packed.Quote(text)
	}
	if _, isSet := packed.SetOf(v); isSet {
		bytes, _ := in.codec.Bytes(v)
		return packed.View(bytes).String()
	}
	if at := v.Definition(); at.Chunk != nil {
		return fmt.Sprintf("<function %s:%d>", at.Chunk.Name, at.Line)
	}
	switch t := v.Table(); {
	case t == nil && v.Truthy() && v != vm.True:
		return "<" + v.Type().String() + ">"
	case t == nil:
		return v.String()
	case slices.Contains(in.enclosing, t):
		return "<cycle>"
	case len(in.enclosing) == inspectDepth:
		return "{...}"
	default:
		return in.table(t)
	}
}

func (in *inspector) table(t *vm.Table) string {
	in.enclosing = append(in.enclosing, t)
	defer func() { in.enclosing = in.enclosing[:len(in.enclosing)-1] }()
	c, isContainer := asContainer(t)
	if isContainer {
		return in.container(c)
	}
	var parts []string
	for key, value := range t.All {
		if in.budget--; in.budget < 0 {
			parts = append(parts, "...")
			break
		}
		label, isText := key.Text()
		switch {
		case vm.RawEqual(key, vm.Int(len(parts)+1)):
			label = ""
		case isText && packed.IsName(label):
			label += "="
		default:
			label = "[" + in.value(key) + "]="
		}
		parts = append(parts, label+in.value(value))
	}
	line := "{" + strings.Join(parts, ", ") + "}"
	if in.isFlat || (len(line)+2*len(in.enclosing) <= inspectWidth && !strings.Contains(line, "\n")) {
		return line
	}
	return "{\n  " + strings.ReplaceAll(fill(parts, inspectWidth-2*len(in.enclosing)), "\n", "\n  ") + "\n}"
}

// fill runs short parts together, and gives each other part a line.
func fill(parts []string, width int) string {
	const short = 12
	var lines []string
	for i, part := range parts {
		if last := len(lines) - 1; i > 0 && len(part) <= short && len(parts[i-1]) <= short && len(lines[last])+len(part)+2 <= width {
			lines[last] += " " + part + ","
		} else {
			lines = append(lines, part+",")
		}
	}
	return strings.Join(lines, "\n")
}

// wholeEntries is a limit only because tables that share their parts can spell out to any size.
const wholeEntries = 1_000_000

// InspectWhole is Inspect for someone who has asked to see every entry.
func (lib *Library) InspectWhole(v vm.Value) string {
	return (&inspector{Library: lib, budget: wholeEntries}).value(v)
}
