// Package batchfile is the format of batch output, as far as batch and report both need it.
// Stored files depend on these JSON names, and a job's identity on their order.
package batchfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

const (
	formatFamily = "pacrepl-batch/"
	// Format is the version that is written and read.
	Format = formatFamily + "1"
	// Opening begins every line, which tells a torn one from someone else's text.
	Opening = `{"format":"` + Format + `"`
)

// The faults of a line that cannot be read.
var (
	ErrForeign = errors.New("this is not a line of batch output")
	ErrTorn    = errors.New("this line is torn")
)

// Header is the first fields of every line.
type Header struct {
	Format string `json:"format"`
	// Job is a digest, a hyphen, and the job's number among identical rows.
	Job          string `json:"job"`
	ScriptDigest string `json:"scriptDigest"`
}

// CopyNumber tells apart the jobs of identical rows.
func CopyNumber(job string) string {
	_, number, _ := strings.Cut(job, "-")
	return number
}

// Settings are the options given that can change a job's outcome.
type Settings struct {
	Set     map[string]string `json:"set,omitempty"`
	Sandbox bool              `json:"sandbox,omitempty"`
	lab.Settings
	Limits
	Tolerance float64 `json:"tolerance,omitempty"`
}

// Limits are the settings that a retry may change.
type Limits struct {
	Timeout   float64 `json:"timeout,omitempty"`
	MaxNodes  int64   `json:"maxNodes,omitempty"`
	MaxMemory int64   `json:"maxMemory,omitempty"`
}

// Inputs are digests of what a job read, apart from the script and its --with files.
type Inputs struct {
	// Layout stands apart from its path, since a scenario and its map may be moved together.
	Layout string            `json:"layout,omitempty"`
	Files  map[string]string `json:"files,omitempty"`
}

// Stored is what every reader needs of a line. A reader embeds it beside the other fields that it wants.
type Stored struct {
	Header
	result.Outcome
	Expanded int64   `json:"expanded"`
	Seconds  float64 `json:"seconds"`
}

func (s *Stored) stored() *Stored { return s }

// HitLimit is also true of a search that a limit stopped with a plan in hand.
func (s *Stored) HitLimit() bool { return s.Status == result.Limited || s.Limit != "" }

// Parse reads one line into a struct that embeds Stored.
func Parse(text []byte, into interface{ stored() *Stored }) error {
	err := json.Unmarshal(text, into)
	_, isMalformed := errors.AsType[*json.SyntaxError](err)
	beginsLikeLine := bytes.HasPrefix(text, []byte(Opening)) || bytes.HasPrefix([]byte(Opening), text)
	line := into.stored()
	switch {
	case isMalformed && beginsLikeLine:
		return ErrTorn
	case line.Format != Format && strings.HasPrefix(line.Format, formatFamily):
		return fmt.Errorf("its format is %.40q, and this version of pacrepl knows only %s", line.Format, Format)
	case err != nil || line.Format != Format || line.Job == "" || line.Status == "":
		return ErrForeign
	}
	return nil
}

// LongestLine is the most bytes that a line may have.
const LongestLine = 1 << 30

// NewScanner also reads UTF-16, which is what PowerShell makes of redirected output.
func NewScanner(file io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 64<<10), LongestLine)
	return scanner
}

// Trim takes off space, and the byte order mark that joining files leaves in the middle.
func Trim(text []byte) []byte { return bytes.Trim(text, " \t\r\n\u00a0\ufeff") }
