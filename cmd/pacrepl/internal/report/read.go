package report

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/internal/words"
)

// mostNamed is how many of a file's skipped lines get a warning each.
const mostNamed = 10

// fileReader adds one file's lines to a collection.
type fileReader struct {
	*collection
	name   string
	number int
	// faults describe the first of the lines that were skipped.
	faults     []string
	faultCount int
	hasForeign bool
}

// readFile skips and names a bad line, but refuses a file that holds only someone else's text.
func (c *collection) readFile(ctx context.Context, name string) error {
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name the files of batch output in it", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	c.files++
	rowsBefore := len(c.rows)
	r := fileReader{collection: c, name: name}
	scanner := batchfile.NewScanner(file)
	for r.number = 1; scanner.Scan(); r.number++ {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		r.readLine(batchfile.Trim(scanner.Bytes()))
	}
	if err := scanner.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", name, r.number, err)
	}
	return r.finish(len(c.rows) > rowsBefore)
}

func (r *fileReader) readLine(text []byte) {
	if len(text) == 0 || r.add(text) == nil {
		return
	}
	for len(text) > 0 {
		var first []byte
		first, text = cutGlued(text)
		if err := r.add(first); err != nil {
			r.skip(err)
		}
	}
}

func (r *fileReader) skip(cause error) {
	r.faultCount++
	r.hasForeign = r.hasForeign || !errors.Is(cause, batchfile.ErrTorn)
	if len(r.faults) < mostNamed {
		r.faults = append(r.faults, fmt.Sprintf("%s:%d: %v", r.name, r.number, cause))
	}
}

func (r *fileReader) finish(hasRows bool) error {
	if !hasRows && r.hasForeign {
		return fmt.Errorf("%s; report reads the files that 'pacrepl batch --out' writes", r.faults[0])
	}
	r.skipped += r.faultCount
	for _, fault := range r.faults {
		r.warnings = append(r.warnings, fault+"; it is left out")
	}
	if more := r.faultCount - len(r.faults); more > 0 {
		r.warnings = append(r.warnings, fmt.Sprintf("%s: %s left out", r.name, words.Plural(more, "more line")))
	}
	if !hasRows && r.faultCount == 0 {
		r.warnings = append(r.warnings, r.name+" is empty")
	}
	return nil
}
