package textfile

import (
	"bytes"

	"github.com/folkwork/folkwork/internal/problem"
)

// maxColumns is the most cells in one row.
const maxColumns = 100_000

// A splitter cuts lines into cells. A cell in double quotes may hold
// separators, line breaks and doubled quotes. Space around a cell is dropped.
type splitter struct {
	lines     *Lines
	separator byte // a space stands for any run of spaces and tabs
	line      int  // where the row starts
	cells     [][]byte
	store     []byte // the cells' text
	err       error
}

// next reads a row. It returns false at the end, or after setting err.
func (s *splitter) next() bool {
	if !s.lines.Next() {
		s.err = s.lines.Err()
		return false
	}
	s.line, s.cells, s.store = s.lines.at.Line, s.cells[:0], s.store[:0]
	rest := s.lines.Bytes()
	for len(s.cells) < maxColumns {
		start := len(s.store)
		rest = s.skipSpace(rest)
		quoted := len(rest) > 0 && rest[0] == '"'
		if quoted {
			if rest, s.err = s.unquote(rest[1:]); s.err != nil {
				return false
			}
		}
		end := s.cellEnd(rest)
		bare := bytes.TrimSpace(rest[:end])
		if quoted && len(bare) > 0 {
			s.err = s.place().Errorf(`text follows a closing quote; inside quotes, write a quote as ""`)
			return false
		}
		s.store = append(s.store, bare...)
		s.cells = append(s.cells, s.store[start:])
		if end == len(rest) || s.separator == ' ' && len(s.skipSpace(rest[end:])) == 0 {
			return true
		}
		rest = rest[end+1:]
	}
	s.err = s.place().Errorf("the row has more than the limit of %d cells", maxColumns)
	return false
}

func (s *splitter) skipSpace(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t' && s.separator != '\t') {
		text = text[1:]
	}
	return text
}

func (s *splitter) cellEnd(text []byte) int {
	for i, b := range text {
		if b == s.separator || b == '\t' && s.separator == ' ' {
			return i
		}
	}
	return len(text)
}

// unquote stores text up to the closing quote, and returns what follows it.
func (s *splitter) unquote(text []byte) (rest []byte, err error) {
	for {
		before, after, closed := bytes.Cut(text, []byte{'"'})
		s.store = append(s.store, before...)
		switch {
		case closed && len(after) > 0 && after[0] == '"':
			s.store, text = append(s.store, '"'), after[1:]
		case closed:
			return after, nil
		case len(s.store) < maxLine && s.lines.Next():
			s.store, text = append(s.store, '\n'), s.lines.Bytes()
		case s.lines.Err() != nil:
			return nil, s.lines.Err()
		default:
			return nil, s.place().Errorf("a quote opens in this row and never closes")
		}
	}
}

// place returns where the row starts, quoting it if it is a single line.
func (s *splitter) place() problem.Place {
	at := s.lines.Place()
	if at.Line != s.line {
		at.Line, at.Text = s.line, ""
	}
	return at
}

// used returns the number of cells up to the last that is not empty.
func (s *splitter) used() int {
	n := len(s.cells)
	for n > 0 && len(s.cells[n-1]) == 0 {
		n--
	}
	if n == 1 && bytes.HasPrefix(s.cells[0], []byte("```")) {
		return 0 // the fence around a table pasted from Markdown
	}
	return n
}

// remark reports whether the row starts as a comment does.
func (s *splitter) remark() bool {
	first := s.cells[0]
	return len(first) > 0 && (first[0] == '#' || first[0] == '%' && s.separator == ' ')
}
