package sim

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Time is a moment or a length, in microseconds.
type Time int64

// Units of time.
const (
	Microsecond Time = 1
	Millisecond      = 1000 * Microsecond
	Second           = 1000 * Millisecond
	Minute           = 60 * Second
	Hour             = 60 * Minute
	Day              = 24 * Hour

	// Forever is the length of a stage that lasts until something ends it.
	Forever Time = math.MaxInt64
)

// Seconds converts a length. A positive one rounds to the nearest microsecond,
// and at least one; beyond 100,000 years it is Forever. NaN and negative
// lengths fail the run.
func Seconds(s float64) Time {
	if s >= 1e-6 && s < 4e12 {
		return Time(float64(s*1e6) + 0.5)
	}
	return extremeSeconds(s)
}

func extremeSeconds(s float64) Time {
	switch {
	case s > 1:
		return Forever
	case s > 0:
		return Microsecond
	case s != 0:
		failf("a length of time must be zero or more, not %v", s)
	}
	return 0
}

// Seconds returns t in seconds. Forever is infinite.
func (t Time) Seconds() float64 {
	if t == Forever {
		return math.Inf(1)
	}
	return float64(t) / 1e6
}

// plus adds a length to a moment, stopping at Forever.
func (t Time) plus(length Time) Time {
	if length < 0 {
		failf("a length of time must be zero or more, not %v", length)
	}
	return t + min(length, Forever-t)
}

var units = []struct {
	name string
	size Time
}{{"w", 7 * Day}, {"d", Day}, {"h", Hour}, {"ms", Millisecond}, {"m", Minute}, {"s", Second}, {"us", Microsecond}}

// String writes t exactly, in a form that [ParseTime] reads: 1d2h30m0.25s.
func (t Time) String() string {
	switch {
	case t == Forever:
		return "forever"
	case t < 0:
		return strconv.FormatFloat(t.Seconds(), 'f', -1, 64) + "s"
	}
	var b strings.Builder
	for _, u := range units {
		if u.size >= Minute && u.size <= Day && t >= u.size {
			fmt.Fprintf(&b, "%d%s", t/u.size, u.name)
			t %= u.size
		}
	}
	if t > 0 || b.Len() == 0 {
		b.WriteString(strconv.FormatFloat(t.Seconds(), 'f', -1, 64) + "s")
	}
	return b.String()
}

// ParseTime reads seconds ("90") or numbers with units ("250ms", "1h30m", "3d").
// The units are us, ms, s, m, h, d and w.
func ParseTime(text string) (Time, error) {
	rest := strings.ReplaceAll(text, " ", "")
	if rest == "forever" {
		return Forever, nil
	}
	if s, err := strconv.ParseFloat(rest, 64); err == nil && s >= 0 {
		return Seconds(s), nil
	}
	var total Time
	for {
		unit := strings.TrimLeft(rest, ".0123456789")
		count, err := strconv.ParseFloat(rest[:len(rest)-len(unit)], 64)
		rest = strings.TrimLeft(unit, "abcdefghijklmnopqrstuvwxyz")
		size := unitSize(unit[:len(unit)-len(rest)])
		if err != nil || size == 0 {
			return 0, fmt.Errorf("%q is not a time; write it like 90, 250ms, 90s, 5m, 2h or 3d", text)
		}
		if total = total.plus(Seconds(count * size.Seconds())); rest == "" {
			return total, nil
		}
	}
}

func unitSize(name string) Time {
	if name == "min" {
		return Minute
	}
	for _, u := range units {
		if u.name == name {
			return u.size
		}
	}
	return 0
}
