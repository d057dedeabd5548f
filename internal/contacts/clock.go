package contacts

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/textfile/dates"
)

const (
	// maxTime is some 3,000 years, which Unix time in milliseconds, read as seconds, is past.
	maxTime = 1e11 * belief.Second
	// A log that starts past unixFrom, in 1973, is likely to be in Unix time.
	unixFrom = 1e8 * belief.Second
)

// asNumber is one more way of writing times. A log keeps to one.
const asNumber dates.Notation = "a number"

// A clock reads the times in a table. Dates become Unix time.
type clock struct {
	table    *textfile.Rows
	unit     int64
	order    dates.Order
	notation dates.Notation
	first    time.Time // the first that was not a number
	shift    error     // where the offset from UTC first changed
	// Rows come in runs of one time, so the last that was not a number is kept.
	lastText string
	lastTime int64
}

func newClock(table *textfile.Rows, unit int64, order dates.Order) clock {
	return clock{table: table, unit: cmp.Or(unit, belief.Second), order: order}
}

func (c *clock) read(from column) (int64, error) {
	cell := c.table.Bytes(from.index)
	if c.notation == asNumber && !from.split {
		if n, ok := digits(cell); ok && n <= maxTime/c.unit {
			return n * c.unit, nil
		}
	} else if !from.split && len(cell) > 0 && string(cell) == c.lastText {
		return c.lastTime, nil
	}
	text := string(cell)
	if from.split {
		text += " " + c.table.Text(from.index+1)
	}
	if err := c.order.Check(text); err != nil {
		return 0, c.table.Place().Errorf("%v", err)
	} else if stamp, how, ok := dates.Parse(text, c.order); ok {
		return c.readStamp(text, stamp, how)
	}
	x, err := c.table.Number(from.index)
	if err != nil && isNumber(text) {
		return 0, err // which says how it is ambiguous
	} else if err != nil || strings.HasSuffix(text, "%") {
		return 0, c.table.Place().Errorf("%.40q is not a time; write seconds, or a date like 2013-12-02 08:30:20", text)
	} else if x *= float64(c.unit); math.Abs(x) > maxTime {
		return 0, c.table.Place().Errorf("the time %.40s is too large; if it is in milliseconds, give --unit 1ms", text)
	}
	return int64(math.Round(x)), c.keepTo(asNumber, text)
}

func (c *clock) readStamp(text string, stamp time.Time, how dates.Notation) (int64, error) {
	if c.notation == "" {
		c.first = stamp
	}
	_, offset := stamp.Zone()
	if _, first := c.first.Zone(); offset != first && c.shift == nil {
		c.shift = c.table.Place().Errorf("the offset from UTC changes here, but hours and days stay those of UTC%s", c.first.Format("-07:00"))
	}
	c.lastText, c.lastTime = text, stamp.UnixMicro()
	return c.lastTime, c.keepTo(how, text)
}

func (c *clock) keepTo(how dates.Notation, text string) error {
	if c.notation = cmp.Or(c.notation, how); c.notation != how {
		return c.table.Place().Errorf("the time %.40q is %s, but the first is %s", text, how, c.notation)
	}
	return nil
}

func (c *clock) start(first int64) (words string, sure bool) {
	switch {
	case c.notation == dates.Zoned:
		return "unix" + c.first.Format("-07:00"), true
	case c.notation == dates.Unzoned || first >= unixFrom:
		return "unix", c.notation == dates.Unzoned
	}
	return "monday", false
}

// digits reads a short whole number, as most times are.
func digits(cell []byte) (n int64, ok bool) {
	for _, b := range cell {
		if b < '0' || b > '9' {
			return 0, false
		}
		n = n*10 + int64(b-'0')
	}
	return n, len(cell) > 0 && len(cell) <= 18
}

func isTimeOfDay(text string) bool {
	_, how, ok := dates.Parse(text, dates.Unknown)
	return ok && how == dates.TimeOfDay || len(text) > 8 && text[2] == ':' && text[5] == ':'
}

// number reads a number roughly, with either decimal mark, to judge what a column is.
func number(text string) (float64, bool) {
	if strings.Trim(text, "0123456789+-.,eE '\u00a0\u202f") != "" {
		return 0, false
	}
	text = strings.NewReplacer(",", ".", " ", "", "'", "", "\u00a0", "", "\u202f", "").Replace(text)
	if strings.Count(text, ".") > 1 {
		text = strings.ReplaceAll(text, ".", "")
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil
}

func isNumber(text string) bool {
	_, ok := number(text)
	return ok
}

func isTime(text string) bool {
	_, _, ok := dates.Parse(text, dates.Unknown)
	return ok || isNumber(text)
}

// An orderFinder looks through the first rows of a log for a date that shows their order.
type orderFinder struct {
	order dates.Order
	last  string
}

// look reports whether it needs to see more rows.
func (f *orderFinder) look(row []string) (more bool) {
	for _, cell := range row {
		if cell == f.last && cell != "" {
			return f.order == dates.Unknown
		} else if order, matters := dates.OrderOf(cell); matters {
			f.order, f.last, more = cmp.Or(f.order, order), cell, true
		}
	}
	return more && f.order == dates.Unknown
}
