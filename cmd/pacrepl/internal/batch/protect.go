package batch

import (
	"fmt"
	"maps"
	"os"
	"slices"
)

// outputIsInputError is the refusal of an output file that the batch also reads.
type outputIsInputError struct{ out string }

func (e outputIsInputError) Error() string {
	return fmt.Sprintf("--out %s is a file that this batch reads as input; it is as it was, so choose another", e.out)
}

// checkOutputIsNoInput covers the files that the command names. Workers see those that the script reads.
func (b *batch) checkOutputIsNoInput() error {
	if b.Out == "" {
		return nil
	}
	named := map[string]bool{b.Instances: true}
	for i := range b.suite.instances {
		_, file := b.layoutOf(&b.suite.instances[i])
		named[file] = true
	}
	if IsAmong(b.Out, slices.Collect(maps.Keys(named))) {
		return outputIsInputError{b.Out}
	}
	return nil
}

// IsAmong reports whether a file is one of others, under this name or another.
func IsAmong(path string, others []string) bool {
	wanted, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		info, err := os.Stat(other)
		return err == nil && os.SameFile(info, wanted)
	})
}
