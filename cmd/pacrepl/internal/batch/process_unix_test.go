//go:build unix

package batch_test

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestWorkerIsReplacedAfterCrashOrOverrun(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\tact\n1\tos.execute('kill -9 $PPID')\n2\n3\tos.execute('sleep 600')\n4\n")
	out, _ := f.batch(2, countAll+"-j 1 --timeout 1s")
	f.wantLines(out, outcomeOf, "1 error", "2 solved", "3 limit time", "4 solved")
	f.wantIn(out, "the worker process ended: signal: killed")
}

func TestOneWorkerServesManyJobs(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\n1\n2\n3\n")
	f.write("count.lua", countScript+"act = [[os.execute('touch worker-$PPID')]]")
	f.batch(0, countAll+"-j 1")
	if workers, err := filepath.Glob(filepath.Join(f.path, "worker-*")); err != nil || len(workers) != 1 {
		t.Error(workers, err)
	}
}

func TestStandardStreamsDoNotReachTheProtocol(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "n\tact\n1\tprint('{printed') assert(not io.read())\n2\tos.execute('echo {spawned; cat; echo junk >&4')\n3\n")
	out, chatter := f.batch(0, countAll+"-j 1")
	f.wantLines(out, outcomeOf, "1 solved", "2 solved", "3 solved")
	f.wantIn(chatter, "{printed")
	f.wantIn(chatter, "{spawned")
}

func TestStopAndResume(t *testing.T) {
	t.Parallel()
	for stop, exitCode := range map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGINT: 130} {
		t.Run(stop.String(), func(t *testing.T) {
			// The second job and its child hold the FIFO open for as long as either lives.
			f := newFolder(t, "n\tact\n1\n2\tif not io.open('resumed') then held = io.open('alive', 'w') os.execute('exec >alive; echo; sleep 600') end\n3\n")
			fifo := filepath.Join(f.path, "alive")
			f.must(syscall.Mkfifo(fifo, 0o600))
			first := f.command(countAll + "-j 1 -o out")
			f.must(first.Start())
			alive, err := os.Open(fifo)
			f.must(err)
			_, err = alive.Read(make([]byte, 1))
			f.must(err)
			for f.read("out") == "" {
				time.Sleep(time.Millisecond)
			}
			_, refusal := f.batch(2, countAll+"-o out")
			f.wantIn(refusal, "another batch is writing to out")

			f.must(first.Process.Signal(stop))
			if err := first.Wait(); first.ProcessState.ExitCode() != exitCode {
				t.Errorf("%v, want exit code %d", err, exitCode)
			}
			_, err = io.ReadAll(alive)
			f.must(err)
			f.must(alive.Close())
			f.wantLines(f.read("out"), outcomeOf, "1 solved")

			f.write("resumed", "")
			summary, _ := f.batch(0, countAll+"-o out")
			f.wantIn(summary, "resumed 1")
			f.wantLines(f.read("out"), outcomeOf, "1 solved", "2 solved", "3 solved")
		})
	}
}
