//go:build linux || darwin

package stdlib

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// awaitInput reports, after a moment at most, whether a read would return at once.
func awaitInput(input *os.File) bool {
	const moment = 50 * time.Millisecond
	if input.Fd() != 0 {
		return true // The host has put another file in its place.
	}
	var readable syscall.FdSet
	readable.Bits[0] = 1
	timeout := syscall.NsecToTimeval(moment.Nanoseconds())
	if err := selectStdin(&readable, &timeout); err != nil {
		return !errors.Is(err, syscall.EINTR) // The read reports any other error.
	}
	return readable.Bits[0] != 0
}
