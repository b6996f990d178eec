package search

import (
	"context"
	"time"

	"github.com/pacrepl/pacrepl/internal/budget"
)

const (
	// warmUp is how long work runs alone before it is worth more threads.
	warmUp = 40 * time.Millisecond
	// forkShare is the part of the time so far that making forks may take.
	forkShare = 0.04
	// batchTime is long enough to make handing a batch over cheap.
	batchTime    = 250 * time.Microsecond
	maxBatchSize = 128
)

// crew decides when a caller gets workers, for the length of one public call.
type crew[S comparable, A any] struct {
	// threads is how many are allowed. It is 0 once there can be no more than one.
	threads        int
	began, nextTry time.Time
	steps          int
	team           *team[S, A]
	concurrency    Concurrency

	// taken is the answer that was asked for about the present state, and ready the same if it has come.
	taken, ready *answer[S, A]
	// expandedAhead is the answer that gave the latest successors, if one did.
	expandedAhead *answer[S, A]
}

func (c *caller[S, A]) beginCrew(ctx context.Context) {
	c.crew = crew[S, A]{concurrency: c.concurrency}
	c.concurrency.Threads = max(c.concurrency.Threads, 1)
	if _, ok := c.problem.(Concurrent[S, A]); ok && c.concurrency.Hindrance == nil {
		c.threads = budget.ThreadsOf(ctx).Count
	}
	if c.threads > 1 {
		c.began = time.Now()
		c.nextTry = c.began.Add(warmUp)
	}
	if c.concurrency.Threads > 1 { // An earlier part of the same work has been long enough.
		c.nextTry = c.began.Add(warmUp / 20)
	}
}

// muster returns the team, if there is one by now.
func (c *caller[S, A]) muster() *team[S, A] {
	const stride, mostMemoryShare = 64, 0.3
	c.steps++
	if c.team != nil && !c.team.isCurrent() {
		c.disband()
		c.nextTry = time.Now().Add(time.Since(c.began) / 2)
	}
	isWhole := c.team != nil && len(c.team.forks) == c.threads-1
	if isWhole || (c.steps > stride && c.steps%stride != 0) || time.Now().Before(c.nextTry) {
		return c.team
	}
	spent := time.Since(c.began)
	c.nextTry = time.Now().Add(spent / 2)
	if budget.MemoryShare(c.ctx) < mostMemoryShare {
		c.recruit(spent)
	}
	if c.team == nil { // The problem is slow to copy, and each try that runs out of time is wasted.
		c.nextTry = time.Now().Add(4 * spent)
	}
	return c.team
}

// recruit adds as many workers as can be forked in a small share of the time spent.
func (c *caller[S, A]) recruit(spent time.Duration) {
	ctx, cancel := context.WithTimeout(c.ctx, max(time.Duration(float64(spent)*forkShare), time.Millisecond))
	defer cancel()
	source, _ := c.problem.(Concurrent[S, A])
	for c.team == nil || len(c.team.forks) < c.threads-1 {
		fork, err := source.Fork(ctx, c.heuristic)
		if err != nil && ctx.Err() == nil {
			c.concurrency.Hindrance = err
			c.disband()
			c.threads = 0
		}
		if err != nil {
			return
		}
		if c.team == nil {
			batchSize := int(batchTime * time.Duration(c.steps) / spent)
			c.team = newTeam[S, A](c.ctx, c.threads, min(max(batchSize, 1), maxBatchSize))
		}
		c.team.add(fork)
		c.concurrency.Threads = max(c.concurrency.Threads, 1+len(c.team.forks))
		if ctx.Err() != nil {
			return
		}
	}
}

func (c *caller[S, A]) disband() {
	if c.team != nil {
		// Time in the heuristic stays a part of the time that passed.
		c.heuristicTime += c.team.disband() / time.Duration(1+len(c.team.forks))
	}
	c.team = nil
	c.taken, c.ready, c.expandedAhead = nil, nil, nil
}
