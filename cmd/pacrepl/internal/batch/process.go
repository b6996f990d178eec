package batch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/console"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/search"
)

// killGrace is how long a job may overrun its timeout before its worker is killed.
const killGrace = 2 * time.Second

// Worker is the parent's hold on a worker process, which it starts and replaces as needed.
type Worker struct {
	// Command is the hidden command that calls ServeOrders.
	Command string
	// Output takes whatever the process prints.
	Output io.Writer

	command         *exec.Cmd
	orders, replies *os.File
	decoder         *json.Decoder
}

func (w *Worker) start() error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	theirOrders, orders, err := os.Pipe()
	if err != nil {
		return err
	}
	defer closeAll(theirOrders)
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		closeAll(orders)
		return err
	}
	defer closeAll(theirReplies)
	command := exec.Command(executable, w.Command)
	command.Stdout, command.Stderr = w.Output, w.Output
	// A crash shows no Go stack unless the user's own setting, which comes later, asks for it.
	command.Env = append([]string{"GOTRACEBACK=none"}, os.Environ()...)
	// Something that the script started may outlive the worker, and hold its output open.
	command.WaitDelay = time.Second
	if err = passPipes(command, theirOrders, theirReplies); err == nil {
		err = command.Start()
	}
	if err != nil {
		closeAll(orders, replies)
		return err
	}
	w.command, w.orders, w.replies, w.decoder = command, orders, replies, json.NewDecoder(replies)
	return nil
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}

// Stop kills the process, if there is one, and says how it ended.
func (w *Worker) Stop() (ending string) {
	if w.command == nil {
		return ""
	}
	killWithChildren(w.command.Process)
	_ = w.command.Wait() // The state says all that the error does.
	closeAll(w.orders, w.replies)
	ending, w.command = w.command.ProcessState.String(), nil
	return ending
}

// Ask has one order carried out. If the process dies, or overruns a timeout that is not zero, stopped says so.
func Ask[Reply, Order any](
	ctx context.Context, w *Worker, o Order, timeout time.Duration,
) (_ Reply, stopped *result.Outcome, err error) {
	var answer, none Reply
	if w.command == nil {
		if err := w.start(); err != nil {
			return none, nil, fmt.Errorf("starting a worker: %w", err)
		}
	}
	// A broken pipe only means that the process died, and its ending says why.
	answered := make(chan bool, 1)
	go func(orders io.Writer, decoder *json.Decoder) {
		answered <- result.WriteJSON(orders, o) == nil && decoder.Decode(&answer) == nil
	}(w.orders, w.decoder)
	var overrun <-chan struct{}
	if allowed := timeout + killGrace; allowed > killGrace {
		timed, stop := budget.WithTimeLimit(context.WithoutCancel(ctx), allowed)
		defer stop()
		overrun = timed.Done()
	}
	select {
	case alive := <-answered:
		if !alive {
			return none, &result.Outcome{Status: result.Failed, Error: "the worker process ended: " + w.Stop()}, nil
		}
		return answer, nil, nil
	case <-overrun:
		w.Stop()
		return none, &result.Outcome{Status: result.Limited, Limit: search.LimitTime}, nil
	case <-ctx.Done():
		w.Stop()
		return none, nil, ctx.Err()
	}
}

// ask is Ask for a batch. A crash or an overrun is a reply; an error ends the batch.
func (w *Worker) ask(ctx context.Context, o order) (reply, error) {
	answer, stopped, err := Ask[reply](ctx, w, o, o.Limits.Timeout)
	switch {
	case err != nil || stopped != nil:
		return reply{Stopped: stopped}, err
	case answer.HasReadOut:
		return reply{}, fmt.Errorf("--out %s %w", o.Out, console.ErrIsInput)
	case answer.Fault != "":
		return reply{}, errors.New(answer.Fault)
	}
	return answer, nil
}
