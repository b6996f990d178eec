//go:build unix

package batch

import (
	"os"
	"os/exec"
	"syscall"
)

// lockSuffix is empty because locks here are advisory: the output file can be its own.
const lockSuffix = ""

// passPipes also gives the worker its own process group, to be killed as one.
func passPipes(command *exec.Cmd, orders, replies *os.File) error {
	command.ExtraFiles, command.Args = []*os.File{orders, replies}, append(command.Args, "3", "4")
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

func keepFromChildren(descriptor uintptr) { syscall.CloseOnExec(int(descriptor)) }

func killWithChildren(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
