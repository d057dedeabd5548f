// Package problem is the one form that every complaint about a user's file
// takes: the place, the cause, the quoted line and the likely name.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Place is a spot in a file. Line and Column count from 1, and Column counts
// characters. Zero means unknown.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Text is the line itself, for quoting.
	Text string `json:"-"`
}

// String gives file:line:column, leaving out what is unknown.
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "":
		return fmt.Sprintf("line %d", p.Line)
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Errorf returns an error at p.
func (p Place) Errorf(format string, args ...any) *Error {
	return &Error{Place: p, Message: fmt.Sprintf(format, args...)}
}

// An Error is one thing wrong at one place.
type Error struct {
	Place
	Message string `json:"message"`
	// Notes follow the quoted line: a call stack, or advice.
	Notes []string `json:"notes,omitempty"`
}

func (e *Error) Error() string {
	var b strings.Builder
	if where := e.Place.String(); where != "" {
		b.WriteString(where + ": ")
	}
	b.WriteString(e.Message)
	if strings.TrimSpace(e.Text) != "" {
		line, caret := excerpt(e.Text, e.Column)
		fmt.Fprintf(&b, "\n%5d | %s", e.Line, line)
		if caret > 0 {
			fmt.Fprintf(&b, "\n      | %*s", caret, "^")
		}
	}
	for _, note := range e.Notes {
		b.WriteString("\n  " + note)
	}
	return b.String()
}

// excerpt cuts a long line down to the part around column, and blanks control
// characters so that a file cannot drive the terminal.
func excerpt(text string, column int) (line string, caret int) {
	const width = 120
	runes := []rune(strings.TrimRight(text, "\r\n"))
	column = min(column, len(runes)+1)
	if skip := column - width*3/4; skip > 0 && len(runes) > width {
		runes = append([]rune("…"), runes[skip:]...)
		column -= skip - 1
	}
	if len(runes) > width {
		runes = append(runes[:width], '…')
	}
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	return string(runes), column
}

// A List gathers errors so that the user sees them all at once.
type List []*Error

// Add appends err, which may be nil, an *Error, a List or any other error.
func (l *List) Add(err error) {
	if list, ok := errors.AsType[List](err); ok {
		*l = append(*l, list...)
	} else if one, ok := errors.AsType[*Error](err); ok {
		*l = append(*l, one)
	} else if err != nil {
		*l = append(*l, &Error{Message: err.Error()})
	}
}

// Err returns nil for an empty list. Otherwise it returns the list, with files
// in order of first mention, sorted by line, and with one error per place.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	rank := map[string]int{}
	for _, e := range l {
		if _, seen := rank[e.File]; !seen {
			rank[e.File] = len(rank)
		}
	}
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, func(a, b *Error) int {
		return cmp.Or(rank[a.File]-rank[b.File], a.Line-b.Line, a.Column-b.Column)
	})
	return slices.CompactFunc(sorted, func(a, b *Error) bool {
		return a.Place == b.Place && a.Message == b.Message
	})
}

func (l List) Error() string {
	texts := make([]string, len(l))
	for i, e := range l {
		texts[i] = e.Error()
	}
	return strings.Join(texts, "\n")
}
