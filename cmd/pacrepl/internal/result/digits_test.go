package result_test

import (
	"math"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func TestRoundingKeepsEveryDifference(t *testing.T) {
	for want, numbers := range map[string][]result.Number{
		"3.14159 2 inf":       {math.Pi, 2, result.Number(math.Inf(1))},
		"2001.001":            {2001.001},
		"1234567.5":           {1234567.5},
		"7.45058e-08 0":       {7.450580596923828e-08, 0},
		"1.2345671 1.2345672": {1.2345671, 1.2345672},
		"0.3 0.3 3":           {0.3, 0.30000000000000004, 2.9999999999999996},
	} {
		var got []string
		for _, n := range numbers {
			got = append(got, result.DigitsFor(numbers...).Format(n))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
