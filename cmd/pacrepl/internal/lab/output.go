package lab

import (
	"io"

	"github.com/pacrepl/pacrepl/internal/words"
)

// scriptOutput follows the lab's writer, which may change between commands.
type scriptOutput struct {
	lab         *Lab
	to          *io.Writer
	isSandboxed bool
}

func (o scriptOutput) Write(text []byte) (int, error) {
	if *o.to == nil || o.lab.isMuted {
		return len(text), nil
	}
	if o.isSandboxed {
		_, err := io.WriteString(*o.to, words.Safe(string(text)))
		return len(text), err
	}
	return (*o.to).Write(text)
}
