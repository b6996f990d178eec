package form

import (
	"fmt"
	"strconv"
	"strings"
)

var typeSuffixes = [...]string{Boolean: ":boolean", Numeric: ":number", Guarded: ":number?"}

// String prints the form, one statement a line. A type with a question mark is Guarded.
func (n *Node) String() string { return n.format("\n") }

func (n *Node) format(newline string) string {
	switch n.Op {
	case Nil, True, False:
		return string(n.Op)
	case Number:
		return fmt.Sprint(n.Number)
	case Text:
		return strconv.Quote(n.Text)
	case Object:
		return "<" + n.Name + ">"
	case Local:
		return n.Text + typeSuffixes[n.Type]
	}
	text := "(" + string(n.Op) + typeSuffixes[n.Type]
	if n.Text != "" {
		text += " " + n.Text
	}
	if n.Op == Goto || n.Op == Label {
		text += fmt.Sprint(" ", n.Number)
	}
	for _, local := range n.Declared {
		text += " " + local.Name
	}
	for _, hoisted := range n.Hoisted {
		text += " (hoisted " + hoisted.format(newline) + ")"
	}
	if n.Inlined != nil {
		return text + " " + n.Args[0].format(newline) + " => " + n.Inlined.format(newline) + ")"
	}
	separator := " "
	if n.Op == Block {
		newline += "  "
		separator = newline
	}
	parts := []string{text}
	for _, arg := range n.Args {
		parts = append(parts, arg.format(newline))
	}
	return strings.Join(parts, separator) + ")"
}
