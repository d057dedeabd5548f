package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/folkwork/folkwork/internal/problem"
)

// wideEncoding returns the UTF-16 or UTF-32 encoding that a file starts in, if any.
func wideEncoding(head []byte) encoding.Encoding {
	// Without a mark, UTF-16 shows as zeros in every other byte.
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(side int) bool { return zeros[side] > len(head)/8 && zeros[side] > 4*zeros[1-side] }
	marked := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case marked("\xff\xfe\x00\x00") || marked("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case marked("\xff\xfe") || marked("\xfe\xff") || mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// A cleaner turns UTF-8 or Windows-1252 into UTF-8 with "\n" line endings. A
// file with characters of both kinds is in neither, and is refused.
type cleaner struct {
	transform.NopResetter
	at                 problem.Place
	lineStart, afterCR bool
	sawUTF8, sawLegacy bool
}

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	const (
		byteOrderMark = '\ufeff'
		dosEndOfFile  = '\x1a'
	)
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if n := printable(src[read:min(len(src), read+len(dst)-written)]); n > 0 {
			written += copy(dst[written:], src[read:read+n])
			read += n
			c.lineStart, c.afterCR = false, false
			continue
		}
		r, size := rune(src[read]), 1
		if r >= utf8.RuneSelf {
			if !atEOF && !utf8.FullRune(src[read:]) {
				return written, read, transform.ErrShortSrc
			}
			if r, size, err = c.decode(src[read:]); err != nil {
				return written, read, err
			}
		}
		switch {
		case r == 0:
			return written, read, c.at.Errorf("this is not a text file: it holds a zero byte")
		case r == dosEndOfFile && read+1 == len(src) && !atEOF:
			return written, read, transform.ErrShortSrc
		case r == dosEndOfFile && read+1 == len(src):
		case r == '\n' && c.afterCR:
		case r == byteOrderMark && c.lineStart: // files joined end to end have several
		case r == '\n' || r == '\r':
			dst[written] = '\n'
			written++
			c.at.Line++
			c.lineStart = true
		default:
			written += utf8.EncodeRune(dst[written:], r)
			c.lineStart = false
		}
		c.afterCR = r == '\r'
		read += size
	}
	return written, read, nil
}

// printable returns the length of the run of printable ASCII that starts text.
func printable(text []byte) int {
	for i, b := range text {
		if b < ' ' || b >= utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}

// decode reads one character that is not ASCII.
func (c *cleaner) decode(text []byte) (r rune, size int, err error) {
	if r, size = utf8.DecodeRune(text); size > 1 {
		c.sawUTF8 = true
	} else {
		r, c.sawLegacy = charmap.Windows1252.DecodeByte(text[0]), true
	}
	if c.sawUTF8 && c.sawLegacy || size == 1 && r == utf8.RuneError {
		return 0, 0, c.at.Errorf("the text is damaged, or in a mixed or unknown encoding; save it as UTF-8")
	}
	return r, size, nil
}
