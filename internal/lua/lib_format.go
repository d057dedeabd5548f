package lua

import (
	"math"
	"strconv"
	"strings"
)

// A directive is one conversion of string.format, with C's meaning.
type directive struct {
	flags            string
	width, precision int // the precision is -1 if not given
	verb             byte
}

func stringFormat(t *Thread, args []Value) Value {
	format, b := t.CheckString(args, 0), builder{t: t}
	for i := 0; ; {
		text, rest, found := strings.Cut(format, "%")
		if b.add(text); !found {
			return b.value()
		}
		t.Charge(formatSteps)
		if strings.HasPrefix(rest, "%") {
			b.add("%")
			format = rest[1:]
			continue
		}
		if i++; i >= len(args) {
			t.ArgErrorf(i, "no value")
		}
		var d directive
		d, format = parseDirective(t, rest)
		b.add(d.convert(t, args, i))
	}
}

// parseDirective reads what follows a "%", and returns the rest.
func parseDirective(t *Thread, s string) (directive, string) {
	rest := strings.TrimLeft(s, "-+ #0")
	d := directive{flags: s[:len(s)-len(rest)], precision: -1}
	if len(d.flags) > 5 {
		t.Errorf("invalid format (repeated flags)")
	}
	number := func() (n int) {
		for digits := 0; rest != "" && '0' <= rest[0] && rest[0] <= '9'; digits++ {
			if digits == 2 {
				t.Errorf("invalid format (width or precision too long)")
			}
			n, rest = n*10+int(rest[0]-'0'), rest[1:]
		}
		return n
	}
	d.width = number()
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = number()
	}
	if rest == "" {
		t.Errorf("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (d directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (d directive) convert(t *Thread, args []Value, i int) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(t.CheckInt(args, i))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		x := t.CheckNumber(args, i)
		limit := 0x1p64
		if d.verb == 'd' || d.verb == 'i' {
			limit = 0x1p63
		}
		if !(x >= -0x1p63 && x < limit) {
			t.ArgErrorf(i, "%s has no integer representation", FormatNumber(x))
		}
		return d.integer(math.Trunc(x))
	case 'e', 'E', 'f', 'g', 'G':
		text := d.float(t.CheckNumber(args, i))
		t.Charge(20 * len(text))
		return text
	case 'q':
		s := t.CheckString(args, i)
		t.Charge(4 * len(s))
		t.allocate(4 * int64(len(s)))
		return quote(s)
	case 's':
		s := t.CheckString(args, i)
		if d.precision >= 0 {
			s = s[:min(len(s), d.precision)]
		}
		return d.pad("", s, false)
	}
	t.Errorf("invalid option '%%%c' to 'format'", d.verb)
	return ""
}

// pad fills out the width. If zeros are allowed and asked for, they go between
// the prefix and the body.
func (d directive) pad(prefix, body string, allowZeros bool) string {
	fill := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", fill)
	case d.has('0') && allowZeros:
		return prefix + strings.Repeat("0", fill) + body
	}
	return strings.Repeat(" ", fill) + prefix + body
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d directive) integer(x float64) string {
	n, base, prefix := uint64(math.Abs(x)), 10, ""
	switch d.verb {
	case 'd', 'i':
		prefix = d.sign(x < 0)
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; d.has('#') && n != 0 {
			prefix = "0" + string(d.verb)
		}
	}
	if x < 0 && prefix != "-" {
		n = -n
	}
	digits := strconv.FormatUint(n, base)
	if n == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if d.verb == 'o' && d.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	if d.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return d.pad(prefix, digits, d.precision < 0)
}

func (d directive) float(x float64) string {
	finite := !math.IsNaN(x) && !math.IsInf(x, 0)
	body := FormatNumber(math.Abs(x))
	if finite {
		body = d.digits(math.Abs(x))
	}
	if d.verb == 'E' || d.verb == 'G' {
		body = strings.ToUpper(body)
	}
	return d.pad(d.sign(math.Signbit(x) && !math.IsNaN(x)), body, finite)
}

func (d directive) digits(x float64) string {
	verb, precision := d.verb|('a'-'A'), d.precision
	if precision < 0 {
		precision = 6
	}
	if verb == 'g' {
		precision = max(precision, 1)
	}
	if !d.has('#') {
		return strconv.FormatFloat(x, verb, precision, 64)
	}
	// The "#" flag keeps the point, and for %g the trailing zeros.
	if verb == 'g' {
		verb, precision = 'e', precision-1
		_, after, _ := strings.Cut(strconv.FormatFloat(x, verb, precision, 64), "e")
		if exponent, _ := strconv.Atoi(after); exponent >= -4 && exponent <= precision {
			verb, precision = 'f', precision-exponent
		}
	}
	text := strconv.FormatFloat(x, verb, precision, 64)
	switch {
	case precision > 0:
		return text
	case verb == 'f':
		return text + "."
	}
	return text[:1] + "." + text[1:]
}

// quote writes s so that Lua can read it back.
func quote(s string) string {
	b := append(make([]byte, 0, len(s)+2), '"')
	for i := range len(s) {
		switch c := s[i]; c {
		case '"', '\\', '\n':
			b = append(b, '\\', c)
		case '\r':
			b = append(b, `\r`...)
		case 0:
			b = append(b, `\000`...)
		default:
			b = append(b, c)
		}
	}
	return string(append(b, '"'))
}
