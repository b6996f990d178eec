package stdlib

import "strings"

// A class is the part of a pattern that matches one byte: x, ., %a or [set].

// classLength is the length of the class that begins a pattern, or 0 if that is malformed.
func classLength(pattern string) int {
	switch pattern[0] {
	case '%':
		if len(pattern) == 1 {
			return 0
		}
		return 2
	case '[':
		first := 1
		if len(pattern) > 1 && pattern[1] == '^' {
			first++
		}
		for i := first; i < len(pattern); i++ {
			if pattern[i] == '%' {
				i++
			} else if pattern[i] == ']' && i > first {
				return i + 1
			}
		}
		return 0
	}
	return 1
}

// maxLeadingClass keeps each byte quick to test, since a scan does not poll.
const maxLeadingClass = 64

// leadingClass is a class of which every match of the pattern must begin with a member, or "" if there is none.
func leadingClass(pattern string) string {
	if pattern == "" {
		return ""
	}
	switch pattern[0] {
	case '(', ')', '$':
		return ""
	case '%':
		if len(pattern) > 1 && (pattern[1] == 'b' || pattern[1] == 'f' || isDigit(pattern[1])) {
			return ""
		}
	}
	length := classLength(pattern)
	if length > maxLeadingClass || (length < len(pattern) && isQuantifier(pattern[length]) && pattern[length] != '+') {
		return ""
	}
	return pattern[:length]
}

// scan is the first offset from at whose byte is in the class, or with isMember false is not; or else len(subject).
func scan(subject string, at int, class string, isMember bool) int {
	const worthACall = 8
	switch {
	case class[0] == '[':
		set := class[1 : len(class)-1]
		for at < len(subject) && inSet(subject[at], set) != isMember {
			at++
		}
	case class[0] == '.':
		if !isMember {
			return len(subject)
		}
	case class[0] == '%' && namedClasses[class[1]] != 0:
		mask := namedClasses[class[1]]
		for at < len(subject) && (classesOf[subject[at]]&mask != 0) != isMember {
			at++
		}
	case isMember && len(subject)-at >= worthACall:
		offset := strings.IndexByte(subject[at:], class[len(class)-1])
		if offset < 0 {
			return len(subject)
		}
		return at + offset
	default:
		for at < len(subject) && (subject[at] == class[len(class)-1]) != isMember {
			at++
		}
	}
	return at
}

func isIn(c byte, class string) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return inEscape(c, class[1])
	case '[':
		return inSet(c, class[1:len(class)-1])
	}
	return c == class[0]
}

// inSet takes what stands between the brackets.
func inSet(c byte, set string) bool {
	wanted := set[0] != '^'
	i := 0
	if !wanted {
		i++
	}
	for i < len(set) {
		found, size := c == set[i], 1
		if set[i] == '%' && i+1 < len(set) {
			found, size = inEscape(c, set[i+1]), 2
		} else if i+2 < len(set) && set[i+1] == '-' {
			found, size = c >= set[i] && c <= set[i+2], 3
		}
		if found {
			return wanted
		}
		i += size
	}
	return !wanted
}

// inEscape takes the byte after a %.
func inEscape(c, name byte) bool {
	if namedClasses[name] == 0 {
		return c == name
	}
	return classesOf[c]&namedClasses[name] != 0
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// namedClasses has a bit for each letter that names a class, and classesOf has the bits of each byte's classes.
var namedClasses, classesOf = tabulateClasses()

func tabulateClasses() (named, of [256]uint32) {
	const names, caseBit = "acdglpsuwxz", 'a' - 'A'
	for i, name := range []byte(names) {
		named[name] = 1 << (2 * i)
		named[name^caseBit] = 2 << (2 * i)
	}
	for c := range 256 {
		lower, upper, digit := c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z', isDigit(byte(c))
		letter, visible := lower || upper, c > ' ' && c < 127
		members := [len(names)]bool{
			letter,
			c < ' ' || c == 127,
			digit,
			visible,
			lower,
			visible && !letter && !digit,
			c == ' ' || (c >= '\t' && c <= '\r'),
			upper,
			letter || digit,
			digit || (letter && c|caseBit <= 'f'),
			c == 0,
		}
		for i, isMember := range members {
			if isMember {
				of[c] |= named[names[i]]
			} else {
				of[c] |= named[names[i]^caseBit]
			}
		}
	}
	return named, of
}
