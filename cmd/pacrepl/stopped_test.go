//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// waitingScript tells the test that it has begun, and waits until pacrepl is stopped. Then it prints more than a pipe
// holds. Both files are FIFOs.
const waitingScript = `
local isFirst = true
function getStartState() return 1 end
function isGoalState(n) return n == 3 end
function getSuccessors(n)
  if isFirst then
    isFirst = false
    os.execute("echo >begun; cat stopped")
    print(("x"):rep(200000))
  end
  return { { n + 1, "on", 1 } }
end`

func TestTimeWhileStoppedIsNotCounted(t *testing.T) {
	t.Parallel()
	// The stop outlasts the limit, and the grace that a worker is given after it.
	const limit, stop = "4s", 6500 * time.Millisecond
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	outputs := map[*exec.Cmd]*bytes.Buffer{}
	for _, name := range []string{"run", "check", "batch"} {
		folder := t.TempDir()
		must(os.WriteFile(filepath.Join(folder, "waits.lua"), []byte(waitingScript), 0o600))
		must(syscall.Mkfifo(filepath.Join(folder, "begun"), 0o600))
		must(syscall.Mkfifo(filepath.Join(folder, "stopped"), 0o600))
		command := exec.CommandContext(t.Context(), "pacrepl", name, "waits.lua", "-H", "null", "--json", "--timeout", limit)
		outputs[command] = &bytes.Buffer{}
		command.Dir, command.Stdout = folder, outputs[command]
		must(command.Start())
		_, err := os.ReadFile(filepath.Join(folder, "begun"))
		must(err)
		must(command.Process.Signal(syscall.SIGSTOP))
		must(os.WriteFile(filepath.Join(folder, "stopped"), nil, 0o600))
	}
	time.Sleep(stop)
	for command, output := range outputs {
		must(command.Process.Signal(syscall.SIGCONT))
		err := command.Wait()
		if err != nil || strings.Contains(output.String(), `"limit":`) {
			t.Errorf("%s: %v\n%s", command.Args[1], err, output)
		}
	}
}
