//go:build !linux

package search

func adviseHugePages([]uint64) {}
