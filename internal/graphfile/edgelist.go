package graphfile

import (
	"strings"
	"unicode"
)

const (
	spaces     = " \t\v\f"
	separators = spaces + ","
)

func (p *parser) readEdgeList() error {
	for line := range p.lines() {
		if err := p.readLine(line, separators); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) readLine(line, separators string) error {
	label, rest := cutLabel(line)
	valueAt := 2
	switch label {
	case "h":
		valueAt = 1
	case "start", "goal":
		valueAt = -1
	}
	words, err := p.split(rest, separators, valueAt)
	switch {
	case err != nil:
		return err
	case label != "":
		return p.addLabelled(label, words, line)
	case len(words) == 0:
		return nil
	case len(words) == 2:
		return p.addEdge(words[0], words[1], "")
	case len(words) == 3:
		return p.addEdge(words[0], words[1], words[2])
	}
	return p.unexpected(line)
}

// cutLabel takes a word and a colon, such as "start:", from the front of a line.
func cutLabel(line string) (label, rest string) {
	before, after, hasColon := strings.Cut(line, ":")
	before = strings.Trim(before, spaces)
	isOther := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }
	if !hasColon || before == "" || strings.ContainsFunc(before, isOther) {
		return "", line
	}
	return strings.ToLower(before), after
}

// split gives the words before any comment, in a list that the next split reuses. The word
// at index valueAt is a number, so a '#' in it cannot be part of a name and begins a comment.
func (p *parser) split(text, separators string, valueAt int) ([]string, error) {
	p.words = p.words[:0]
	for {
		text = strings.TrimLeft(text, separators)
		if len(p.words) == valueAt {
			text, _, _ = strings.Cut(text, "#")
		}
		if text == "" || text[0] == '#' {
			return p.words, nil
		}
		word, rest, ok := cutWord(text, separators)
		if !ok {
			return nil, p.faultf(`a quote is unclosed or out of place; quote the whole name, and write a quote in it as ""`)
		}
		const wordBytes = 16
		p.words = append(withRoom(p, p.words, wordBytes), word)
		text = rest
	}
}

func cutWord(text, separators string) (word, rest string, ok bool) {
	if text[0] != '"' {
		end := strings.IndexAny(text, separators)
		if end < 0 {
			return text, "", true
		}
		return text[:end], text[end:], true
	}
	for end := 1; end < len(text); end++ {
		if text[end] != '"' {
			continue
		}
		rest = text[end+1:]
		if !strings.HasPrefix(rest, `"`) {
			word = strings.ReplaceAll(text[1:end], `""`, `"`)
			return word, rest, rest == "" || strings.Contains(separators, rest[:1])
		}
		end++
	}
	return "", "", false
}

// commentAt is the index of the first '#' that begins a word, or -1.
func commentAt(text, separators string) int {
	for i := range len(text) {
		if text[i] == '#' && (i == 0 || strings.Contains(separators, text[i-1:i])) {
			return i
		}
	}
	return -1
}
