package text

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	searchFrames = 80
	walkFrames   = 160
	frameTime    = 45 * time.Millisecond
	boardTime    = 350 * time.Millisecond
)

// Animate replays a search and then its plan, in place, and leaves nothing on
// the screen. Away from a terminal it does nothing.
func (p *Printer) Animate(ctx context.Context, r *result.Run, shading Shading) {
	if !p.IsTerminal {
		return
	}
	shown := 0
	show := func(lines []string, pause time.Duration) bool {
		var frame strings.Builder
		if shown > 0 {
			frame.WriteString(ansi.CursorUp(shown))
		}
		lines = lines[:min(len(lines), max(p.Height-1, 1))]
		for _, line := range lines {
			frame.WriteString(ansi.Truncate(line, p.Width, "") + ansi.EraseLineRight + "\n")
		}
		_, _ = io.WriteString(p.Out, frame.String()+ansi.EraseScreenBelow)
		shown = len(lines)
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
		return ctx.Err() == nil
	}
	defer show(nil, 0)
	if r.IsOnMaze() {
		p.animateMaze(r, shading, func(pic *picture, caption string) bool {
			return show(append(p.render(pic, p.Width, p.Height-3), caption), frameTime)
		})
		return
	}
	for i := 0; i < len(r.Boards) && show(planBoard(r, i), boardTime); i++ {
	}
}

func (p *Printer) animateMaze(r *result.Run, shading Shading, show func(*picture, string) bool) {
	frames := min(searchFrames, r.Expanded)
	for frame := int64(1); frame <= frames; frame++ {
		time := r.Expanded * frame / frames
		pic := runBackdrop(r, 0).withSearch(r.Recording, shading, time, true)
		if !show(pic, fmt.Sprintf("expanded %s of %s", words.Count(time), words.Count(r.Expanded))) {
			return
		}
	}
	stride := len(r.Walk)/walkFrames + 1
	for step, at := range r.Walk {
		if step%stride != 0 && step != len(r.Walk)-1 {
			continue
		}
		pic := runBackdrop(r, step).withSearch(r.Recording, shading, r.Expanded, false)
		pic.withWalk(r.Walk[:step+1], pathLayer).withPacman(at)
		caption := fmt.Sprintf("step %d of %d", step, len(r.Walk)-1)
		if r.Score != nil && len(r.Layout.Food) > 0 {
			score, _ := result.Score(r.Layout, r.Walk[:step+1])
			caption += fmt.Sprintf(", score %d", score)
		}
		if !show(pic, caption) {
			return
		}
	}
}
