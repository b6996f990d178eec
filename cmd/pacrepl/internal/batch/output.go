package batch

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/gofrs/flock"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
)

// outputFile is a file of results, locked against other runs until it is closed.
type outputFile struct {
	*os.File
	lock fileLock
	// stored is the file as it was found.
	stored
}

// lineCheck may refuse a stored line, or bring it up to date.
type lineCheck func(*record) error

type fileLock interface {
	TryLock() (bool, error)
	Close() error
}

func newLock(path string) fileLock {
	// NFS gives an exclusive lock only to a writer.
	return flock.New(path+lockSuffix, flock.SetFlag(os.O_RDWR|os.O_CREATE))
}

// openOutput reads the results that the file holds. It changes nothing in a file that it refuses.
func openOutput(path, scriptDigest string, lock fileLock, check lineCheck, warn func(...string)) (*outputFile, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; without --out the lines go to standard output", path)
	}
	// Windows cannot truncate a file that is opened to append.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	out := &outputFile{File: file, lock: lock}
	if err := out.resume(scriptDigest, check, warn); err != nil {
		return nil, errors.Join(err, file.Close(), out.lock.Close())
	}
	return out, nil
}

func (o *outputFile) resume(scriptDigest string, check lineCheck, warn func(...string)) error {
	isLocked, err := o.lock.TryLock()
	if err != nil {
		warn(fmt.Sprintf("cannot lock %s (%v); going on, so see that no other batch writes to it", o.Name(), err))
	} else if !isLocked {
		return fmt.Errorf("another batch is writing to %s; wait for it, or give each shard its own --out", o.Name())
	}
	o.stored, err = readOutput(o.Name(), o, scriptDigest, check)
	if err == nil && o.tornLine != nil {
		err = o.Truncate(o.size)
	}
	if err != nil {
		return err
	}
	if _, err = o.Seek(o.size, io.SeekStart); err == nil && o.lacksNewline {
		_, err = o.WriteString("\n")
	}
	return err
}

// lineOf reads a stored line again.
func (o *outputFile) lineOf(r record) ([]byte, error) {
	line := make([]byte, r.length)
	_, err := o.ReadAt(line, r.offset)
	return line, err
}

// takeBack hands over the lines of this run, and leaves the file as it was found.
func (o *outputFile) takeBack(take func(line []byte) error) error {
	scanner := newLineScanner(io.NewSectionReader(o, o.size, math.MaxInt64-o.size))
	var takeErr error
	for takeErr == nil && scanner.Scan() {
		line := bytes.TrimSpace(scanner.Bytes())
		if len(line) > 0 {
			takeErr = take(line)
		}
	}
	truncateErr := o.Truncate(o.size)
	_, writeErr := o.WriteAt(o.tornLine, o.size)
	return errors.Join(takeErr, scanner.Err(), truncateErr, writeErr)
}

func (o *outputFile) Close() error { return errors.Join(o.Sync(), o.File.Close(), o.lock.Close()) }

// stored is the whole lines of an output file, which fill its first size bytes.
type stored struct {
	results      map[string]record
	size         int64
	tornLine     []byte
	lacksNewline bool
}

func newLineScanner(file io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(file)
	scanner.Buffer(nil, batchfile.LongestLine)
	scanner.Split(scanWithNewline)
	return scanner
}

// readOutput refuses a file with a line of another script, or one that fails a check.
func readOutput(name string, file io.Reader, scriptDigest string, check lineCheck) (stored, error) {
	kept := stored{results: map[string]record{}}
	scanner := newLineScanner(file)
	for number := 1; scanner.Scan(); number++ {
		line := scanner.Bytes()
		isEnded := bytes.HasSuffix(line, []byte("\n"))
		text := batchfile.Trim(line)
		if len(text) > 0 {
			r, err := parseResult(text)
			if errors.Is(err, batchfile.ErrTorn) && !isEnded {
				kept.tornLine = bytes.Clone(line)
				break
			}
			if err == nil {
				err = check(&r)
			}
			if err == nil && r.ScriptDigest != scriptDigest {
				err = errors.New("it was made when the script or its --with files had different contents")
			}
			if err != nil {
				return kept, fmt.Errorf("%s:%d: %w; the file was left alone, so choose another --out", name, number, err)
			}
			r.Inputs = nil // Millions of records may be held.
			r.offset = kept.size + int64(bytes.Index(line, text))
			r.length = int64(len(text))
			kept.results[r.Job] = r
		}
		kept.size, kept.lacksNewline = kept.size+int64(len(line)), !isEnded
	}
	if err := scanner.Err(); err != nil {
		return kept, fmt.Errorf("%s: %w", name, err)
	}
	return kept, nil
}

func scanWithNewline(data []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, _, err = bufio.ScanLines(data, atEOF)
	if advance == 0 {
		return 0, nil, err
	}
	return advance, data[:advance], err
}
