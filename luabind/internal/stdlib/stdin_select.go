//go:build linux || darwin

package stdlib

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// awaitInput reports, after a moment at most, whether a read would return at once.
func awaitInput(input *os.File) bool {
	const moment = 50 * time.Millisecond
	if input.Fd() != 0 {
		return true // The host has put another file in its place.
	}
	var readable unix.FdSet
	readable.Set(0)
	timeout := unix.NsecToTimeval(moment.Nanoseconds())
	if _, err := unix.Select(1, &readable, nil, nil, &timeout); err != nil {
		return !errors.Is(err, unix.EINTR) // The read reports any other error.
	}
	return readable.IsSet(0)
}
