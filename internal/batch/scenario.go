package batch

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

const (
	mapColumn, startColumn, goalColumn, lengthColumn = "map", "start", "goal", "optimal_length"
	// scenarioTolerance allows for lengths that are printed to six digits.
	scenarioTolerance = 1e-5
)

var (
	scenarioVersion = regexp.MustCompile(`^\s*(?i:version)[ \t]+1(\.0)?\n`)
	// The map's name may hold spaces, so the numbers around it decide where it ends.
	scenarioRow = regexp.MustCompile(`^\s*(\d+)\s+(\S.*?)` + strings.Repeat(`\s+(\d+)`, 6) + `\s+(\S+)$`)
)

// parseScenario reads Moving AI's .scen format.
func (t *table) parseScenario(text string) error {
	t.columns = []string{"bucket", mapColumn, "width", "height", startColumn, goalColumn, lengthColumn}
	hasVersion := false
	for number, line := range textfile.Lines(text) {
		if line == "" {
			continue
		} else if scenarioVersion.MatchString(line + "\n") {
			hasVersion = true
			continue
		} else if !hasVersion {
			return t.faultf(number, `a scenario file begins with "version 1"`)
		}
		f := scenarioRow.FindStringSubmatch(line)
		if f == nil || endsInNumber(f[2]) {
			return t.faultf(number, "a scenario has nine fields with tabs between: bucket, map, width, height, start x, start y, goal x, goal y, optimal length")
		}
		if err := t.add(number, []string{f[1], f[2], f[3], f[4], f[5] + "," + f[6], f[7] + "," + f[8], f[9]}); err != nil {
			return err
		}
	}
	return nil
}

// endsInNumber spots a map's name that has swallowed a field too many.
func endsInNumber(name string) bool {
	space := strings.LastIndexAny(name, " \t")
	_, err := strconv.ParseFloat(name[space+1:], 64)
	return space >= 0 && err == nil
}

// mapBeside finds a scenario's map, whose folder as written is its author's.
func (t *table) mapBeside(name string) string {
	return filepath.Join(filepath.Dir(t.file), name[strings.LastIndexAny(name, `/\`)+1:])
}
