package vm

// A neighbour is a point that also says which action leads to it. The action is no part of its value: in a state it
// is a plain point. Its shape ends in a key that never has a value, so a script cannot see it, and copies keep it.

var (
	xName, yName, actionName = Text("x"), Text("y"), Text("action")
	// neighbourMark is that key. It also marks a point of a state that may have been a neighbour.
	neighbourMark = Text("\x00near")
)

// NeighbourShape is x, y, action, and a field that must be nil.
func (rt *Runtime) NeighbourShape() *Shape {
	return rt.ShapeOf([]Value{xName, yName, actionName, neighbourMark})
}

// IsNeighbour reports whether a table is a neighbour to which no field has been added.
func (t *Table) IsNeighbour() bool { return t.HasNeighbourShape() && len(t.items) == 0 }

// HasNeighbourShape is IsNeighbour, whatever the items.
func (t *Table) HasNeighbourShape() bool {
	return len(t.fields) == 4 && t.shape.keys[3] == neighbourMark
}

// PointShape is x and y.
func (rt *Runtime) PointShape() *Shape { return rt.ShapeOf([]Value{xName, yName}) }

// ForbidAction makes it an error to read the action of a fresh table, if that is a plain point.
func (rt *Runtime) ForbidAction(t *Table) {
	if len(t.fields) == 2 && t.shape.keys[0] == xName && t.shape.keys[1] == yName {
		rt.setField(t, neighbourMark, True, true)
		t.fields[2] = Nil
	}
}

// checkMissingAction follows a read of t.action that found nothing.
func (f *Frame) checkMissingAction(t *Table) {
	if len(t.fields) == 3 && t.shape.keys[2] == neighbourMark {
		f.Fail("a neighbour in a state is a plain point, with no action; " +
			"to keep the action, build the state as { x = to.x, y = to.y, heading = to.action }")
	}
}
