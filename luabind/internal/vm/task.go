package vm

// NewTask makes a coroutine for the host to pause. To Lua, the body is in no coroutine.
func (rt *Runtime) NewTask(body Value) *Coroutine {
	task := rt.NewCoroutine(body)
	task.isTask = true
	return task
}

// ResumeTask runs a task until it pauses or ends, and raises its error. The result is as Runtime.Call gives it.
func (rt *Runtime) ResumeTask(task *Coroutine, args []Value) (result Value, hasEnded bool) {
	result, err := rt.Resume(task, args)
	if err != nil {
		panic(err)
	}
	return result, task.Status == "dead"
}

// PauseTask does nothing inside one of the task's own coroutines, or a call that cannot be suspended.
func (rt *Runtime) PauseTask() {
	if rt.running != nil && rt.running.isTask && rt.yieldBarriers == 0 {
		rt.suspend(nil)
	}
}
