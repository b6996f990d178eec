//go:build !linux && !darwin

package stdlib

import "os"

// awaitInput leaves the waiting to the read.
func awaitInput(*os.File) bool { return true }
