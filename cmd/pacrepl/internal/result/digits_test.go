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

func TestSentencesLoseOnlyNoise(t *testing.T) {
	for want, numbers := range map[string][]result.Number{
		"932.8 0.3 12345.67":               {932.8000000000001, 0.30000000000000004, 12345.67},
		"1.0009765838 68719479864":         {1.000976583804004, 68719479864},
		"10.000000001 10000000000.5":       {10.000000001, 10000000000.5},
		"1234567890123.5":                  {1234567890123.5},
		"123456789012345 9007199254740991": {123456789012345.02, 1<<53 - 1},
		"1.5 1.500000000001":               {1.5, 1.500000000001},
	} {
		var got []string
		for _, n := range numbers {
			got = append(got, result.SentenceDigits(numbers...).Format(n))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	got := result.Number(68719479864.00001).Short()
	if got != "68719479864" {
		t.Errorf("a large cost is shortened to %s", got)
	}
}

func TestAMismatchShowsItsDifference(t *testing.T) {
	run := result.Run{Cost: new(result.Number(932.8000000000001))}
	run.Expect(932.8, 0)
	if run.Reason != "expected cost 932.8, but the plan costs 932.8000000000001" {
		t.Error(run.Reason)
	}
}
