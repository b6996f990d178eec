package store

import (
	"syscall"
	"unsafe"
)

// adviseHugePages spares a large table that is probed at random most of its
// TLB misses. It is only advice, and the kernel may ignore it.
func adviseHugePages(slots []uint64) {
	_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&slots[0])), 8*len(slots)), syscall.MADV_HUGEPAGE)
}
