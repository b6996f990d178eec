package stdlib

import "github.com/pacrepl/pacrepl/luabind/internal/vm"

const (
	maxCaptures = 32
	// maxPatternDepth bounds backtracking points held at once, and so the Go stack.
	maxPatternDepth = 10_000

	noMatch = -1
	// The end of a capture that is still open, and of one that is a position.
	unclosed, positionOnly = -1, -2
)

// matcher matches a Lua pattern by backtracking. Its methods take an offset in
// the subject and one in the pattern, and return where the match ends, or noMatch.
type matcher struct {
	frame            *vm.Frame
	subject, pattern string
	captures         [maxCaptures]capture
	captured, depth  int
}

// capture is small, since every match begins by clearing them all. No string is too long for it.
type capture struct{ start, end int32 }

func (m *matcher) matchAt(at int) int {
	m.captured, m.depth = 0, 0
	return m.try(at, 0)
}

func (m *matcher) try(at, item int) int {
	m.frame.Poll()
	if m.depth++; m.depth > maxPatternDepth {
		m.frame.Fail("pattern too complex")
	}
	end := m.run(at, item)
	m.depth--
	return end
}

func (m *matcher) run(at, item int) int {
	for at != noMatch && item < len(m.pattern) {
		var following byte
		if item+1 < len(m.pattern) {
			following = m.pattern[item+1]
		}
		switch c := m.pattern[item]; {
		case c == '(' && following == ')':
			return m.open(at, item+2, positionOnly)
		case c == '(':
			return m.open(at, item+1, unclosed)
		case c == ')':
			return m.close(at, item+1)
		case c == '$' && item+1 == len(m.pattern):
			if at != len(m.subject) {
				return noMatch
			}
			return at
		case c == '%' && following == 'b':
			at, item = m.balanced(at, item+2), item+4
		case c == '%' && following == 'f':
			at, item = m.frontier(at, item+2)
		case c == '%' && following >= '0' && following <= '9':
			at, item = m.again(at, int(following)-'1'), item+2
		default:
			next := m.classEnd(item)
			if next < len(m.pattern) && isQuantifier(m.pattern[next]) {
				return m.repeated(at, item, next)
			}
			if !m.accepts(at, item, next) {
				return noMatch
			}
			at, item = at+1, next
		}
	}
	return at
}

func isQuantifier(c byte) bool { return c == '*' || c == '+' || c == '-' || c == '?' }

// repeated matches the class from item to quantifier, and the rest of the pattern.
func (m *matcher) repeated(at, item, quantifier int) int {
	least, most := at, len(m.subject)
	switch m.pattern[quantifier] {
	case '-':
		for ; ; at++ {
			if end := m.try(at, quantifier+1); end != noMatch || !m.accepts(at, item, quantifier) {
				return end
			}
		}
	case '+':
		least++
	case '?':
		most = min(most, at+1)
	}
	at = m.skip(at, most, m.pattern[item:quantifier], false)
	for ; at >= least; at-- {
		if end := m.try(at, quantifier+1); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) open(at, item, kind int) int {
	if m.captured == maxCaptures {
		m.frame.Fail("too many captures")
	}
	m.captures[m.captured] = capture{int32(at), int32(kind)}
	m.captured++
	end := m.try(at, item)
	if end == noMatch {
		m.captured--
	}
	return end
}

func (m *matcher) close(at, item int) int {
	for i := m.captured - 1; i >= 0; i-- {
		if m.captures[i].end == unclosed {
			m.captures[i].end = int32(at)
			end := m.try(at, item)
			if end == noMatch {
				m.captures[i].end = unclosed
			}
			return end
		}
	}
	m.frame.Fail("invalid pattern capture")
	return noMatch
}

// again matches the text of an earlier capture.
func (m *matcher) again(at, index int) int {
	if index < 0 || index >= m.captured || m.captures[index].end == unclosed {
		m.frame.Fail("invalid capture index")
	}
	c := m.captures[index]
	end := at + int(c.end-c.start)
	if c.end != positionOnly && end <= len(m.subject) && m.subject[at:end] == m.subject[c.start:c.end] {
		return end
	}
	return noMatch
}

func (m *matcher) balanced(at, item int) int {
	if item+1 >= len(m.pattern) {
		m.frame.Fail("unbalanced pattern")
	}
	opener, closer := m.pattern[item], m.pattern[item+1]
	if at == len(m.subject) || m.subject[at] != opener {
		return noMatch
	}
	for level, i := 1, at+1; i < len(m.subject); i++ {
		switch m.subject[i] {
		case closer:
			if level--; level == 0 {
				return i + 1
			}
		case opener:
			level++
		}
	}
	return noMatch
}

func (m *matcher) frontier(at, item int) (end, nextItem int) {
	if item == len(m.pattern) || m.pattern[item] != '[' {
		m.frame.Fail("missing '[' after '%%f' in pattern")
	}
	nextItem = m.classEnd(item)
	var before, after byte
	if at > 0 {
		before = m.subject[at-1]
	}
	if at < len(m.subject) {
		after = m.subject[at]
	}
	if set := m.pattern[item+1 : nextItem-1]; inSet(before, set) || !inSet(after, set) {
		return noMatch, nextItem
	}
	return at, nextItem
}

// classEnd is the offset just past the class at item.
func (m *matcher) classEnd(item int) int {
	length := classLength(m.pattern[item:])
	switch {
	case length > 0:
	case m.pattern[item] == '%':
		m.frame.Fail("malformed pattern (ends with '%%')")
	default:
		m.frame.Fail("malformed pattern (missing ']')")
	}
	return item + length
}

func (m *matcher) accepts(at, item, end int) bool {
	return at < len(m.subject) && isIn(m.subject[at], m.pattern[item:end])
}

// skip is scan up to most, in steps between which a cancellation is seen.
func (m *matcher) skip(at, most int, class string, isMember bool) int {
	step := maxUnpolled
	if len(class) > maxLeadingClass {
		step = 1
	}
	for most-at > step {
		limit := at + step
		at = scan(m.subject[:limit], at, class, isMember)
		if at < limit {
			return at
		}
		m.frame.Poll()
	}
	return scan(m.subject[:most], at, class, isMember)
}
