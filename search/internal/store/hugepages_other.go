//go:build !linux

package store

func adviseHugePages([]uint64) {}
