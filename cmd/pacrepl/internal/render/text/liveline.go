package text

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	quietTime  = time.Second
	redrawTime = 200 * time.Millisecond
)

// LiveLine keeps one line of a terminal up to date once work has lasted a second.
type LiveLine struct {
	printer *Printer
	mutex   sync.Mutex
	last    result.Progress
	// The work began at began; the present count of nodes at counting.
	began, counting, drawn time.Time
	isShown                bool
	// unfinished is the writer whose last line has no newline yet, if any.
	unfinished io.Writer
}

// NewLiveLine writes nothing unless the printer is a terminal.
func NewLiveLine(printer *Printer) *LiveLine { return &LiveLine{printer: printer} }

// Update shows progress, if it is time to.
func (l *LiveLine) Update(progress result.Progress) {
	if !l.printer.IsTerminal {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	now := time.Now()
	if l.began.IsZero() {
		l.began = now
	}
	if progress.Doing != l.last.Doing || progress.Nodes < l.last.Nodes {
		l.counting = now
	}
	if l.last = progress; now.Sub(l.began) < quietTime || now.Sub(l.drawn) < redrawTime || now.Equal(l.counting) {
		return
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	rate := int(float64(progress.Nodes) / now.Sub(l.counting).Seconds())
	text := fmt.Sprintf("%s: %s nodes, %s/s, ", progress.Doing, words.Count(progress.Nodes), words.Count(rate))
	if progress.F > 0 {
		text += fmt.Sprintf("f = %s, ", result.Number(progress.F).Short())
	}
	l.drawn = now
	l.show(text + humanize.Bytes(memory.HeapInuse))
}

// Show puts any text on the line at once.
func (l *LiveLine) Show(text string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.printer.IsTerminal {
		l.show(text)
	}
}

func (l *LiveLine) show(text string) {
	l.endLine()
	_, _ = io.WriteString(l.printer.Out, "\r"+ansi.Truncate(oneLine(text), l.printer.Width-1, "")+ansi.EraseLineRight)
	l.isShown = text != ""
}

func (l *LiveLine) erase() {
	if l.isShown {
		l.show("")
	}
}

// Done erases the line, and starts the quiet second afresh.
func (l *LiveLine) Done() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.erase()
	l.began, l.last = time.Time{}, result.Progress{}
}

// EndLine finishes a line that was written above with no newline.
func (l *LiveLine) EndLine() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.endLine()
}

func (l *LiveLine) endLine() {
	if l.unfinished != nil {
		_, _ = io.WriteString(l.unfinished, "\n")
	}
	l.unfinished = nil
}

// Above returns a writer that erases the line before each write to w.
func (l *LiveLine) Above(w io.Writer) io.Writer { return aboveLine{l, w} }

type aboveLine struct {
	line *LiveLine
	out  io.Writer
}

func (a aboveLine) Write(text []byte) (int, error) {
	a.line.mutex.Lock()
	defer a.line.mutex.Unlock()
	a.line.erase()
	if a.line.unfinished = nil; !bytes.HasSuffix(text, []byte("\n")) && !bytes.HasSuffix(text, []byte(ansi.EraseScreenBelow)) {
		a.line.unfinished = a.out
	}
	return a.out.Write(text)
}
