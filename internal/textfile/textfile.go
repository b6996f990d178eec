// Package textfile reads text as people save it.
package textfile

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes of text in one file.
const MaxSize = 128 << 20

// Decode reads all the text, honouring a byte order mark.
func Decode(name string, r io.Reader) (string, error) {
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxSize+1))
	if size > MaxSize {
		err = fmt.Errorf("%s is over the limit of %d MB", name, MaxSize>>20)
	}
	return text.String(), err
}

// Read is Decode for a file of files, or of the operating system if files is nil.
func Read(files fs.FS, name string) (string, error) {
	var file fs.File
	var err error
	if files != nil {
		file, err = files.Open(name)
	} else {
		file, err = os.Open(name)
	}
	if err != nil {
		return "", err
	}
	defer file.Close()
	return Decode(name, file)
}

// Lines splits text at any kind of line end, and trims the space that ends each line.
func Lines(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\u00a0")
	}
	return lines
}
