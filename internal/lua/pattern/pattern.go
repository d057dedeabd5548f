// Package pattern matches the patterns of Lua 5.1.
package pattern

import (
	"errors"
	"strings"
)

// ErrSteps says that a search ran out of steps.
var ErrSteps = errors.New("the pattern takes too long to match")

const (
	maxCaptures = 32
	maxDepth    = 1000
)

// A Capture is part of the subject, or just an offset in it for "()".
type Capture struct {
	Start, End int
	IsPosition bool
}

// unclosed is the End of a capture whose ")" has not been reached.
const unclosed = -1

// A Matcher looks for a pattern in a subject.
type Matcher struct {
	Pattern, Subject string
	// Steps is how much work is allowed. Searching lowers it.
	Steps int64

	captures [maxCaptures]Capture
	count    int
	depth    int
	err      error
}

// noMatch stands in for an offset.
const noMatch = -1

// Find returns the first match that starts at or after from, or if anchored
// only at from. Start is negative if there is none. A leading "^" is not
// special: the caller cuts it off and sets anchored.
func (m *Matcher) Find(from int, anchored bool) (start, end int, err error) {
	for start = from; start <= len(m.Subject); start++ {
		m.count = 0
		end = m.match(start, 0)
		for i := 0; end != noMatch && i < m.count; i++ {
			if m.captures[i].End == unclosed {
				m.fail("unfinished capture")
			}
		}
		if m.err == nil && end != noMatch {
			return start, end, nil
		}
		if m.err != nil || anchored {
			break
		}
	}
	return noMatch, noMatch, m.err
}

// Captures returns those of the last match, which are valid until the next.
func (m *Matcher) Captures() []Capture { return m.captures[:m.count] }

func (m *Matcher) fail(message string) int {
	if m.err == nil {
		m.err = errors.New(message)
	}
	return noMatch
}

// spend reports whether the search may go on.
func (m *Matcher) spend(steps int) bool {
	if m.Steps -= int64(steps); m.Steps < 0 && m.err == nil {
		m.err = ErrSteps
	}
	return m.err == nil
}

// match matches Pattern[p:] at Subject[s:], and returns where the match ends.
func (m *Matcher) match(s, p int) int {
	if m.depth == maxDepth {
		return m.fail("pattern too complex")
	}
	m.depth++
	done := false
	for !done && s != noMatch && p < len(m.Pattern) {
		if m.spend(6) {
			s, p, done = m.step(s, p)
		} else {
			s = noMatch
		}
	}
	m.depth--
	return s
}

// step matches one item and moves past it. An item that may need to backtrack
// matches the whole rest of the pattern, and says that it is done.
func (m *Matcher) step(s, p int) (nextS, nextP int, done bool) {
	rest := m.Pattern[p:]
	switch {
	case rest[0] == '(':
		return m.open(s, p+1), 0, true
	case rest[0] == ')':
		return m.close(s, p+1), 0, true
	case rest == "$" && s == len(m.Subject):
		return s, 0, true
	case rest == "$":
		return noMatch, 0, true
	case rest[0] == '%' && len(rest) > 1:
		switch c := rest[1]; {
		case c == 'b':
			return m.balanced(s, rest[2:]), p + 4, false
		case c == 'f':
			class := m.class(p + 2)
			return m.frontier(s, class), p + 2 + len(class), false
		case isDigit(c):
			return m.again(s, int(c)-'1'), p + 2, false
		}
	}
	class := m.class(p)
	if class == "" {
		return noMatch, 0, true
	}
	p += len(class)
	if p < len(m.Pattern) {
		switch m.Pattern[p] {
		case '?':
			return m.greedy(s, class, p+1, 0, 1), 0, true
		case '*':
			return m.greedy(s, class, p+1, 0, len(m.Subject)), 0, true
		case '+':
			return m.greedy(s, class, p+1, 1, len(m.Subject)), 0, true
		case '-':
			return m.lazy(s, class, p+1), 0, true
		}
	}
	if m.accepts(s, class) {
		return s + 1, p, false
	}
	return noMatch, 0, true
}

func (m *Matcher) accepts(s int, class string) bool {
	return s < len(m.Subject) && m.spend(1+len(class)) && inClass(m.Subject[s], class)
}

func (m *Matcher) greedy(s int, class string, p, least, most int) int {
	n := 0
	for n < most && m.accepts(s+n, class) {
		n++
	}
	for ; n >= least && m.err == nil; n-- {
		if end := m.match(s+n, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *Matcher) lazy(s int, class string, p int) int {
	for ; ; s++ {
		if end := m.match(s, p); end != noMatch || !m.accepts(s, class) {
			return end
		}
	}
}

func (m *Matcher) open(s, p int) int {
	if m.count == maxCaptures {
		return m.fail("too many captures")
	}
	capture := Capture{Start: s, End: unclosed}
	if strings.HasPrefix(m.Pattern[p:], ")") {
		capture = Capture{Start: s, End: s, IsPosition: true}
		p++
	}
	m.captures[m.count] = capture
	m.count++
	end := m.match(s, p)
	if end == noMatch {
		m.count--
	}
	return end
}

func (m *Matcher) close(s, p int) int {
	for i := m.count - 1; i >= 0; i-- {
		if capture := &m.captures[i]; capture.End == unclosed {
			capture.End = s
			end := m.match(s, p)
			if end == noMatch {
				capture.End = unclosed
			}
			return end
		}
	}
	return m.fail("invalid pattern capture")
}

// again matches the text of an earlier capture.
func (m *Matcher) again(s, i int) int {
	if i < 0 || i >= m.count || m.captures[i].End == unclosed {
		return m.fail("invalid capture index")
	}
	capture := m.captures[i]
	text := m.Subject[capture.Start:capture.End]
	if capture.IsPosition || !m.spend(len(text)/16) || !strings.HasPrefix(m.Subject[s:], text) {
		return noMatch
	}
	return s + len(text)
}

// balanced matches %b, whose opening and closing bytes start pair.
func (m *Matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		return m.fail("unbalanced pattern")
	}
	if s == len(m.Subject) || m.Subject[s] != pair[0] {
		return noMatch
	}
	for depth := 1; s+1 < len(m.Subject) && m.spend(1); s++ {
		switch m.Subject[s+1] {
		case pair[1]:
			if depth--; depth == 0 {
				return s + 2
			}
		case pair[0]:
			depth++
		}
	}
	return noMatch
}

// frontier matches %f, for which both ends of the subject count as a zero byte.
func (m *Matcher) frontier(s int, class string) int {
	if !strings.HasPrefix(class, "[") {
		return m.fail("missing '[' after '%f' in pattern")
	}
	var before, after byte
	if s > 0 {
		before = m.Subject[s-1]
	}
	if s < len(m.Subject) {
		after = m.Subject[s]
	}
	if inClass(before, class) || !inClass(after, class) {
		return noMatch
	}
	return s
}
