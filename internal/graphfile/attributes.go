package graphfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	attributeList = regexp.MustCompile(`[\s,]\{('.*)?\}$`)
	// attribute is the first of a Python dictionary's items. A value may be wrapped, as in np.float64(2.5).
	attribute = regexp.MustCompile(
		`^'([^']*)': (?:'([^']*)'|np\.\w+\(([^()]*)\)|("[^"]*"|\[[^\]]*\]|\([^)]*\)|<[^>]*>|[^,{]*))(?:, |$)`)
)

// attributeReader reads the lines that networkx writes, such as A B {'weight': 4}, as rows with a header each.
type attributeReader struct{ rows rowReader }

// read reports whether the line is of that form.
func (a *attributeReader) read(p *parser, line string) (bool, error) {
	if !strings.HasSuffix(line, "}") {
		return false, nil
	}
	at := attributeList.FindStringIndex(line)
	if at == nil {
		return false, nil
	}
	ends, err := p.split(line[:at[0]], separators, -1)
	if err != nil || len(ends) != 2 {
		return false, nil //nolint:nilerr // The reader of plain lines reports the fault.
	}
	names := []string{cmp.Or(p.From, "from"), cmp.Or(p.To, "to")}
	cells := slices.Clone(ends)
	for rest := line[at[0]+2 : len(line)-1]; rest != ""; {
		item := attribute.FindStringSubmatch(rest)
		if item == nil {
			return true, p.faultf("expected attributes such as {'weight': 4}, but found '%.200s'", rest)
		}
		names = append(names, item[1])
		cells = append(cells, item[2]+item[3]+item[4])
		rest = rest[len(item[0]):]
	}
	before := a.rows.columns
	if !slices.Equal(names, before.names) {
		a.rows.columns, err = p.columnsOf(names)
		if err != nil {
			return true, err
		}
		if before.names != nil && before.nameOfCost() != a.rows.nameOfCost() {
			return true, p.faultf("this edge's cost is %s, but that on line %d is %s; give every edge the same attribute",
				a.rows.nameOfCost(), before.line, before.nameOfCost())
		}
	}
	return true, a.rows.read(p, cells)
}
