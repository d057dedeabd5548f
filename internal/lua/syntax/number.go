package syntax

import (
	"errors"
	"strconv"
	"strings"
)

// ParseNumber reads a decimal or hexadecimal numeral as tonumber does, with
// an optional sign and surrounding space.
func ParseNumber(text string) (float64, bool) {
	text = strings.Trim(text, " \t\n\v\f\r")
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || strings.Contains(digits, "_") {
		return 0, false
	}
	hex := strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X")
	if hex && !strings.ContainsAny(digits, "pP") {
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, false
	}
	return x, true
}
