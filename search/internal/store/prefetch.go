//go:build amd64 || arm64

package store

import "unsafe"

// prefetch starts some memory on its way into the cache. Unlike a read, it holds up nothing that follows it.
//
//go:noescape
func prefetch(a, b, c unsafe.Pointer)
