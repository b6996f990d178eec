package text

import (
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/pacrepl/pacrepl/layouts"
)

// standInLetter is drawn for a character that does not fit its cell.
const standInLetter = "□"

// LetterAt is what a picture writes on a cell of a text grid. Walls, plain floor and mazes have nothing.
func LetterAt(layout *layouts.Layout, at layouts.Point) string {
	character := layout.Character(at)
	switch {
	case character == 0 || character == '.' || character == ' ' || layout.IsWall(at):
		return ""
	case !unicode.IsGraphic(character):
		return standInLetter
	}
	return string(character)
}

// MarkLetter is what is written for a mark that has no shape.
func MarkLetter(kind string) string {
	first, _ := utf8.DecodeRuneInString(kind)
	if !unicode.IsGraphic(first) {
		return standInLetter
	}
	return string(first)
}

// withLetter fills a tile's columns. Where there is one, a letter yields to a mark, and to a shade with no colour.
func (p *Printer) withLetter(t tile, glyph string, columns int) string {
	letter := t.letter
	if ansi.StringWidth(letter) != 1 {
		letter = standInLetter
	}
	isMarked := t.mark.layer != noLayer
	switch {
	case columns > 1 && isMarked && glyph == letter:
		return glyph + " "
	case columns > 1 && isMarked:
		return glyph + letter
	case columns > 1:
		return letter + glyph
	case isMarked || (t.shade >= 0 && !p.Colour):
		return glyph
	}
	return letter
}
