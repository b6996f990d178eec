//go:build race

package vm

// maxDepth is lower under the race detector, where a call takes 7 KB of Go's stack. To pass 512 MB is fatal.
const maxDepth = 50_000
