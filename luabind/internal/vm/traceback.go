package vm

// FrameOf is the innermost call of a coroutine, or nil if it has none.
func (rt *Runtime) FrameOf(c *Coroutine) *Frame {
	switch {
	case c == rt.running:
		return rt.top
	case c.Status == "suspended":
		return c.top
	}
	return nil
}

// LastTraceback lists the calls that an error ended, and is empty if none did.
func (c *Coroutine) LastTraceback() string {
	if c.err == nil {
		return ""
	}
	return c.err.Traceback
}
