package stdlib

import "syscall"

func selectStdin(readable *syscall.FdSet, timeout *syscall.Timeval) error {
	return syscall.Select(1, readable, nil, nil, timeout)
}
