package batch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/internal/spelling"
)

var (
	// tuningFlags are easily taken for columns that set the search.
	tuningFlags = []string{"weight", "width"}
	// labelColumns plainly only tell rows apart.
	labelColumns = []string{"id", "name", "label", "note"}
)

// matchCase offers a column such as "Tiles" to a script that asks for "tiles", and reports whether it did.
func (s *suite) matchCase(asked []string) (isChanged bool) {
	for _, column := range s.columns {
		at, isParam := s.params[column]
		if !isParam || slices.Contains(asked, column) {
			continue
		}
		for _, name := range asked {
			_, isOffered := s.params[name]
			if !isOffered && strings.EqualFold(name, column) {
				s.params[name] = at
				isChanged = true
			}
		}
	}
	return isChanged
}

// checkColumnsAreUsed refuses a table whose rows would all solve the script's own instance.
func (s *suite) checkColumnsAreUsed(asked []string) error {
	err := s.checkSpelling(asked)
	if err != nil {
		return err
	}
	columns := slices.Collect(maps.Keys(s.params))
	isAsked := func(column string) bool { return slices.Contains(asked, column) }
	isData := func(column string) bool {
		return !slices.Contains(slices.Concat(tuningFlags, labelColumns), strings.ToLower(column))
	}
	if s.find(layoutColumn) >= 0 || slices.ContainsFunc(columns, isAsked) || !slices.ContainsFunc(columns, isData) {
		return nil
	}
	return fmt.Errorf("the script asks for none of the columns of %s (%s); it asks for %s. "+
		"Name the columns after its parameters, and leave an empty row under any title",
		s.file, strings.Join(s.columns, ", "), cmp.Or(strings.Join(asked, ", "), "no parameters"))
}

// checkSpelling refuses an unread column whose name is nearly that of a parameter which has no column.
func (s *suite) checkSpelling(asked []string) error {
	for _, column := range slices.Sorted(maps.Keys(s.params)) {
		isAsked := slices.ContainsFunc(asked, func(name string) bool { return strings.EqualFold(name, column) })
		isReserved := slices.Contains(slices.Concat(tuningFlags, labelColumns), strings.ToLower(column))
		if isAsked || isReserved || s.isScenario {
			continue
		}
		for _, name := range asked {
			_, isOffered := s.params[name]
			if !isOffered && isNearMiss(column, name) {
				return fmt.Errorf("%s has the column %q, but the script asks for %q; "+
					"correct the name or, if the column is only a label, give it a name less alike", s.file, column, name)
			}
		}
	}
	return nil
}

// isNearMiss allows for case, separators and one slip, such as two letters swapped. Short names are all alike.
func isNearMiss(column, name string) bool {
	const shortest = 4
	separators := strings.NewReplacer("_", "", "-", "", " ", "")
	column = separators.Replace(strings.ToLower(column))
	name = separators.Replace(strings.ToLower(name))
	if max(len(column), len(name)) < shortest {
		return column == name
	}
	for i := 1; i < len(name); i++ {
		if column == name[:i-1]+name[i:i+1]+name[i-1:i]+name[i+1:] {
			return true
		}
	}
	return spelling.Distance(column, name) <= 1
}

// idleColumnWarnings name the columns that look like parameters but have no effect.
func (s *suite) idleColumnWarnings(asked []string, set map[string]string) (warnings []string) {
	for _, column := range slices.Sorted(maps.Keys(s.params)) {
		flag := strings.ToLower(column)
		_, isSet := set[column]
		isAsked := slices.ContainsFunc(asked, func(name string) bool { return strings.EqualFold(name, column) })
		if isSet {
			warnings = append(warnings, fmt.Sprintf("--set %s overrides the column of that name", column))
		} else if !isAsked && slices.Contains(tuningFlags, flag) {
			warnings = append(warnings, fmt.Sprintf(
				"the column %q does nothing, as the script never reads it; to set the search's %s, use --%[2]s",
				column, flag))
		}
	}
	return warnings
}
