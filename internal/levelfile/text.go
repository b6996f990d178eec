package levelfile

import (
	"context"
	"fmt"
	"slices"

	"github.com/pacrepl/pacrepl/internal/textfile"
)

// splitter gathers rows into boards.
type splitter struct {
	boards []board
	// run is the rows since the last line that was none.
	run board
	// fragments enclose no player, and have only blank lines between them.
	fragments []board
}

func splitText(ctx context.Context, file, text string) ([]board, error) {
	var s splitter
	cells := 0
	for number, line := range textfile.Lines(text) {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		rows, err := readRows(number, line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, number, err)
		}
		for _, r := range rows {
			cells += len(r.text) + 1
		}
		if cells > textfile.MaxSize+1 {
			return nil, fmt.Errorf("%s:%d: the levels are over the limit of %d MB", file, number, textfile.MaxSize>>20)
		}
		switch {
		case line == "":
			s.endRun()
		case rows == nil && len(s.run) > 0 && floorRow.MatchString(line):
			s.run = append(s.run, row{line: number})
		case rows == nil:
			s.endRun()
			s.endFragments()
		case len(rows) > 1 && len(s.run) == 0 && rows.enclosesPlayer():
			s.add(rows) // A level on one line needs no blank line after it.
		default:
			s.run = append(s.run, rows...)
		}
	}
	s.endRun()
	s.endFragments()
	return s.boards, nil
}

// endRun settles the doubtful rows: they part levels if what they part stands
// alone, and otherwise belong to the level.
func (s *splitter) endRun() {
	run := withoutTitles(s.run)
	s.run = nil
	if len(run) == 0 {
		return
	}
	pieces := splitAt(run, func(r row) bool { return r.isDoubtful })
	manned := 0
	for _, piece := range pieces {
		manned += min(piece.count(playerLetters), 1)
	}
	if manned < 2 && !slices.ContainsFunc(pieces, board.isPlayable) {
		pieces = []board{run}
	}
	for _, piece := range pieces {
		s.addWithEmptyRows(piece)
	}
}

// addWithEmptyRows takes a line of floor as a row of the level, unless it is a rule between two players.
func (s *splitter) addWithEmptyRows(b board) {
	parts := splitAt(b, isEmpty)
	if len(parts) > 1 && b.count(playerLetters) < 2 {
		parts = []board{withoutTitles(b)}
	}
	for _, part := range parts {
		s.add(part)
	}
}

func isEmpty(r row) bool { return r.text == "" }

func (s *splitter) add(b board) {
	if !b.enclosesPlayer() {
		s.fragments = append(s.fragments, b)
		return
	}
	s.endFragments()
	s.boards = append(s.boards, b)
}

// endFragments joins a level that blank lines have cut up, and drops decoration.
func (s *splitter) endFragments() {
	fragments := s.fragments
	s.fragments = nil
	joined := slices.Concat(fragments...)
	if len(fragments) > 1 && joined.isPlayable() {
		s.boards = append(s.boards, joined)
		return
	}
	for _, b := range fragments {
		if b.count(playerLetters) > 0 || len(b) > 1 && b.count("$b.") > 0 {
			s.boards = append(s.boards, b)
		}
	}
}

func isTitle(r row) bool {
	_, ends := edges(r.text)
	return isEmpty(r) || r.isDoubtful && (isProse(r.text) || !ends)
}

func withoutTitles(run board) board {
	for len(run) > 0 && isTitle(run[0]) {
		run = run[1:]
	}
	for len(run) > 0 && isTitle(run[len(run)-1]) {
		run = run[:len(run)-1]
	}
	return run
}

func splitAt(run board, isBreak func(row) bool) (pieces []board) {
	start := 0
	for end := range len(run) + 1 {
		if end < len(run) && !isBreak(run[end]) {
			continue
		}
		if start < end {
			pieces = append(pieces, run[start:end])
		}
		start = end + 1
	}
	return pieces
}
