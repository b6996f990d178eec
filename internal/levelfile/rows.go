package levelfile

import (
	"fmt"
	"regexp"
	"strings"
)

// maxExpansion is the most cells that one run-length encoded line stands for.
const maxExpansion = 1 << 20

var errExpansion = fmt.Errorf("the run-length encoded line is over the limit of %d cells", maxExpansion)

var (
	word = regexp.MustCompile(`\pL\pL`)
	// floorRow is how an empty row is written, since a blank line ends a level.
	floorRow = regexp.MustCompile(`^(\d*[-_ ])+$`)
	// loneNumber is no count: an encoder would have counted the space before it too.
	loneNumber = regexp.MustCompile(` \d+ `)
)

func isProse(text string) bool { return !hasOnly(levelLetters, text) && word.MatchString(text) }

// edges tells whether the text begins, and whether it ends, as a row does.
func edges(text string) (begins, ends bool) {
	text = strings.Trim(text, floorLetters+"\t\u00a0")
	if text == "" {
		return false, false
	}
	return isOneOf(edgeLetters, text[0]), isOneOf(edgeLetters, text[len(text)-1])
}

// readRows gives the rows that a line stands for: none, if it is plainly no part of a level.
func readRows(line int, text string) (board, error) {
	if isEncoded(text) {
		expanded, err := expand(text)
		if err != nil {
			return nil, err
		}
		var rows board
		for part := range strings.SplitSeq(strings.TrimSuffix(expanded, "|"), "|") {
			part = strings.TrimRight(part, " ")
			rows = append(rows, row{line, part, !strings.Contains(expanded, "#")})
		}
		begins, _ := edges(rows[0].text)
		if begins {
			return rows, nil
		}
	}
	begins, ends := edges(text)
	hasWall := strings.Contains(text, "#")
	isClean := hasOnly(levelLetters, text)
	switch {
	case isClean && hasWall && begins && (ends || !strings.ContainsAny(text, "pPbB")):
		return board{{line, text, false}}, nil
	case isClean && (hasWall || begins && ends), hasWall && begins:
		return board{{line, text, true}}, nil
	}
	return nil, nil
}

// isEncoded tells "3#" and "#2-#" from the titles "#3" and "#2.". With a '|' a
// stray letter is let through, to be reported as a fault of its level.
func isEncoded(text string) bool {
	if !strings.ContainsAny(text, "123456789|") || loneNumber.MatchString(text) {
		return false
	}
	_, ends := edges(strings.TrimRight(text, "|)0123456789"+floorLetters))
	if !ends || isOneOf("0123456789", text[len(text)-1]) {
		return false
	}
	return hasOnly(levelLetters+"0123456789()|", text) || strings.Contains(text, "#|") && !word.MatchString(text)
}

// expand undoes run-length encoding. A bracket that has no partner stays, as an unknown letter.
func expand(text string) (string, error) {
	type group struct{ start, count int }
	var open []group
	var cells []byte
	count := 0
	for _, letter := range []byte(text) {
		if isOneOf("123456789", letter) || letter == '0' && count > 0 {
			count = min(count*10+int(letter-'0'), maxExpansion+1)
			continue
		}
		repeated := group{len(cells), max(count, 1)}
		count = 0
		switch {
		case letter == '(':
			open = append(open, repeated)
			continue
		case letter == ')' && len(open) > 0:
			repeated = open[len(open)-1]
			open = open[:len(open)-1]
		default:
			cells = append(cells, letter)
		}
		unit := cells[repeated.start:]
		if len(unit) > (maxExpansion-repeated.start)/repeated.count || len(open) > maxExpansion {
			return "", errExpansion
		}
		for i := 1; i < repeated.count && len(unit) > 0; i++ {
			cells = append(cells, unit...)
		}
	}
	return string(cells) + strings.Repeat("(", len(open)), nil
}
