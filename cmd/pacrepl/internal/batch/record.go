package batch

import (
	"bytes"
	"encoding/json"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/search"
)

// label is the part of an output line that is known before the job runs.
// Stored files depend on these names, and on how identify uses them.
type label struct {
	batchfile.Header
	// BuiltInDigest is only for a built-in script. Unlike ScriptDigest, it stays the same across upgrades.
	BuiltInDigest string `json:"builtInDigest,omitempty"`
	// Script and With are names for a report. They are no part of the identity.
	Script   string             `json:"script,omitempty"`
	With     []string           `json:"with,omitempty"`
	Instance map[string]string  `json:"instance"`
	Expected *result.Number     `json:"expected"`
	Settings batchfile.Settings `json:"settings"`
	// Rounding is how far the expected cost may be off for want of digits. It is no part of the identity.
	Rounding float64 `json:"rounding,omitempty"`
	// Retry holds the limits of a retry. Settings keep those of the first run, so that the job stays the same one.
	Retry *batchfile.Limits `json:"retry,omitempty"`
	// Inputs are filled in as the job runs, and Ratio and Suboptimal when it is judged.
	Inputs     *batchfile.Inputs `json:"inputs,omitempty"`
	Ratio      *float64          `json:"ratio,omitempty"`
	Suboptimal bool              `json:"suboptimal,omitempty"`
}

// searchName is an algorithm and a heuristic, as the output spells them.
type searchName struct {
	Algorithm string `json:"algorithm"`
	Heuristic string `json:"heuristic"`
}

// identify is the same for equal jobs, wherever their rows stand in the file, and whether or not a default was given.
func (l label) identify(name searchName) (string, error) {
	if l.Settings.Tuning == result.DefaultTuning(search.Algorithm(name.Algorithm)) {
		l.Settings.Tuning = result.Tuning{}
	}
	identity, err := json.Marshal(struct {
		searchName
		Instance map[string]string  `json:"instance"`
		Expected *result.Number     `json:"expected"`
		Settings batchfile.Settings `json:"settings"`
	}{name, l.Instance, l.Expected, l.Settings})
	return textfile.Digest(identity), err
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
	batchfile.Stored
	BuiltInDigest string `json:"builtInDigest"`
	// Inputs are nil in a line from before they were recorded.
	Inputs *batchfile.Inputs `json:"inputs"`
	plan
	Limits     batchfile.Limits `json:"settings"`
	Suboptimal bool             `json:"suboptimal"`
	Reason     string           `json:"reason"`

	// offset and length place a stored line in its file.
	offset, length int64
}

// parseResult identifies a job anew if its line spells out a default, which the stored identity may include.
func parseResult(line []byte) (r record, err error) {
	err = batchfile.Parse(line, &r)
	if err != nil || r.Tuning == (result.Tuning{}) || r.Tuning != result.DefaultTuning(r.Algorithm) {
		return r, err
	}
	var job struct {
		label
		searchName
	}
	if json.Unmarshal(line, &job) != nil {
		return r, batchfile.ErrForeign
	}
	identity, err := job.identify(job.searchName)
	r.Job = identity + "-" + batchfile.CopyNumber(r.Job)
	return r, err
}
