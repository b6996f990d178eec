//go:build linux

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// patience only keeps a failing test from hanging.
const patience = 30 * time.Second

// terminal is pacrepl on a real pseudo-terminal.
type terminal struct {
	*testing.T
	command  *exec.Cmd
	keyboard *os.File
	device   *os.File
	output   chan string
	unread   string
}

func startTerminal(t *testing.T, folder string, env []string, args ...string) *terminal {
	t.Helper()
	keyboard, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	_ = pty.Setsize(keyboard, &pty.Winsize{Rows: 30, Cols: 100})
	command := exec.CommandContext(t.Context(), "pacrepl", args...)
	command.Dir, command.Env = folder, append(append(os.Environ(), "TERM=xterm", "NO_COLOR=", "PACREPL_HISTORY=history"), env...)
	command.Stdin, command.Stdout, command.Stderr = device, device, device
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	term := &terminal{T: t, command: command, keyboard: keyboard, device: device, output: make(chan string, 1<<16)}
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := keyboard.Read(buffer)
			if term.output <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	t.Cleanup(func() { _, _, _ = command.Wait(), device.Close(), keyboard.Close() })
	return term
}

func (t *terminal) press(keys string) {
	t.Helper()
	if _, err := t.keyboard.WriteString(keys); err != nil {
		t.Fatal(err)
	}
}

// await returns the output that came before the text.
func (t *terminal) await(text string) string {
	t.Helper()
	for deadline := time.After(patience); ; {
		if before, after, found := strings.Cut(t.unread, text); found {
			t.unread = after
			return before
		}
		select {
		case more := <-t.output:
			t.unread += more
		case <-deadline:
			t.Fatalf("no %q in %q", text, t.unread)
		}
	}
}

// awaitEditor waits until Ctrl-C is a key. liner prints its prompt first, while it is still a signal.
func (t *terminal) awaitEditor() {
	t.Helper()
	t.await("> ")
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		mode, err := unix.IoctlGetTermios(int(t.device.Fd()), unix.TCGETS)
		if err != nil || time.Now().After(deadline) {
			t.Fatalf("the editor did not start to read keys: %v", err)
		} else if mode.Lflag&unix.ISIG == 0 {
			return
		}
	}
}

// enter types a line at the next prompt, and awaits a reply.
func (t *terminal) enter(line, reply string) {
	t.Helper()
	t.await("> ")
	t.press(line + "\r")
	t.await("\n")
	t.await(reply)
}

func (t *terminal) wantExit(code int) {
	t.Helper()
	if got := exitCode(t.command.Wait()); got != code {
		t.Errorf("exit code %d, want %d", got, code)
	}
}

func (t *terminal) isCooked() bool {
	mode, err := unix.IoctlGetTermios(int(t.device.Fd()), unix.TCGETS)
	return err == nil && mode.Lflag&(unix.ICANON|unix.ECHO|unix.ISIG) == unix.ICANON|unix.ECHO|unix.ISIG
}

func save(t *testing.T, path, text string) {
	t.Helper()
	// As many editors do: write elsewhere, then rename.
	if err := os.WriteFile(path+"~", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	} else if err := os.Rename(path+"~", path); err != nil {
		t.Fatal(err)
	}
}

func TestPromptSurvivesInterrupts(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), nil, "food", "-l", "banquet")
	term.enter("function twiceHeuristic(s)", "...")
	term.enter("", "...")
	term.enter("\treturn 2 * #s.dots end", "pac")
	term.enter("io.write('spin', 'ning') while true do pcall(error) end", "spinning")
	term.press("\x03")
	term.await("Interrupted.")
	term.enter(":solve ucs", " nodes, ")
	term.press("\x03")
	term.await("No plan found. Interrupted.")
	term.enter("if abandoned then", "...")
	term.awaitEditor()
	term.press("\x03")
	term.enter(":solve greedy twice", "greedy with twice")
	term.enter(":quit", "")
	term.wantExit(0)
	if !term.isCooked() {
		t.Error("the terminal was left raw")
	}
}

func TestLuaReadsTheTerminal(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), nil)
	term.enter("print('ask' .. 'ing') print(io.read():upper())", "asking")
	term.press("answer\r")
	term.await("ANSWER")
	term.enter("print('ask' .. 'ing') io.read()", "asking")
	term.press("\x03")
	term.await("Interrupted.")
	term.enter("6 * 7", "42")
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	save(t, filepath.Join(folder, "unusual.lua"), "print('it' .. 'loaded')")
	term := startTerminal(t, folder, nil, "corners")
	term.enter(":sol\tfart\t", "astar with farthest")
	term.enter("local\tx = pac.ran\t(2)", "pac")
	term.enter("x", "pac.set{1, 2}")
	term.enter(":load unu\t", "itloaded")
}

