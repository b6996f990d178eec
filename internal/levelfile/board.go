package levelfile

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	playerLetters = "@+pP"
	boxLetters    = "$*bB"
	targetLetters = ".*+BP"
	floorLetters  = " -_"
	// edgeLetters begin and end a row.
	edgeLetters  = "#*B"
	levelLetters = "#@+$*.pPbB" + floorLetters
)

var toPlain = strings.NewReplacer("p", "@", "P", "+", "b", "$", "B", "*", "-", " ", "_", " ")

type row struct {
	line int
	text string
	// isDoubtful marks a row that could as well be a title or a rule between levels.
	isDoubtful bool
}

// board is rows that may be a level. It is never empty.
type board []row

func isOneOf(letters string, letter byte) bool { return strings.IndexByte(letters, letter) >= 0 }

func hasOnly(letters, text string) bool { return strings.TrimLeft(text, letters) == "" }

func (b board) plainRows() []string {
	rows := make([]string, len(b))
	for y, r := range b {
		rows[y] = toPlain.Replace(r.text)
	}
	return rows
}

// count leaves out prose, whose letters stand for nothing.
func (b board) count(letters string) (count int) {
	for _, r := range b {
		if isProse(r.text) {
			continue
		}
		for x := range len(r.text) {
			if isOneOf(letters, r.text[x]) {
				count++
			}
		}
	}
	return count
}

// fault gives no cause for a board that can be played.
func (b board) fault() (line int, cause string) {
	for _, r := range b {
		rest := strings.TrimLeft(r.text, levelLetters)
		if rest != "" {
			letter, _ := utf8.DecodeRuneInString(rest)
			return r.line, fmt.Sprintf("has an unknown letter %q in column %d", letter, len(r.text)-len(rest)+1)
		}
	}
	players := b.count(playerLetters)
	if players != 1 {
		return b[0].line, fmt.Sprintf("has %d players; a blank line ends a level", players)
	}
	boxes, targets := b.count(boxLetters), b.count(targetLetters)
	if boxes != targets {
		return b[0].line, fmt.Sprintf("has %d boxes and %d targets", boxes, targets)
	}
	gap, isOpen := b.findGap()
	if isOpen {
		return b[gap.y].line, fmt.Sprintf("has walls that do not close round the player, in column %d", gap.x+1)
	}
	return 0, ""
}

func (b board) isPlayable() bool {
	_, cause := b.fault()
	return cause == ""
}

func (b board) enclosesPlayer() bool {
	_, isOpen := b.findGap()
	return !isOpen && b.count(playerLetters) > 0
}

type cell struct{ x, y int32 }

func (c cell) neighbours() [4]cell {
	return [4]cell{{c.x, c.y - 1}, {c.x, c.y + 1}, {c.x + 1, c.y}, {c.x - 1, c.y}}
}

func (b board) isOnRim(c cell) bool {
	for _, next := range c.neighbours() {
		if next.y < 0 || int(next.y) >= len(b) || next.x < 0 || int(next.x) >= len(b[next.y].text) {
			return true
		}
	}
	return false
}

// findGap looks for a cell by which a player could walk off the board.
func (b board) findGap() (gap cell, isOpen bool) {
	var queue []cell
	seen := make([][]bool, len(b))
	for y, r := range b {
		seen[y] = make([]bool, len(r.text))
		x := strings.IndexAny(r.text, playerLetters)
		if x >= 0 {
			queue = append(queue, cell{int32(x), int32(y)})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if b.isOnRim(at) {
			if isOneOf(edgeLetters, b[at.y].text[at.x]) {
				continue
			}
			return at, true
		}
		for _, next := range at.neighbours() {
			if b[next.y].text[next.x] != '#' && !seen[next.y][next.x] {
				seen[next.y][next.x] = true
				queue = append(queue, next)
			}
		}
	}
	return cell{}, false
}
