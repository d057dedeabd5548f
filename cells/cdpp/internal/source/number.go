package source

import (
	"math"
	"strconv"
	"strings"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func skipDigits(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

func skipSign(text string, i int) int {
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		i++
	}
	return i
}

// Number reads the decimal number that text starts with, rounded to 32 or 64
// bits, and returns its length: 0 if there is none. Overflow gives the largest
// finite number, as it does everywhere in CD++.
func Number(text string, bits int) (v float64, length int) {
	start := skipSign(text, 0)
	end := skipDigits(text, start)
	digits := end - start
	if end < len(text) && text[end] == '.' {
		end = skipDigits(text, end+1)
		digits = end - start - 1
	}
	if digits == 0 {
		return 0, 0
	}
	if end < len(text) && text[end] == 'e' {
		if exponent := skipSign(text, end+1); skipDigits(text, exponent) > exponent {
			end = skipDigits(text, exponent)
		}
	}
	v, _ = strconv.ParseFloat(text[:end], bits) // the only possible error is overflow
	if math.IsInf(v, 0) {
		v = math.MaxFloat64
	}
	return v, end
}

// Value reads a word that should be one number or "?".
func (r *Reader) Value(w Word, bits int) float64 {
	if w.Text == "?" {
		return math.NaN()
	}
	v, length := Number(w.Text, bits)
	if length < len(w.Text) || length == 0 {
		r.Slip(w, "reads it as "+strconv.FormatFloat(v, 'g', -1, bits), "%q is not a number", w)
	}
	return v
}

// Int reads a word that should be one whole number.
func (r *Reader) Int(w Word) (int, error) {
	end := skipDigits(w.Text, skipSign(w.Text, 0))
	n, err := strconv.ParseInt(w.Text[:end], 10, 32)
	if err != nil {
		return 0, w.Errorf("%q is not a whole number below 2^31", w)
	}
	if v, length := Number(w.Text, 64); length < len(w.Text) || v != float64(n) {
		r.Slip(w, "reads it as "+strconv.Itoa(int(n)), "%q is not a whole number", w)
	}
	return int(n), nil
}

// Coords reads the first "(a,b,...)" in a word into dst, and returns what
// surrounds it.
func Coords(dst []int, w Word) (before Word, coords []int, after Word, err error) {
	before, inside, opened := w.Cut("(")
	inside, after, closed := inside.Cut(")")
	coords = dst[:0]
	for part := range strings.SplitSeq(inside.Text, ",") {
		n, err := strconv.ParseInt(strings.TrimSpace(part), 10, 32)
		if err != nil || !opened || !closed {
			return before, nil, after, w.Errorf("expected whole numbers in brackets, such as (0,1), but found %q", w)
		}
		coords = append(coords, int(n))
	}
	return before, coords, after, nil
}

// FormatCoords writes coordinates as CD++ does.
func FormatCoords(coords []int) string {
	parts := make([]string, len(coords))
	for i, x := range coords {
		parts[i] = strconv.Itoa(x)
	}
	return "(" + strings.Join(parts, ",") + ")"
}
