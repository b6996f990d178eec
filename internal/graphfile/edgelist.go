package graphfile

import (
	"regexp"
	"strings"
)

const (
	spaces     = " \t\v\f"
	separators = spaces + ","
)

func (p *parser) readEdgeList() error {
	var comments []mention
	var attributed attributeReader
	for line := range p.lines() {
		if strings.HasPrefix(line, "#") {
			word, _, _ := cutWord(line, separators)
			comments = append(comments, mention{word, p.line})
			continue
		}
		isRead, err := attributed.read(p, line)
		if !isRead {
			err = p.readLine(line, separators)
		}
		if err != nil {
			return err
		}
	}
	for _, comment := range comments {
		if comment.node != "#" && p.graph.Has(comment.node) {
			return p.commentOrEdge(comment)
		}
	}
	return attributed.rows.finish(p, ' ')
}

func (p *parser) commentOrEdge(m mention) error {
	p.line = m.line
	return p.faultf("%.40q may begin a comment or an edge; put a space after the #, or the name in quotes", m.node)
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
	case isLikeLabel(words[0]) && !strings.Contains(line, `:"`):
	case len(words) == 2:
		return p.addPlainEdge(words[0], words[1], "")
	case len(words) == 3:
		return p.addPlainEdge(words[0], words[1], words[2])
	}
	return p.unexpected(line)
}

// cutLabel takes start:, goal:, h: or at: from the front of a line. Any other colon is part of a name.
func cutLabel(line string) (label, rest string) {
	before, after, hasColon := strings.Cut(line, ":")
	if hasColon {
		label = strings.ToLower(strings.Trim(before, separators+";|"))
	}
	if label == "start" || label == "goal" || label == "h" || label == "at" {
		return label, after
	}
	return "", line
}

var labelShape = regexp.MustCompile(`^[A-Za-z]+:$`)

// isLikeLabel is true of a word such as "finish:", which is more likely a mistaken label than a name.
func isLikeLabel(word string) bool {
	return strings.HasSuffix(word, ":") && labelShape.MatchString(word)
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
