package textfile

import (
	"bufio"
	"io"

	"github.com/folkwork/folkwork/internal/problem"
)

// maxLine is the longest line, or row of a table, in bytes.
const maxLine = 16 << 20

// Lines reads clean text a line at a time, in constant memory.
type Lines struct {
	scanner *bufio.Scanner
	at      problem.Place
}

// NewLines starts reading r. The name is for errors.
func NewLines(name string, r io.Reader) (*Lines, error) {
	clean, err := Stream(name, r)
	if err != nil {
		return nil, err
	}
	return linesOf(name, clean), nil
}

func linesOf(name string, clean io.Reader) *Lines {
	scanner := bufio.NewScanner(clean)
	scanner.Buffer(nil, maxLine)
	return &Lines{scanner, problem.Place{File: name}}
}

// Next moves to the next line. When it returns false, check [Lines.Err].
func (l *Lines) Next() bool {
	l.at.Line++
	// After a failed read, a Scanner hands over the broken line as if it were whole.
	return l.scanner.Scan() && l.scanner.Err() == nil
}

// Bytes returns the line without its ending. It is valid until the next line.
func (l *Lines) Bytes() []byte { return l.scanner.Bytes() }

// Place returns the line's place, for an error about it.
func (l *Lines) Place() problem.Place {
	at := l.at
	at.Text = l.scanner.Text()
	return at
}

// Err returns the error that ended the reading, if any.
func (l *Lines) Err() error {
	if l.scanner.Err() == bufio.ErrTooLong {
		return l.at.Errorf("the line is longer than the limit of %d MB", maxLine>>20)
	}
	return l.scanner.Err()
}
