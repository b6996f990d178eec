// Package result is what commands find out, as plain values, and their JSON.
// The JSON names here are a promise to outside programs.
package result

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/pacrepl/pacrepl/luabind"
	"github.com/pacrepl/pacrepl/search"
)

// Status is how a command ended.
type Status string

// Mismatch is a plan that does not cost what was expected, Passed a heuristic that no random instance refuted,
// Compared a finished comparison, and Graded a class in which every submission has its mark.
// A run is Violated if it found no plan on an assumption that has since been refuted.
const (
	Solved       Status = "solved"
	Unsolvable   Status = "unsolvable"
	Mismatch     Status = "mismatch"
	Proved       Status = "proved"
	Passed       Status = "passed"
	Violated     Status = "violated"
	Inconclusive Status = "inconclusive"
	Compared     Status = "compared"
	Explored     Status = "explored"
	Suggested    Status = "suggested"
	Graded       Status = "graded"
	Failed       Status = "error"
	Limited      Status = "limit"
	Interrupted  Status = "interrupted"
)

// ExitCode is the process's exit code for a status.
func (s Status) ExitCode() int {
	switch s {
	case Solved, Proved, Passed, Compared, Explored, Suggested, Graded:
		return 0
	case Unsolvable, Mismatch, Violated:
		return 1
	case Limited, Inconclusive:
		return 3
	case Interrupted:
		return 130
	default:
		return 2
	}
}

// Outcome begins every result.
type Outcome struct {
	Status Status       `json:"status"`
	Limit  search.Limit `json:"limit,omitempty"`
	Error  string       `json:"error,omitempty"`
	// StoppedAt is what the script was doing when a limit or Ctrl-C stopped it, if it was running.
	StoppedAt *Place `json:"-"`

	cause error
}

// Place is a point in the running of a script.
type Place struct {
	IsLoading bool
	// Fault gives the line, and the callback and its state if there are any. It may be nil while loading.
	Fault *luabind.Error
}

// PlaceOf is where the script was when it failed with err, or nil if err is not the script's.
func PlaceOf(err error) *Place {
	fault, isScripts := errors.AsType[*luabind.Error](err)
	if !isScripts {
		return nil
	}
	return &Place{Fault: fault}
}

// Failure is the outcome of an error, which is no fault if ctx caused it.
func Failure(ctx context.Context, err error) Outcome {
	switch limit := search.LimitOf(ctx); limit {
	case "":
		return Outcome{Status: Failed, Error: err.Error(), cause: err}
	case search.LimitInterrupt:
		return Outcome{Status: Interrupted, Limit: limit, StoppedAt: PlaceOf(err)}
	default:
		return Outcome{Status: Limited, Limit: limit, StoppedAt: PlaceOf(err)}
	}
}

// LoadFailure is Failure for an error in loading.
func LoadFailure(ctx context.Context, err error) Outcome {
	outcome := Failure(ctx, err)
	if outcome.Status != Failed {
		outcome.StoppedAt = cmp.Or(outcome.StoppedAt, &Place{})
		outcome.StoppedAt.IsLoading = true
	}
	return outcome
}

// Number is a cost or an estimate. JSON has no infinity, so there it is "inf" or "-inf".
// NaN stands for no number: a dash in text, and null in JSON.
type Number float64

// String is for people: 932.8 and not 932.8000000000001. Numbers that a message compares need [SentenceDigits].
func (n Number) String() string { return SentenceDigits(n).Format(n) }

// Exact is for programs: the fewest digits that give the number back.
func (n Number) Exact() string {
	switch f := float64(n); {
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case math.IsNaN(f):
		return "-"
	case f == 0: // Negating a loss of zero gives -0.
		return "0"
	case f == math.Trunc(f) && math.Abs(f) < 1e21:
		return strconv.FormatFloat(f, 'f', 0, 64)
	case math.Abs(f) > 1 && math.Abs(f) < 1e21:
		return strconv.FormatFloat(f, 'f', -1, 64)
	default:
		return strconv.FormatFloat(f, 'g', -1, 64)
	}
}

// MarshalJSON writes a number, or an infinity as a string.
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(n), 0) {
		return json.Marshal(n.Exact())
	}
	if math.IsNaN(float64(n)) {
		return []byte("null"), nil
	}
	return []byte(n.Exact()), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (n *Number) UnmarshalJSON(text []byte) error {
	if string(text) == `"inf"` {
		*n = Number(math.Inf(1))
		return nil
	}
	return json.Unmarshal(text, (*float64)(n))
}

// WriteJSON writes a result on one line.
func WriteJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Threading is how many threads some work used.
type Threading struct {
	Threads int `json:"threads,omitempty"`
	// Hindrance says what kept it on one, if something did.
	Hindrance string `json:"hindrance,omitempty"`
}

// ThreadingOf converts the engine's account.
func ThreadingOf(c search.Concurrency) Threading {
	threading := Threading{Threads: max(c.Threads, 1)}
	if c.Hindrance != nil {
		threading.Hindrance = c.Hindrance.Error()
	}
	return threading
}
