package table

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	fraction = regexp.MustCompile(`^[+-]?\d*[.,]\d+([eE][+-]?\d+)?$`)
	// thousands is a fraction that could as well be a whole number, with its digits in groups.
	thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// Decimals reads the numbers of one table, whose decimal mark may be a point or a comma.
type Decimals struct{ point, comma markUse }

// markUse is how a table uses one mark.
type markUse struct {
	// isDecimal is true once a number such as 1,5 has shown what the mark means.
	isDecimal bool
	// doubtful is the first number such as 1,500.
	doubtful string
	line     int
}

// WithPoint gives a cell with any decimal comma made a point. That is right only if Check later finds no fault.
func (d *Decimals) WithPoint(line int, cell string) string {
	use := &d.point
	if strings.Contains(cell, ",") {
		use = &d.comma
	} else if use.isDecimal && use.doubtful != "" || !strings.Contains(cell, ".") {
		return cell
	}
	switch {
	case !fraction.MatchString(cell):
		return cell
	case !thousands.MatchString(cell):
		use.isDecimal = true
	case use.doubtful == "":
		use.doubtful = cell
		use.line = line
	}
	return strings.Replace(cell, ",", ".", 1)
}

// Check refuses a number such as 1,500 unless the others show what its mark means. A point is taken as
// decimal unless something speaks against it: a decimal comma, or the semicolons that go with one.
func (d *Decimals) Check(delimiter rune) (line int, err error) {
	use := d.comma
	if use.doubtful == "" || d.comma.isDecimal && !d.point.isDecimal {
		use = d.point
		if use.doubtful == "" || !d.comma.isDecimal && (d.point.isDecimal || delimiter != ';') {
			return 0, nil
		}
	}
	whole, part := use.doubtful[:len(use.doubtful)-4], use.doubtful[len(use.doubtful)-3:]
	return use.line, fmt.Errorf("%s may be in thousands or have decimals; write %s%s or %[2]s.%[3]s0",
		use.doubtful, whole, part)
}
