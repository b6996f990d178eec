package budget

import (
	"syscall"
	"time"
)

// processorTime is what all the threads of this process have used.
func processorTime() time.Duration {
	const unit = 100 * time.Nanosecond
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user) // It fails only on a bad handle.
	length := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 + time.Duration(t.LowDateTime)) * unit
	}
	return length(kernel) + length(user)
}
