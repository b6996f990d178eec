package budget

import "context"

// Threads is how many cores one piece of work may use.
type Threads struct {
	Count int
	// StartsAtOnce is for tests: it starts the threads without waiting to see whether the work is long.
	StartsAtOnce bool
}

type threadsKey struct{}

// WithThreads returns a context that allows them.
func WithThreads(parent context.Context, threads Threads) context.Context {
	return context.WithValue(parent, threadsKey{}, threads)
}

// ThreadsOf has a Count of 0 if ctx allows none.
func ThreadsOf(ctx context.Context) Threads {
	threads, _ := ctx.Value(threadsKey{}).(Threads)
	return threads
}
