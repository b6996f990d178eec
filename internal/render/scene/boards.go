package scene

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	mostPlanBoards = 120
	mostBoardLines = 24
	mostBoardWidth = 48
	// The size of a character of a board, and of its captions.
	charWidth, lineHeight = 7.3, 14.0
	captionCharWidth      = 6.2
	cardPadding           = 7.0
)

// card is a state in a box, with a caption above and a footer inside.
type card struct {
	caption, footer string
	lines           []string
}

func newCard(caption, board, footer string) card {
	lines := strings.Split(Clip(strings.TrimRight(board, "\n"), BoardLength), "\n")
	if len(lines) > mostBoardLines {
		lines = append(lines[:mostBoardLines], "…")
	}
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, mostBoardWidth, "…")
	}
	return card{Clip(caption, mostBoardWidth/2), footer, lines}
}

func (c card) textWidth() (width float64) {
	for _, line := range c.lines {
		width = max(width, charWidth*float64(ansi.StringWidth(line)))
	}
	return width
}

// size includes the caption.
func (c card) size() vector {
	lines := 1 + len(c.lines)
	if c.footer != "" {
		lines++
	}
	captions := captionCharWidth * float64(max(ansi.StringWidth(c.caption), ansi.StringWidth(c.footer)))
	return vector{max(c.textWidth(), captions) + 2*cardPadding, float64(lines)*lineHeight + 1.5*cardPadding}
}

func largest(cards []card) (size vector) {
	for _, c := range cards {
		size = vector{max(size.x, c.size().x), max(size.y, c.size().y)}
	}
	return size
}

// card draws one with the middle of its top edge at a point.
func (c *Canvas) card(card card, top, size vector) {
	c.Text("caption", top.x, top.y+lineHeight-4, card.caption)
	c.Add(`<rect class="body" x="%v" y="%v" width="%v" height="%v" rx="5"/>`, top.x-size.x/2, top.y+lineHeight, size.x, size.y-lineHeight)
	for i, line := range card.lines {
		c.Text("board", top.x-card.textWidth()/2, top.y+float64(i+2)*lineHeight+2, line)
	}
	if card.footer != "" {
		c.Text("footer", top.x, top.y+size.y-cardPadding, card.footer)
	}
}

// flow sets cards in rows, the first in a class of its own.
func flow(cards []card, firstClass string) Figure {
	const gap, margin = 12.0, 2.0
	var canvas Canvas
	size := largest(cards)
	perRow := min(len(cards), max(1, int(FullWidth/(size.x+gap))))
	class := firstClass
	for i, card := range cards {
		canvas.Add(`<g class="card %s">`, class)
		canvas.card(card, vector{margin + float64(i%perRow)*(size.x+gap) + size.x/2, float64(i/perRow) * (size.y + gap)}, size)
		canvas.Add(`</g>`)
		class = ""
	}
	return canvas.Figure(float64(perRow)*(size.x+gap)-gap+2*margin, float64((len(cards)+perRow-1)/perRow)*(size.y+gap)-gap+margin)
}

func (c *composer) drawPlanBoards(panel *Panel) {
	run := panel.Run
	var cards []card
	for i := range min(len(run.Boards), mostPlanBoards/c.shares) {
		caption := "start"
		if i > 0 {
			caption = fmt.Sprintf("%d. %s", i, text.ActionText(run.Actions[i-1]))
		}
		cards = append(cards, newCard(caption, text.BoardOf(run, i), ""))
	}
	if len(cards) == 0 {
		return
	}
	if hidden := len(run.States) - len(cards); hidden > 0 {
		cards = append(cards, newCard("left out", words.Count(hidden)+"\nmore", ""))
	}
	panel.Boards = flow(cards, "")
}

func drawViolationBoards(v result.Violation) Figure {
	footer := "h = " + v.H.Short()
	if v.TrueCost != nil {
		footer += ", true cost " + v.TrueCost.Short()
	} else if v.Message != "" {
		footer = ""
	}
	cards := []card{newCard("the counterexample", cmp.Or(v.Board, text.StateText(v.State)), footer)}
	if next := v.Next; next != nil {
		caption := fmt.Sprintf("→ %s, cost %s", text.ActionText(next.Action), next.Cost.Short())
		cards = append(cards, newCard(caption, cmp.Or(v.NextBoard, text.StateText(next.State)), "h = "+next.H.Short()))
	}
	return flow(cards, "at-fault")
}
