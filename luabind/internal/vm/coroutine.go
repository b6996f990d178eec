package vm

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"weak"
)

const maxNestedResumes = 200

var errKilled = errors.New("the coroutine was abandoned")

// Coroutine is the Lua value. Its thread does not point back at it, so one that
// the script drops can be collected, and its goroutine ended.
type Coroutine struct{ *thread }

type thread struct {
	// Status is what coroutine.status returns.
	Status string
	top    *Frame
	body   Value
	// isTask hides it from Lua. See task.go.
	isTask bool
	// coroutine and resumer are for the census. resumer is the frame that waits for the thread to yield, or nil.
	coroutine weak.Pointer[Coroutine]
	resumer   *Frame
	// Control passes over channels, since iter.Pull is fatal if goroutines that are locked to threads share it.
	// resumed is closed to end the goroutine, and paused once it has ended.
	resumed, paused chan struct{}
	// args come in with a resume; result and err go out.
	args   []Value
	result Value
	err    *Error
}

// run is the coroutine's goroutine.
func (t *thread) run(rt *Runtime) {
	defer close(t.paused)
	_, isResumed := <-t.resumed
	if isResumed {
		t.err = rt.Protect(func() { t.result = rt.Call(t.body, t.args...) })
	}
}

// proceed passes control to the coroutine, and reports whether it yielded rather than ended.
func (t *thread) proceed() (hasYielded bool) {
	t.resumed <- struct{}{}
	_, hasYielded = <-t.paused
	return hasYielded
}

type coroutines struct {
	running *Coroutine
	resumes int
	// yieldBarriers counts the calls since the last resume that cannot be suspended.
	yieldBarriers int
	started       map[*thread]bool
	// abandoned has as keys weak pointers to the threads whose Coroutine has been collected. A thread leads to its
	// whole runtime, so a cleanup that held one would keep for ever any Coroutine that the runtime holds.
	abandoned *sync.Map
}

// NewCoroutine is coroutine.create.
func (rt *Runtime) NewCoroutine(body Value) *Coroutine {
	rt.Keep(body)
	if rt.started == nil {
		rt.started, rt.abandoned = map[*thread]bool{}, new(sync.Map)
	}
	abandoned := rt.abandoned
	for key := range abandoned.Range {
		abandoned.Delete(key)
		t := key.(weak.Pointer[thread]).Value()
		if rt.started[t] {
			rt.kill(t)
		}
	}
	const firstSlots = 64
	t := &thread{Status: "suspended", top: newRootFrame(rt, firstSlots), body: body}
	t.resumed = make(chan struct{})
	t.paused = make(chan struct{})
	go t.run(rt)
	rt.started[t] = true
	c := &Coroutine{t}
	if rt.HasMemoryLimit() {
		t.coroutine = weak.Make(c)
		rt.charge(coroutineBytes)
	}
	runtime.AddCleanup(c, func(key weak.Pointer[thread]) { abandoned.Store(key, nil) }, weak.Make(t))
	return c
}

// Running is the running coroutine, or nil.
func (rt *Runtime) Running() *Coroutine {
	if rt.running == nil || rt.running.isTask {
		return nil
	}
	return rt.running
}

// Resume runs a coroutine until it yields, returns or fails.
func (rt *Runtime) Resume(c *Coroutine, args []Value) (Value, *Error) {
	if c.Status != "suspended" {
		return Nil, &Error{Value: Text("cannot resume " + c.Status + " coroutine"), Origin: rt.Where()}
	}
	if rt.resumes == maxNestedResumes {
		return Nil, &Error{Value: Text("stack overflow: too many nested coroutines"), Origin: rt.Where()}
	}
	// Its frames outlive the region, so all that it holds and makes is lasting.
	for _, arg := range args {
		rt.Keep(arg)
	}
	owner := rt.owner
	rt.owner = lasting
	outer, top, barriers := rt.running, rt.top, rt.yieldBarriers
	if outer != nil {
		outer.Status = "normal"
	}
	c.Status, c.args = "running", slices.Clone(args)
	rt.running, rt.top, rt.yieldBarriers = c, c.top, 0
	rt.resumes++
	limit := rt.depthLimit
	rt.depthLimit -= top.depth // One budget for the chain, not one for each link.
	c.resumer = top
	yielded := c.proceed()
	c.resumer = nil
	rt.owner = owner
	rt.depthLimit = limit
	rt.resumes--
	c.Status, c.top = "suspended", rt.top
	rt.running, rt.top, rt.yieldBarriers = outer, top, barriers
	if outer != nil {
		outer.Status = "running"
	}
	if yielded {
		return c.result, nil
	}
	c.Status = "dead"
	delete(rt.started, c.thread)
	if c.err != nil && c.err.Halts {
		panic(c.err)
	}
	return c.result, c.err
}

// Yield is coroutine.yield.
func (rt *Runtime) Yield(values []Value) Value {
	if rt.Running() == nil {
		rt.Fail("attempt to yield from outside a coroutine")
	}
	if rt.yieldBarriers > 0 {
		rt.Fail("attempt to yield across a search or a host function")
	}
	return rt.suspend(values)
}

func (rt *Runtime) suspend(values []Value) Value {
	t := rt.running.thread
	t.result = rt.Return(values...)
	t.paused <- struct{}{}
	_, isResumed := <-t.resumed
	if !isResumed {
		rt.top = t.top
		rt.Halt(errKilled)
	}
	return rt.Return(t.args...)
}

func (rt *Runtime) kill(t *thread) {
	top := rt.top
	close(t.resumed)
	<-t.paused
	t.Status, rt.top = "dead", top
	delete(rt.started, t)
}

// Close ends every coroutine.
func (rt *Runtime) Close() {
	for t := range rt.started {
		rt.kill(t)
	}
}
