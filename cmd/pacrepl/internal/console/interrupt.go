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
