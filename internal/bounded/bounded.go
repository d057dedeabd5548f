// Package bounded reads input whole, unless there is too much of it. Refusing it takes no more
// memory than the bound.
package bounded

import (
	"bytes"
	"io"
	"io/fs"
	"math"
	"strings"
)

// Read returns all of r, if that fits in most bytes. Otherwise it has no error to report.
func Read(r io.Reader, most int64) (data []byte, fits bool, err error) {
	pieces, fits, err := gather(r, most)
	if len(pieces) == 1 {
		return pieces[0], fits, err
	}
	return bytes.Join(pieces, nil), fits, err
}

// Text is [Read] for a string.
func Text(r io.Reader, most int64) (text string, fits bool, err error) {
	pieces, fits, err := gather(r, most)
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	var b strings.Builder
	b.Grow(size)
	for _, piece := range pieces {
		b.Write(piece)
	}
	return b.String(), fits, err
}

// gather reads a file that knows its size in one piece, and other input in many.
func gather(r io.Reader, most int64) (pieces [][]byte, fits bool, err error) {
	size, most := int64(4<<10), min(most, math.MaxInt/2)
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > most {
			return nil, false, nil
		} else if err == nil && info.Mode().IsRegular() {
			size = info.Size() + 1
		}
	}
	for total := int64(0); ; size = min(2*size, 4<<20) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, err := io.CopyN(piece, r, size)
		pieces = append(pieces, piece.Bytes())
		switch total += n; {
		case total > most:
			return nil, false, nil
		case err == io.EOF:
			return pieces, true, nil
		case err != nil:
			return nil, true, err
		}
	}
}
