package rules

import (
	"strings"
	"unicode/utf8"

	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	nameToken
	variableToken // $name
	portToken     // ~name
	symbolToken
)

type token struct {
	source.Word
	kind tokenKind
}

// A lexer cuts words into tokens. It looks one token ahead.
type lexer struct {
	token
	rest  source.Word
	words []source.Word
}

func (l *lexer) advance() {
	if l.rest.Text == "" {
		if len(l.words) == 0 {
			l.token = token{l.rest, endToken}
			return
		}
		l.rest, l.words = l.words[0], l.words[1:]
	}
	kind, length := scan(l.rest.Text)
	l.token, l.rest = token{l.rest.Slice(0, length), kind}, l.rest.From(length)
}

func scan(text string) (tokenKind, int) {
	switch c := text[0]; {
	case c == '$':
		return variableToken, 1 + nameLength(text[1:])
	case c == '~':
		return portToken, 1 + nameLength(text[1:])
	case c == '.' || '0' <= c && c <= '9':
		if _, length := source.Number(text, 32); length > 0 {
			return numberToken, length
		}
	case nameLength(text) > 0:
		return nameToken, nameLength(text)
	case len(text) > 1 && text[1] == '=' && strings.IndexByte("!<>:", c) >= 0:
		return symbolToken, 2
	}
	_, length := utf8.DecodeRuneInString(text)
	return symbolToken, length
}

func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c != '_' && c != '@' && (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return i
		}
	}
	return len(text)
}

// accept moves past the present token if it has the given text.
func (l *lexer) accept(text string) bool {
	if l.Text != text {
		return false
	}
	l.advance()
	return true
}

// take returns the present token, and moves past it.
func (l *lexer) take() token {
	t := l.token
	l.advance()
	return t
}
