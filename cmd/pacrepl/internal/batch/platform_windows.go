package batch

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// lockSuffix names a second file, since a lock here would bar even this process from the output.
const lockSuffix = ".lock"

// passPipes also keeps the console's Ctrl-C from the worker.
func passPipes(command *exec.Cmd, orders, replies *os.File) error {
	attributes := &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	for _, pipe := range []*os.File{orders, replies} {
		handle := syscall.Handle(pipe.Fd())
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
		attributes.AdditionalInheritedHandles = append(attributes.AdditionalInheritedHandles, handle)
		command.Args = append(command.Args, fmt.Sprint(pipe.Fd()))
	}
	command.SysProcAttr = attributes
	return nil
}

func keepFromChildren(handle uintptr) { syscall.CloseOnExec(syscall.Handle(handle)) }

// killWithChildren reaches only the process itself on Windows.
func killWithChildren(process *os.Process) { _ = process.Kill() }