func TestADefinitionIsRecalledWhole(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), nil)
	term.enter("for _ = 1, 3 do", "...")
	term.enter("  n = (n or 1) * 7", "...")
	term.enter("end print(n)", "343")
	term.enter("\x1b[A", "117649")
}

func TestTwoSessionsKeepBothHistories(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	first, second := startTerminal(t, folder, nil), startTerminal(t, folder, nil)
	first.enter("11 * 11", "121")
	second.enter("12 * 12", "144")
	for _, term := range []*terminal{first, second} {
		term.await("> ")
		term.press("\x04")
		term.wantExit(0)
	}
	startTerminal(t, folder, nil).enter("\x1b[A\x1b[A", "121")
}

func TestTerminalIsRestoredAfterASignal(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		term := startTerminal(t, t.TempDir(), nil)
		term.await("pac> ")
		_ = term.command.Process.Signal(signal)
		if term.wantExit(130); !term.isCooked() {
			t.Errorf("raw after %v", signal)
		}
	}
}

func TestEditReloads(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	save(t, filepath.Join(folder, "p.lua"), "version = 100")
	save(t, filepath.Join(folder, "editor"), "echo 'version = 200' > \"$2\"\n")
	term := startTerminal(t, folder, []string{"EDITOR=sh editor --wait"}, "p.lua")
	term.enter(":edit", "Loaded p.lua")
	term.enter("version + 1", "201")
}

func TestWatchFollowsSaves(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	mine := filepath.Join(folder, "mine.lua")
	save(t, mine, "function mineHeuristic() return 0 end")
	term := startTerminal(t, folder, nil, "watch", "position", "-l", "tinyMaze", "--with", "mine.lua", "-H", "mine")
	term.await("cost 8, expanded 15, consistent")
	save(t, mine, "print('hanging') while true do end")
	term.await("hanging")
	save(t, mine, "function mineHeuristic(")
	term.await("mine.lua:1:")
	save(t, mine, "mineHeuristic = manhattanHeuristic")
	term.await("cost 8, expanded 15 -> 14, still consistent")
	save(t, mine, "function mineHeuristic(s) return 2 * manhattanHeuristic(s) end")
	term.await("now inadmissible")
	term.press("\x03")
	term.wantExit(130)
}

func TestPicturesFitTheWindowAndObeyNoColor(t *testing.T) {
	t.Parallel()
	if picture := startTerminal(t, t.TempDir(), nil, "run", "position", "-l", "tinyMaze", "--animate").await("Solved"); !strings.Contains(picture, "score 502") || !strings.Contains(picture, "48;5;") {
		t.Errorf("no animation in colour: %q", picture)
	}
	folder := t.TempDir()
	wall := strings.Repeat("%", 300) + "\n"
	save(t, filepath.Join(folder, "wide.lay"), wall+"%."+strings.Repeat(" ", 296)+"P%\n"+wall)
	picture := startTerminal(t, folder, []string{"NO_COLOR=1"}, "run", "position", "-l", "wide.lay").await("Solved")
	for line := range strings.SplitSeq(picture, "\r\n") {
		if len([]rune(line)) > 100 || strings.Contains(line, "\x1b") {
			t.Errorf("%q", line)
		}
	}
}

func TestInterruptedRunExits130(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), nil, "run", "food", "-l", "banquet", "-a", "ucs", "--json")
	term.await(" nodes, ")
	term.press("\x03")
	term.await(`{"status":"interrupted"`)
	term.wantExit(130)
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	t.Parallel()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "pacrepl", "run", "food", "-l", "banquet", "-a", "ucs", "--trace")
	command.Stderr = &complaints
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	first, _ := bufio.NewReader(out).ReadString('\n')
	_ = out.Close()
	if _ = command.Wait(); !strings.HasPrefix(first, "expand 1:") || complaints.Len() > 0 {
		t.Errorf("%q, %q", first, complaints.String())
	}
}

func TestEndlessSpaceEndsWithinAUlimit(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	// Long states fill the memory soon. Short ones take seconds, and make the index of states grow too.
	start := strings.Repeat("x", 1000)
	if os.Getenv("PACREPL_THOROUGH") == "1" {
		start = ""
	}
	save(t, filepath.Join(folder, "words.lua"), `function getStartState() return "`+start+`" end function isGoalState() end
		function getSuccessors(s) return {{s .. "a", "a"}, {s .. "b", "b"}} end`)
	command := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -d 500000; exec pacrepl run words.lua --json")
	command.Dir = folder
	if out, err := command.CombinedOutput(); exitCode(err) != 3 || !strings.HasPrefix(string(out), `{"status":"limit","limit":"memory"`) {
		t.Errorf("%v: %.500s", err, out)
	}
}
