package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// line is what a report needs of a line of batch output.
type line struct {
	batchfile.Stored
	Script   string            `json:"script"`
	With     []string          `json:"with"`
	Instance map[string]string `json:"instance"`
	Expected result.Number     `json:"expected"`
	Settings json.RawMessage   `json:"settings"`
	Inputs   json.RawMessage   `json:"inputs"`
	Retry    *struct{}         `json:"retry"`
	result.Search
	result.Traits
	Cost result.Number `json:"cost"`
}

// noAmount is the cost or the reward of a line that has none.
var noAmount = result.Number(math.NaN())

func isFinite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

// cutGlued parts a text before the next line that it holds, as when a torn file was joined to another.
func cutGlued(text []byte) (first, rest []byte) {
	next := 1 + bytes.Index(text[1:], []byte(batchfile.Opening))
	if next == 0 {
		return text, nil
	}
	return batchfile.Trim(text[:next]), text[next:]
}

// settings are a line's settings, sorted by what they belong to.
type settings struct {
	batchfile.Settings
	// others are the search's settings that result.Search has no field for, even unknown ones, as JSON.
	others string
	// conditions are the limits and the sandbox, as JSON.
	conditions string
}

func parseSettings(text []byte) (s settings, err error) {
	others := map[string]json.RawMessage{}
	if len(text) > 0 && errors.Join(json.Unmarshal(text, &s.Settings), json.Unmarshal(text, &others)) != nil {
		return s, batchfile.ErrForeign
	}
	conditions, err := json.Marshal(batchfile.Settings{Sandbox: s.Sandbox, Limits: s.Limits})
	if err != nil {
		return s, err
	}
	// A parameter makes another instance, and the tolerance changes only the verdict on a plan.
	for name := range strings.FieldsSeq("weight width ties set tolerance sandbox timeout maxNodes maxMemory") {
		delete(others, name)
	}
	if len(others) == 0 {
		others = nil
	}
	othersText, err := json.Marshal(others)
	s.others = string(othersText)
	s.conditions = string(conditions)
	return s, err
}
