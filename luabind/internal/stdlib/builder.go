package stdlib

import (
	"strings"

	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// builder makes a string whose length the script controls. It allocates nothing until that outgrows small.
type builder struct {
	frame *vm.Frame
	// The text is long followed by small[:used].
	long  strings.Builder
	used  int
	small [128]byte
}

func (b *builder) add(text string) {
	if len(text) > len(b.small)-b.used {
		b.spill(text)
		return
	}
	b.used += copy(b.small[b.used:], text)
}

func (b *builder) addByte(c byte) {
	if b.used == len(b.small) {
		b.spill("")
	}
	b.small[b.used] = c
	b.used++
}

// fill adds a byte so many times, if that is above zero.
func (b *builder) fill(c byte, count int) {
	for range count {
		b.addByte(c)
	}
}

// spill moves what is in small to long, and adds text after it.
func (b *builder) spill(text string) {
	more := b.used + len(text)
	needed := b.long.Len() + more
	if needed > b.long.Cap() {
		b.frame.ReserveString(needed)
		b.frame.Reserve(2*b.long.Cap() + more)
		b.long.Grow(more)
	}
	b.long.Write(b.small[:b.used])
	b.long.WriteString(text)
	b.used = 0
}

func (b *builder) value() vm.Value {
	if b.long.Len() == 0 {
		return b.frame.NewText(b.small[:b.used])
	}
	b.spill("")
	if b.long.Len() > vm.MaxString {
		b.frame.ReserveString(b.long.Len())
	}
	return b.frame.MadeText(b.long.String())
}

// peek is AsText, but reads a short string in the room given.
func peek(v vm.Value, room *vm.TextBuffer) (string, bool) {
	if v.IsText() {
		return v.Peek(room), true
	}
	return v.AsText()
}
