package batch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

const (
	formatFamily = "pacrepl-batch/"
	format       = formatFamily + "1"
	// lineOpening begins every line, which tells a torn one from someone else's text.
	lineOpening = `{"format":"` + format + `"`
	digestSize  = 12
)

// label is the part of an output line that is known before the job runs.
// Stored files depend on these names, and on how identify uses them.
type label struct {
	Format       string            `json:"format"`
	Job          string            `json:"job"`
	ScriptDigest string            `json:"scriptDigest"`
	Instance     map[string]string `json:"instance"`
	Expected     *result.Number    `json:"expected"`
	Settings     settings          `json:"settings"`
	// Rounding is how far the expected cost may be off for want of digits. It is no part of the identity.
	Rounding float64 `json:"rounding,omitempty"`
	// Retry holds the limits of a retry. Settings keep those of the first run, so that the job stays the same one.
	Retry *jobLimits `json:"retry,omitempty"`
	// Inputs are filled in as the job runs, and Ratio and Suboptimal when it is judged.
	Inputs     *inputs  `json:"inputs,omitempty"`
	Ratio      *float64 `json:"ratio,omitempty"`
	Suboptimal bool     `json:"suboptimal,omitempty"`
}

// settings are the options given that can change a job's outcome.
type settings struct {
	Set     map[string]string `json:"set,omitempty"`
	Sandbox bool              `json:"sandbox,omitempty"`
	Ties    string            `json:"ties,omitempty"`
	Weight  float64           `json:"weight,omitempty"`
	Width   int               `json:"width,omitempty"`
	jobLimits
	Tolerance float64 `json:"tolerance,omitempty"`
}

// jobLimits are the settings that a retry may change.
type jobLimits struct {
	Timeout   float64 `json:"timeout,omitempty"`
	MaxNodes  int64   `json:"maxNodes,omitempty"`
	MaxMemory int64   `json:"maxMemory,omitempty"`
}

// searchName is an algorithm and a heuristic, as the output spells them.
type searchName struct {
	Algorithm string `json:"algorithm"`
	Heuristic string `json:"heuristic"`
}

// identify is the same for equal jobs, wherever their rows stand in the file.
func (l label) identify(name searchName) (string, error) {
	identity, err := json.Marshal(struct {
		searchName
		Instance map[string]string `json:"instance"`
		Expected *result.Number    `json:"expected"`
		Settings settings          `json:"settings"`
	}{name, l.Instance, l.Expected, l.Settings})
	return digest(identity), err
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:digestSize])
}

// line is the output line of a run, without its newline.
func (l label) line(run *result.Run) ([]byte, error) {
	var line bytes.Buffer
	err := result.WriteJSON(&line, struct {
		label
		*result.Run
	}{l, run})
	return bytes.TrimSpace(line.Bytes()), err
}

// record is what resuming and the summary need of an output line.
type record struct {
	Format       string `json:"format"`
	Job          string `json:"job"`
	ScriptDigest string `json:"scriptDigest"`
	// Inputs are nil in a line from before they were recorded.
	Inputs *inputs `json:"inputs"`
	result.Outcome
	plan
	Limits     jobLimits `json:"settings"`
	Suboptimal bool      `json:"suboptimal"`
	Reason     string    `json:"reason"`
	Expanded   int64     `json:"expanded"`
	Seconds    float64   `json:"seconds"`

	// offset and length place a stored line in its file.
	offset, length int64
}

// hitLimit is also true of a search that a limit stopped with a plan in hand.
func (r record) hitLimit() bool { return r.Status == result.Limited || r.Limit != "" }

var errNotOutput = errors.New("this is not a line of batch output")

func parseResult(line []byte) (r record, err error) {
	err = json.Unmarshal(line, &r)
	if strings.HasPrefix(r.Format, formatFamily) && r.Format != format {
		return r, fmt.Errorf("its format is %s, and this version of pacrepl writes %s", r.Format, format)
	} else if err != nil || r.Format != format || r.Job == "" || r.Status == "" {
		return r, errNotOutput
	}
	return r, nil
}
