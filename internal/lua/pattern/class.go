package pattern

// class returns the text at Pattern[p:] that stands for one byte: a literal,
// ".", an escape or a set. It is empty at the end or if it is malformed.
func (m *Matcher) class(p int) string {
	rest := m.Pattern[p:]
	switch {
	case rest == "":
		return ""
	case rest == "%":
		m.fail("malformed pattern (ends with '%')")
		return ""
	case rest[0] == '%':
		return rest[:2]
	case rest[0] != '[':
		return rest[:1]
	}
	first := 1 // a "]" here is a member
	if len(rest) > 1 && rest[1] == '^' {
		first++
	}
	for i := first; i < len(rest); i++ {
		if rest[i] == '%' {
			i++
		} else if rest[i] == ']' && i > first {
			m.spend(i)
			return rest[:i+1]
		}
	}
	m.fail("malformed pattern (missing ']')")
	return ""
}

func inClass(c byte, class string) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return inEscape(c, class[1])
	case '[':
		if class[1] == '^' {
			return !inSet(c, class[2:len(class)-1])
		}
		return inSet(c, class[1:len(class)-1])
	}
	return c == class[0]
}

func inSet(c byte, set string) bool {
	for i := 0; i < len(set); i++ {
		found := c == set[i]
		if set[i] == '%' && i+1 < len(set) {
			i++
			found = inEscape(c, set[i])
		} else if i+2 < len(set) && set[i+1] == '-' {
			found = set[i] <= c && c <= set[i+2]
			i += 2
		}
		if found {
			return true
		}
	}
	return false
}

// inEscape tests c against %a, %d and the rest. A capital means the opposite.
func inEscape(c, letter byte) bool {
	if !isLetter(letter) {
		return c == letter
	}
	var found bool
	switch letter | lowerCase {
	case 'a':
		found = isLetter(c)
	case 'c':
		found = c < ' ' || c == 0x7f
	case 'd':
		found = isDigit(c)
	case 'l':
		found = 'a' <= c && c <= 'z'
	case 'p':
		found = '!' <= c && c <= '~' && !isLetter(c) && !isDigit(c)
	case 's':
		found = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		found = 'A' <= c && c <= 'Z'
	case 'w':
		found = isLetter(c) || isDigit(c)
	case 'x':
		found = isDigit(c) || 'a' <= c|lowerCase && c|lowerCase <= 'f'
	case 'z':
		found = c == 0
	default:
		return c == letter
	}
	return found == (letter&lowerCase != 0)
}

// lowerCase is the bit that makes an ASCII letter small.
const lowerCase = 'a' - 'A'

func isLetter(c byte) bool { return 'a' <= c|lowerCase && c|lowerCase <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
