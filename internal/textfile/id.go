package textfile

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// asFloat matches a whole number as a data frame, NumPy or a spreadsheet may have saved it.
var asFloat = regexp.MustCompile(`^(?:(\d{1,18})\.0+|\d\.?(\d*)[eE]\+(\d\d))$`)

// ID undoes what saving does to an id that is a whole number: 7.0 and 7.000e+00 are 7.
// Any other text is returned as it is. It refuses an id that has lost its last digits.
func ID(cell []byte) ([]byte, error) {
	if !bytes.ContainsAny(cell, ".+") {
		return cell, nil
	}
	parts := asFloat.FindSubmatch(cell)
	if parts == nil {
		return cell, nil
	} else if parts[1] != nil {
		return parts[1], nil
	}
	const spelledOut = 10 // the greatest exponent that spreadsheets do not round
	x, _ := strconv.ParseFloat(string(cell), 64)
	if exponent, _ := strconv.Atoi(string(parts[3])); exponent > max(len(parts[2]), spelledOut) || x > 1<<53 {
		return nil, fmt.Errorf("the id %s has been rounded as it was saved; save that column as text", cell)
	} else if x != math.Trunc(x) {
		return cell, nil
	}
	return strconv.AppendFloat(nil, x, 'f', -1, 64), nil
}
