package scene

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const (
	mostPlanCards  = 120
	mostBoardLines = 24
	mostBoardWidth = 48
	// The size of a character of a board, and of its captions.
	charWidth, lineHeight = 7.9, 16.0
	captionCharWidth      = 7.6
	cardPadding           = 7.0
)

// Card is a state in a box, between a caption and a footer.
type Card struct {
	Caption, Board, Footer string
	IsAtFault              bool
}

func newCard(caption, board, footer string) Card {
	return Card{
		Caption: Clip(caption, NameLength), Board: Clip(strings.TrimRight(board, "\n"), BoardLength), Footer: footer,
	}
}

// lines are the board as SVG can show it, which wraps nothing by itself.
func (c Card) lines() []string {
	lines := strings.Split(ansi.Hardwrap(c.Board, mostBoardWidth, true), "\n")
	if len(lines) > mostBoardLines {
		lines = append(lines[:mostBoardLines], "…")
	}
	return lines
}

func (c Card) boardWidth() (width float64) {
	for _, line := range c.lines() {
		width = max(width, textWidth(line, charWidth))
	}
	return width
}

func (c Card) size() vector {
	lines := 1 + len(c.lines())
	if c.Footer != "" {
		lines++
	}
	captions := captionCharWidth * float64(max(ansi.StringWidth(c.Caption), ansi.StringWidth(c.Footer)))
	return vector{max(c.boardWidth(), captions) + 2*cardPadding, float64(lines)*lineHeight + 2*cardPadding}
}

func largest(cards []Card) (size vector) {
	for _, c := range cards {
		size = vector{max(size.x, c.size().x), max(size.y, c.size().y)}
	}
	return size
}

// card draws one with the middle of its top edge at a point.
func (c *Canvas) card(card Card, top, size vector) {
	c.Add(`<rect class="body" x="%v" y="%v" width="%v" height="%v" rx="5"/>`, top.x-size.x/2, top.y, size.x, size.y)
	c.Text("caption", top.x, top.y+lineHeight, card.Caption)
	left := top.x - card.boardWidth()/2
	for i, line := range card.lines() {
		c.Text("board", left, top.y+float64(i+2)*lineHeight+2, line)
	}
	if card.Footer != "" {
		c.Text("footer", top.x, top.y+size.y-cardPadding, card.Footer)
	}
}

// Flow sets cards in rows.
func Flow(cards []Card) Figure {
	const gap, margin = 12.0, 2.0
	if len(cards) == 0 {
		return Figure{}
	}
	size := largest(cards)
	pitch := size.plus(vector{gap, gap}, 1)
	columns := min(len(cards), max(1, int(FullWidth/pitch.x)))
	rows := (len(cards) + columns - 1) / columns
	var canvas Canvas
	for i, card := range cards {
		class := "card"
		if card.IsAtFault {
			class += " at-fault"
		}
		top := vector{margin + float64(i%columns)*pitch.x + size.x/2, margin + float64(i/columns)*pitch.y}
		canvas.Add(`<g class="%s">`, class)
		canvas.card(card, top, size)
		canvas.Add(`</g>`)
	}
	return canvas.Figure(float64(columns)*pitch.x-gap+2*margin, float64(rows)*pitch.y-gap+2*margin)
}

func planCards(panel *Panel, most int) (cards []Card) {
	run, format := panel.Run, panel.Digits.Format
	for i := range min(len(run.Boards), most) {
		caption, footer := "start", ""
		if i > 0 {
			caption = fmt.Sprintf("%d. %s", i, text.ActionText(run.Actions[i-1]))
		}
		if i < len(run.PlanNodes) {
			node := run.PlanNodes[i]
			footer = "g " + format(node.G)
			if node.HasH() {
				footer += fmt.Sprintf(" · h %s · f %s", format(node.H), format(node.G+node.H))
			}
		}
		cards = append(cards, newCard(caption, text.BoardOf(run, i), footer))
	}
	hidden := len(run.States) - len(cards)
	if hidden > 0 && len(cards) > 0 {
		cards = append(cards, newCard("left out", words.Count(hidden)+"\nmore", ""))
	}
	return cards
}

func violationCards(v result.Violation, total string) []Card {
	spell := v.Digits().Format
	footer := "h = " + spell(v.H)
	if v.TrueCost != nil {
		footer += fmt.Sprintf(", true %s %s", total, spell(*v.TrueCost))
	} else if v.Message != "" {
		footer = ""
	}
	cards := []Card{newCard("the counterexample", cmp.Or(v.Board, text.StateText(v.State)), footer)}
	cards[0].IsAtFault = true
	if v.Next != nil {
		caption := "→ " + text.ActionText(v.Next.Action)
		footer := fmt.Sprintf("%s %s, then h = %s", total, spell(v.Next.Cost), spell(v.Next.H))
		cards = append(cards, newCard(caption, cmp.Or(v.NextBoard, text.StateText(v.Next.State)), footer))
	}
	return cards
}
