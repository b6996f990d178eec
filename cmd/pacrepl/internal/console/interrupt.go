package console

import (
	"context"
	"os"
	"sync"
)

// Interruptible is cancelled by the next signal on interrupts. Once stop returns, no more are taken.
func Interruptible(parent context.Context, interrupts <-chan os.Signal) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	var listener sync.WaitGroup
	listener.Go(func() {
		select {
		case <-interrupts:
			cancel()
		case <-ctx.Done():
		}
	})
	return ctx, func() {
		cancel()
		listener.Wait()
	}
}

// Await makes work that may block, such as a read, give way to ctx. The work is then left behind.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
