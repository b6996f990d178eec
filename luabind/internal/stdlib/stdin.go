package stdlib

import (
	"os"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// standardInput gives way to the runtime's context. It reads only once there is
// input, since a read that was left behind would take the prompt's next line.
type standardInput struct{ rt *vm.Runtime }

func (in standardInput) Read(buffer []byte) (int, error) {
	for !awaitInput(os.Stdin) {
		in.rt.CheckContext()
	}
	return os.Stdin.Read(buffer)
}
