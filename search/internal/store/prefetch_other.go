//go:build !amd64 && !arm64

package store

import "unsafe"

func prefetch(_, _, _ unsafe.Pointer) {}
