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

	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

// killGrace is how long a job may overrun its timeout before its worker is killed.
const killGrace = 2 * time.Second

// worker is the parent's hold on a worker process, which it starts and replaces as needed.
type worker struct {
	// chatter takes whatever the process prints.
	chatter io.Writer

	command         *exec.Cmd
	orders, replies *os.File
	decoder         *json.Decoder
}

func (w *worker) start() error {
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
	command := exec.Command(executable, WorkerCommand)
	command.Stdout, command.Stderr = w.chatter, w.chatter
	// A crash shows no Go stack unless the user's own setting, which comes later, asks for it.
	command.Env = append([]string{"GOTRACEBACK=none"}, os.Environ()...)
	// Something that the script started may outlive the worker, and hold its output open.
	command.WaitDelay = time.Second
	if err = bequeathPipes(command, theirOrders, theirReplies); err == nil {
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

// stop kills the process, if there is one, and says how it ended.
func (w *worker) stop() (ending string) {
	if w.command == nil {
		return ""
	}
	killWithChildren(w.command.Process)
	_ = w.command.Wait() // The state says all that the error does.
	closeAll(w.orders, w.replies)
	ending, w.command = w.command.ProcessState.String(), nil
	return ending
}

// ask has one order carried out. A crash or an overrun is a reply; an error ends the batch.
func (w *worker) ask(ctx context.Context, o order) (reply, error) {
	if w.command == nil {
		if err := w.start(); err != nil {
			return reply{}, fmt.Errorf("starting a worker: %w", err)
		}
	}
	var answer reply
	// A broken pipe only means that the process died, and its ending says why.
	answered := make(chan bool, 1)
	go func(orders io.Writer, decoder *json.Decoder) {
		answered <- result.WriteJSON(orders, o) == nil && decoder.Decode(&answer) == nil
	}(w.orders, w.decoder)
	var overrun <-chan time.Time
	if deadline := o.Limits.Timeout + killGrace; deadline > killGrace {
		overrun = time.After(deadline)
	}
	select {
	case alive := <-answered:
		if !alive {
			return reply{Stopped: &result.Outcome{Status: result.Failed, Error: "the worker process ended: " + w.stop()}}, nil
		} else if answer.HasReadOut {
			return reply{}, outputIsInputError{o.Out}
		} else if answer.Fault != "" {
			return reply{}, errors.New(answer.Fault)
		}
		return answer, nil
	case <-overrun:
		w.stop()
		return reply{Stopped: &result.Outcome{Status: result.Limited, Limit: search.LimitTime}}, nil
	case <-ctx.Done():
		w.stop()
		return reply{}, ctx.Err()
	}
}
