// Package levelfile reads collections of Sokoban levels.
//
// In text (.xsb, .sok, .txt) a level is a run of rows, and all else is titles
// and comments, even where it begins with '#'. The letters are '#' wall, '@'
// or 'p' player, '+' or 'P' player on a target, '$' or 'b' box, '*' or 'B' box
// on a target, '.' target, and ' ', '-' or '_' floor. Rows may be run-length
// encoded: a count repeats the next letter or bracketed group, and '|' ends a
// row. Walls with no player and nothing to push are decoration, and no level.
//
// In XML (.slc) a level is a Level element, and each L element in it is a row.
//
// A level has one player and as many boxes as targets. Walls close round the
// player; on the level's rim, a box on a target will do for a wall.
package levelfile

import (
	"context"
	"fmt"
	"iter"
	"strings"
)

// Level is one puzzle of a collection.
type Level struct {
	// Line is where it begins in the file.
	Line int
	// Rows hold only "#@+$*." and space. They may differ in length.
	Rows []string
	// Err says why the level cannot be played, and then there are no Rows.
	Err error
}

// Parse reads the levels of a file. A faulty level keeps its place among them,
// so that it spoils neither the others nor their numbers.
func Parse(ctx context.Context, file, text string) ([]Level, error) {
	split := splitText
	if isXML(text) {
		split = splitXML
	}
	boards, err := split(ctx, file, text)
	if err != nil {
		return nil, err
	}
	var levels []Level
	for i, b := range boards {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		level := Level{Line: b[0].line}
		line, cause := b.fault()
		if cause == "" {
			level.Rows = b.plainRows()
		} else {
			level.Err = fmt.Errorf("%s:%d: level %d %s", file, line, i+1, cause)
		}
		levels = append(levels, level)
	}
	return levels, nil
}

// Width is the length of the longest row.
func (l Level) Width() (width int) {
	for _, row := range l.Rows {
		width = max(width, len(row))
	}
	return width
}

// Find yields x and y of each cell that has one of the letters, row by row.
// (0,0) is the top left.
func (l Level) Find(letters string) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y, row := range l.Rows {
			for x, letter := range row {
				if strings.ContainsRune(letters, letter) && !yield(x, y) {
					return
				}
			}
		}
	}
}
