package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

const (
	formatFamily = "pacrepl-batch/"
	format       = formatFamily + "1"
	// lineOpening begins every line that batch writes.
	lineOpening = `{"format":"` + format + `"`
)

var (
	errForeign = errors.New("this is not a line of batch output")
	errTorn    = errors.New("this line is torn")
)

// line is what a report needs of a line of batch output.
type line struct {
	Format       string            `json:"format"`
	Job          string            `json:"job"`
	ScriptDigest string            `json:"scriptDigest"`
	Instance     map[string]string `json:"instance"`
	Expected     amount            `json:"expected"`
	Settings     json.RawMessage   `json:"settings"`
	Inputs       json.RawMessage   `json:"inputs"`
	Retry        *struct{}         `json:"retry"`
	result.Outcome
	result.Search
	result.Traits
	Cost     amount  `json:"cost"`
	Expanded int64   `json:"expanded"`
	Seconds  float64 `json:"seconds"`
}

// amount is a cost or a reward, or NaN where a line has none.
type amount float64

func noAmount() amount { return amount(math.NaN()) }

func (a amount) isFinite() bool { return !math.IsNaN(float64(a)) && !math.IsInf(float64(a), 0) }

func (a *amount) UnmarshalJSON(text []byte) error {
	if string(text) == `"inf"` {
		*a = amount(math.Inf(1))
		return nil
	}
	return json.Unmarshal(text, (*float64)(a))
}

func parseLine(text []byte) (line, error) {
	l := line{Expected: noAmount(), Cost: noAmount()}
	err := json.Unmarshal(text, &l)
	_, isMalformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case isMalformed && beginsLikeLine(text):
		return l, errTorn
	case l.Format != format && strings.HasPrefix(l.Format, formatFamily):
		return l, fmt.Errorf("its format is %.40q, and this version of pacrepl reads %s", l.Format, format)
	case err != nil || l.Format != format || l.Job == "" || l.Status == "":
		return l, errForeign
	}
	return l, nil
}

func beginsLikeLine(text []byte) bool {
	return bytes.HasPrefix(text, []byte(lineOpening)) || bytes.HasPrefix([]byte(lineOpening), text)
}

// trim takes off space, and the byte order mark that joining files leaves in the middle.
func trim(text []byte) []byte { return bytes.Trim(text, " \t\r\n\u00a0\ufeff") }

// cutGlued parts a text before the next line that it holds, as when a torn file was joined to another.
func cutGlued(text []byte) (first, rest []byte) {
	next := 1 + bytes.Index(text[1:], []byte(lineOpening))
	if next == 0 {
		return text, nil
	}
	return trim(text[:next]), text[next:]
}

// settings are a line's settings, sorted by what they belong to.
type settings struct {
	// tuning has no algorithm or heuristic.
	tuning result.Search
	// parameters are those of --set, which make another instance.
	parameters map[string]string
	// conditions are all the rest, as JSON: limits, the sandbox, and any that a later release adds.
	conditions string
}

func parseSettings(text []byte) (settings, error) {
	var known struct {
		result.Search
		Set map[string]string `json:"set"`
	}
	var rest map[string]json.RawMessage
	if len(text) > 0 && errors.Join(json.Unmarshal(text, &known), json.Unmarshal(text, &rest)) != nil {
		return settings{}, errForeign
	}
	// The tolerance changes the verdict on a plan, and not the search.
	for _, name := range []string{"weight", "width", "ties", "set", "tolerance"} {
		delete(rest, name)
	}
	if len(rest) == 0 {
		rest = nil
	}
	conditions, err := json.Marshal(rest)
	return settings{known.Search, known.Set, string(conditions)}, err
}
