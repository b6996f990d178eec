package batch

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
)

const (
	mapColumn, startColumn, goalColumn, lengthColumn = "map", "start", "goal", "optimal_length"
	widthColumn, heightColumn                        = "width", "height"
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
	t.columns = []string{"bucket", mapColumn, widthColumn, heightColumn, startColumn, goalColumn, lengthColumn}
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

// roundingOf is half a unit of a length's last decimal. A length with no decimals is exact.
func roundingOf(length string) float64 {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(length), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	shift, _ := strconv.Atoi(exponent) // No exponent is 0.
	decimals := len(fraction) - shift
	if fraction == "" || decimals <= 0 {
		return 0
	}
	return math.Pow10(-decimals) / 2
}

// mapSize is a scenario's width and height, as written.
type mapSize struct{ Width, Height string }

// mapSize is nil unless the instance is a scenario's.
func (s *suite) mapSize(in instance) *mapSize {
	if !s.isScenario {
		return nil
	}
	return &mapSize{in.cell(s.find(widthColumn)), in.cell(s.find(heightColumn))}
}

func (m mapSize) check(name string, layout *layouts.Layout) error {
	width, widthErr := strconv.Atoi(m.Width)
	height, heightErr := strconv.Atoi(m.Height)
	if widthErr == nil && heightErr == nil && width == layout.Width && height == layout.Height {
		return nil
	}
	return fmt.Errorf("the scenario is for a map of %s x %s (width x height), but %s is %d x %d",
		m.Width, m.Height, name, layout.Width, layout.Height)
}
