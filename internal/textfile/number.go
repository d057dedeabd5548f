package textfile

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// isMissing reports whether a cell is a usual way to say "no number".
func isMissing(cell string) bool {
	switch cell {
	case "", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "-":
		return true
	}
	return false
}

// A reading is a cell's value if the decimal mark is a point, and if it is a
// comma. NaN means that it cannot be read that way.
type reading struct{ point, comma float64 }

func readNumber(cell string) (r reading, ok bool) {
	if cell == "" {
		return r, false
	}
	// Most cells are short whole numbers.
	whole, digits := 0.0, 0
	for ; digits < len(cell) && isDigit(cell[digits]); digits++ {
		whole = float64(whole*10) + float64(cell[digits]-'0')
	}
	if digits == len(cell) && digits <= 15 {
		return reading{whole, whole}, true
	}
	r = reading{parseNumber(cell, '.', ","), parseNumber(cell, ',', ".")}
	return r, r.point == r.point || r.comma == r.comma
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func leadingDigits(text string) (digits, rest string) {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

// parseNumber reads a number with the given decimal mark, or returns NaN. The
// other mark, a space or an apostrophe may group its thousands.
func parseNumber(text string, mark byte, other string) float64 {
	plain := make([]byte, 0, 32)
	for _, sign := range []string{"-", "\u2212", "+"} {
		if rest, ok := strings.CutPrefix(text, sign); ok {
			if text = rest; sign != "+" {
				plain = append(plain, '-')
			}
			break
		}
	}
	if strings.EqualFold(text, "inf") {
		x, _ := strconv.ParseFloat(string(plain)+text, 64)
		return x
	}
	digits, text := leadingDigits(text)
	plain = append(plain, digits...)
	if digits != "" && len(digits) <= 3 && digits[0] != '0' {
		plain, text = appendThousands(plain, text, other)
	}
	if text != "" && text[0] == mark {
		digits, text = leadingDigits(text[1:])
		plain = append(append(plain, '.'), digits...)
	}
	switch {
	case text == "" || (text[0] == 'e' || text[0] == 'E') && !strings.Contains(text, "_"):
		plain = append(plain, text...)
	case strings.TrimSpace(text) == "%":
		plain = append(plain, "e-2"...)
	default:
		return math.NaN()
	}
	x, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// appendThousands moves groups of three digits from text to plain.
func appendThousands(plain []byte, text, other string) ([]byte, string) {
	for _, gap := range []string{other, " ", "'", "\u2019", "\u00a0", "\u202f"} {
		before := len(text)
		for strings.HasPrefix(text, gap) {
			group, rest := leadingDigits(text[len(gap):])
			if len(group) != 3 {
				break
			}
			plain, text = append(plain, group...), rest
		}
		if len(text) < before {
			break
		}
	}
	return plain, text
}

// A notation gathers what a table shows of its decimal mark, to settle cells
// such as 1,234 that can be read both ways.
type notation struct {
	separator    byte
	given        byte // the mark, if the caller knows it
	point, comma bool // whether some cell can only be read that way
}

func (n *notation) learn(r reading) {
	n.point = n.point || r.comma != r.comma
	n.comma = n.comma || r.point != r.point
}

var errNotNumber = errors.New("not a number")

// settle returns the value of a cell, given both its readings.
func (n *notation) settle(cell string, r reading) (float64, error) {
	var x float64
	switch {
	case r.point == r.comma || n.given == '.':
		x = r.point
	case n.given == ',' || r.point != r.point:
		x = r.comma
	case r.comma != r.comma || n.point && !n.comma:
		x = r.point
	case n.comma && !n.point && (n.separator != ',' || strings.Contains(cell, ",")):
		x = r.comma
	case strings.Contains(cell, ".") && n.separator != ';' && (!n.comma || n.point && n.separator == ','):
		x = r.point // a point is a decimal point unless something suggests otherwise
	default:
		small, large := r.point, r.comma
		if math.Abs(small) > math.Abs(large) {
			small, large = large, small
		}
		return 0, fmt.Errorf("ambiguous: it could mean %v or %v; write %s0 for the first or %[2]v for the second",
			small, large, strings.Clone(cell))
	}
	if x != x {
		return 0, errNotNumber
	}
	return x, nil
}
