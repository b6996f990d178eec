package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/internal/words"
)

// labelColumns name a row outright, the first for choice. answerColumns hold its expected cost, and name nothing.
var (
	labelColumns  = []string{"name", "label", "id"}
	answerColumns = []string{"expected", "optimal_length"}
)

const (
	layoutColumn, goalColumn = "layout", "goal"
	// separator cannot be in a clipped text, which has no control codes.
	separator = "\x00"
)

// cellTable keeps the cells of each instance, clipped, and knows in which columns the instances differ.
type cellTable struct {
	headings numbering[string]
	rows     []cellRow
	// values has those of every row, end to end, since there may be millions of rows.
	values  []byte
	columns map[string]*column
}

// cellRow has the number of a row's heading, and where its values end.
type cellRow struct{ heading, end int }

// column has the first value seen, and counts the rows that have that value.
type column struct {
	first string
	alike int
}

type cell struct{ name, value string }

func (t *cellTable) add(cells map[string]string) {
	if t.columns == nil {
		t.columns = map[string]*column{}
	}
	var names, values []string
	for _, name := range slices.SortedFunc(maps.Keys(cells), compareColumns) {
		value := cells[name]
		if value == "" {
			continue
		}
		name = clipName(name)
		if t.columns[name] == nil {
			t.columns[name] = &column{first: value}
		}
		if t.columns[name].first == value {
			t.columns[name].alike++
		}
		names = append(names, name)
		values = append(values, clipName(value))
	}
	t.values = append(t.values, strings.Join(values, separator)...)
	t.rows = append(t.rows, cellRow{int(t.headings.of(strings.Join(names, separator))), len(t.values)})
}

// compareColumns is the alphabet's order, but that a goal comes after its start. A line does not keep the table's.
func compareColumns(a, b string) int {
	switch {
	case a == goalColumn:
		return 1
	case b == goalColumn:
		return -1
	}
	return strings.Compare(a, b)
}

// clipName cuts the middle from a long text, since paths differ at their ends.
func clipName(text string) string {
	const half = scene.NameLength / 2
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > scene.NameLength {
		letters = slices.Concat(letters[:half], []rune("…"), letters[len(letters)-half:])
	}
	return words.Safe(string(letters))
}

// telling are the cells of a row that some other row does not share. A lone row has all of its own.
func (t *cellTable) telling(number int32) (cells []cell) {
	row, start := t.rows[number], 0
	if number > 0 {
		start = t.rows[number-1].end
	}
	values := strings.Split(string(t.values[start:row.end]), separator)
	for i, name := range strings.Split(t.headings.values[row.heading], separator) {
		if values[i] != "" && (t.columns[name].alike < len(t.rows) || len(t.rows) == 1) {
			cells = append(cells, cell{name, values[i]})
		}
	}
	return cells
}

// shared spells the cells that every row has.
func (t *cellTable) shared() (cells []string) {
	for _, name := range slices.Sorted(maps.Keys(t.columns)) {
		if t.columns[name].alike == len(t.rows) {
			cells = append(cells, name+"="+clipName(t.columns[name].first))
		}
	}
	return cells
}

// names can say what each instance is called. The instances are added in the order of their numbers.
type names struct {
	// columns are from the table of instances, and others from the command line. A label stands in for the first.
	columns, others cellTable
}

func (n *names) add(l *line, parameters map[string]string) {
	columns, others := map[string]string{}, map[string]string{}
	maps.Copy(others, parameters)
	for name, value := range l.Instance {
		_, isSet := parameters[name]
		switch {
		case name == layoutColumn:
			others[name] = value
		case !isSet && !slices.Contains(answerColumns, strings.ToLower(name)):
			columns[name] = value
		}
	}
	copyNumber := batchfile.CopyNumber(l.Job)
	if copyNumber != "1" {
		others["copy"] = copyNumber
	}
	n.columns.add(columns)
	n.others.add(others)
}

// shared is what the names leave out, since it is the same in every instance.
func (n *names) shared() []string {
	return append([]string{}, slices.Concat(n.columns.shared(), n.others.shared())...)
}

// of is empty if nothing in its line sets an instance apart.
func (n *names) of(instance int32) string {
	var parts []string
	for _, c := range slices.Concat(labelOrAll(n.columns.telling(instance)), n.others.telling(instance)) {
		if slices.Contains([]string{"name", "label", layoutColumn}, strings.ToLower(c.name)) {
			parts = append(parts, c.value)
		} else {
			parts = append(parts, c.name+"="+c.value)
		}
	}
	return scene.Clip(strings.Join(parts, " "), scene.StateLength)
}

func labelOrAll(cells []cell) []cell {
	for _, label := range labelColumns {
		at := slices.IndexFunc(cells, func(c cell) bool { return strings.EqualFold(c.name, label) })
		if at >= 0 {
			return cells[at : at+1]
		}
	}
	return cells
}
