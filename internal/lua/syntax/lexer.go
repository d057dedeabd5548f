package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A kind is a keyword or symbol as it is spelt, or one of the constants.
type kind string

const (
	endOfFile   kind = "<eof>"
	nameToken   kind = "<name>"
	numberToken kind = "<number>"
	stringToken kind = "<string>"
)

type token struct {
	Pos
	kind   kind
	text   string // a name, a numeral as written, or a string's value
	number float64
	offset int
}

// String names the token in an error.
func (t token) String() string {
	switch t.kind {
	case endOfFile:
		return "the end of the file"
	case stringToken:
		return fmt.Sprintf("the string %.30q", t.text)
	}
	return fmt.Sprintf("'%.40s'", t.text)
}

// A lexer cuts source into tokens. It reports errors by panicking with a
// *problem.Error, which Parse recovers.
type lexer struct {
	chunk  *Chunk
	source string
	offset int
	// column is that of the byte at counted, so that long lines are counted once.
	column, counted int
}

func (l *lexer) fail(pos Pos, format string, args ...any) {
	panic(l.chunk.Place(pos).Errorf(format, args...))
}

func (l *lexer) pos() Pos {
	l.column += utf8.RuneCountInString(l.source[l.counted:l.offset])
	l.counted = l.offset
	return Pos{len(l.chunk.lines), l.column}
}

func (l *lexer) done() bool { return l.offset >= len(l.source) }

// peek returns the byte that lies ahead of the current one, or 0 past the end.
func (l *lexer) peek(ahead int) byte {
	if i := l.offset + ahead; i < len(l.source) {
		return l.source[i]
	}
	return 0
}

// newline skips a line break in any of its four spellings, if there is one.
func (l *lexer) newline() bool {
	first := l.peek(0)
	if !isBreak(first) {
		return false
	}
	l.offset++
	if second := l.peek(0); isBreak(second) && second != first {
		l.offset++
	}
	l.chunk.lines = append(l.chunk.lines, l.offset)
	l.column, l.counted = 1, l.offset
	return true
}

func (l *lexer) skipLine() {
	for !l.done() && !isBreak(l.peek(0)) {
		l.offset++
	}
}

func (l *lexer) skipSpace() {
	for {
		switch c := l.peek(0); {
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			l.offset++
		case c == '-' && l.peek(1) == '-':
			start := l.pos()
			l.offset += 2
			if _, ok := l.longBracket(start, "comment"); !ok {
				l.skipLine()
			}
		case !l.newline():
			return
		}
	}
}

func (l *lexer) scan() token {
	l.skipSpace()
	t := token{Pos: l.pos(), offset: l.offset}
	switch c := l.peek(0); {
	case l.done():
		t.kind = endOfFile
	case isLetter(c):
		l.skipWord()
		t.kind, t.text = nameToken, l.source[t.offset:l.offset]
		if isKeyword(t.text) {
			t.kind = kind(t.text)
		}
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		l.numeral(&t)
	case c == '"' || c == '\'':
		t.kind, t.text = stringToken, l.quoted(t.Pos)
	default:
		if text, ok := l.longBracket(t.Pos, "string"); ok {
			t.kind, t.text = stringToken, text
		} else {
			t.text = l.symbol(t.Pos)
			t.kind = kind(t.text)
		}
	}
	return t
}

func (l *lexer) skipWord() {
	for isLetter(l.peek(0)) || isDigit(l.peek(0)) {
		l.offset++
	}
}

func (l *lexer) numeral(t *token) {
	for isDigit(l.peek(0)) || l.peek(0) == '.' {
		l.offset++
	}
	if l.peek(0)|0x20 == 'e' && (l.peek(1) == '+' || l.peek(1) == '-') {
		l.offset += 2
	}
	l.skipWord()
	t.kind, t.text = numberToken, l.source[t.offset:l.offset]
	var ok bool
	if t.number, ok = ParseNumber(t.text); !ok {
		l.fail(t.Pos, "malformed number %v", t)
	}
}

func (l *lexer) symbol(pos Pos) string {
	rest := l.source[l.offset:]
	for _, symbol := range [...]string{"...", "..", "==", "~=", "<=", ">="} {
		if strings.HasPrefix(rest, symbol) {
			l.offset += len(symbol)
			return symbol
		}
	}
	r, size := utf8.DecodeRuneInString(rest)
	if r < ' ' || r > '~' {
		l.fail(pos, "unexpected character %q (%U); outside strings and comments, Lua is plain ASCII", r, r)
	}
	l.offset += size
	return rest[:size]
}

func (l *lexer) quoted(start Pos) string {
	quote := l.peek(0)
	l.offset++
	var text []byte
	for {
		c := l.peek(0)
		if l.done() || isBreak(c) {
			l.fail(start, "unfinished string: the closing %c is missing", quote)
		}
		l.offset++
		switch c {
		case quote:
			return string(text)
		case '\\':
			c = l.escape(start)
		}
		text = append(text, c)
	}
}

// escape reads what follows a backslash.
func (l *lexer) escape(start Pos) byte {
	if l.newline() {
		return '\n'
	}
	c := l.peek(0)
	if !isDigit(c) {
		l.offset++
		if i := strings.IndexByte("abfnrtv", c); i >= 0 {
			return "\a\b\f\n\r\t\v"[i]
		}
		return c
	}
	code := 0
	for n := 0; n < 3 && isDigit(l.peek(0)); n++ {
		code = code*10 + int(l.peek(0)-'0')
		l.offset++
	}
	if code > 255 {
		l.fail(start, `the escape \%d is too large: the limit is \255`, code)
	}
	return byte(code)
}

// longBracket reads [[text]] or [==[text]==], if one starts here.
func (l *lexer) longBracket(start Pos, what string) (string, bool) {
	if l.peek(0) != '[' {
		return "", false
	}
	level := l.equalSigns()
	if l.peek(level+1) != '[' {
		return "", false
	}
	l.offset += level + 2
	l.newline()
	var text []byte
	for {
		switch c := l.peek(0); {
		case l.done():
			l.fail(start, "unfinished long %s: the closing ]%s] is missing", what, strings.Repeat("=", level))
		case c == ']' && l.equalSigns() == level && l.peek(level+1) == ']':
			l.offset += level + 2
			return string(text), true
		case l.newline():
			text = append(text, '\n')
		default:
			text = append(text, c)
			l.offset++
		}
	}
}

// equalSigns counts those that follow the current byte.
func (l *lexer) equalSigns() int {
	n := 0
	for l.peek(n+1) == '=' {
		n++
	}
	return n
}

func isBreak(c byte) bool  { return c == '\n' || c == '\r' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

func isKeyword(word string) bool {
	switch word {
	case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
		return true
	}
	return false
}
