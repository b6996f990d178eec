//go:build !race

package vm

// maxDepth bounds the stack.
const maxDepth = 100_000
