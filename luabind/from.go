package luabind

// From is the same problem in the same runtime, with start as its only start state. Heuristics that are taken from
// it see that start too. It needs no Close of its own.
func (p *Problem) From(start Value) *Problem {
	moved := p.copy()
	moved.start = start
	return moved
}
