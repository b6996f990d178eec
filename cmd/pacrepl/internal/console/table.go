package console

import (
	"fmt"
	"os"
	"strings"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

// CheckTable lets --csv replace only a table that has the same heading, and so never the instances or a class list.
func CheckTable(path string, heading []string) error {
	info, err := os.Stat(path)
	hasContents := err == nil && info.Mode().IsRegular() && info.Size() > 0
	if !hasContents {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	contents, err := textfile.Decode(path, file)
	if err == nil && strings.HasPrefix(contents, strings.Join(heading, ",")) {
		return nil
	}
	return fmt.Errorf("--csv %s holds something else, and is left alone; write to another file, or delete it", path)
}
