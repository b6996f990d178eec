package vm

import (
	"fmt"
	"sync/atomic"
	"weak"
)

// Scripts index tables by tostring(t). In Lua a search would keep every state alive, each at its own address. Here
// the copy that a callback was given is soon collected, so tostring shows a number that is never used again.

// labels has the latest labelled object at each address.
type labels map[uintptr]label

type label struct {
	object weak.Pointer[header]
	number uint64
}

// lastLabel belongs to the process, since a clone inherits the texts that its original has made.
var lastLabel atomic.Uint64

// labelOf is tostring, without metamethods, of a lasting value.
func (rt *Runtime) labelOf(v Value) string {
	object := v.header()
	if object == nil {
		return v.String()
	}
	known := rt.labels[v.Address()]
	if known.object.Value() != object {
		if rt.labels == nil {
			rt.labels = labels{}
		}
		known = label{weak.Make(object), lastLabel.Add(1)}
		rt.labels[v.Address()] = known
	}
	return fmt.Sprintf("%s: 0x%08x", v.Type(), known.number)
}
