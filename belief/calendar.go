package belief

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/folkwork/folkwork/internal/problem"
)

const week = 7 * Day

// A Calendar tells the weekday and the time of day. In the zero value, time 0 is
// 00:00 on a Monday.
type Calendar struct {
	// Start is what the clock shows at time 0, counted from 00:00 on Monday.
	Start int64
	// Day is how long the clock takes over its 24 hours, if not 24 hours.
	Day int64
}

// At returns the weekday at time t, and what the clock shows, counted from midnight.
func (c Calendar) At(t int64) (day time.Weekday, clock int64) {
	if c.Day > 0 && c.Day != Day {
		high, low := bits.Mul64(uint64(modulo(t, 7*c.Day)), Day)
		shown, _ := bits.Div64(high, low, uint64(c.Day))
		t = int64(shown)
	}
	t = modulo(t%week+c.Start%week, week)
	return time.Weekday((t/Day + 1) % 7), t % Day
}

// Length returns how long the clock takes over some of its day, rounded up.
func (c Calendar) Length(clock int64) int64 {
	if c.Day <= 0 {
		return clock
	}
	high, low := bits.Mul64(uint64(min(max(clock, 0), Day)), uint64(c.Day))
	length, rest := bits.Div64(high, low, Day)
	return int64(length + min(rest, 1))
}

func modulo(a, b int64) int64 { return (a%b + b) % b }

// Hours are a part of the day: From is within it, and To is not. If To comes
// before From, they run past midnight.
type Hours struct{ From, To int64 }

// Hold reports whether what a clock shows is within h.
func (h Hours) Hold(clock int64) bool {
	if h.From > h.To {
		return clock >= h.From || clock < h.To
	}
	return clock >= h.From && clock < h.To
}

// ParseStart reads a value for [Calendar.Start]: a weekday or a date, with or
// without a time of day ("friday 18:00", "2013-06-24"), or "unix" for Unix time,
// with or without the local offset from UTC ("unix+1", "unix-03:30").
func ParseStart(text string) (int64, error) {
	const unixEpoch = 3 * Day // a Thursday
	bad := fmt.Errorf("%q is not a start; write it like monday, friday 18:00, 2013-06-24, unix or unix+01:00", text)
	text = tidy(text)
	if offset, ok := strings.CutPrefix(text, "unix"); ok {
		if offset = strings.TrimSpace(offset); offset == "" {
			return unixEpoch, nil
		}
		switch clock, ok := parseClock(offset[1:]); {
		case ok && offset[0] == '+':
			return unixEpoch + clock, nil
		case ok && offset[0] == '-':
			return unixEpoch - clock, nil
		}
		return 0, bad
	}
	name, rest, _ := strings.Cut(text, " ")
	day, err := parseWeekday(name)
	if n := len(time.DateOnly); err != nil && len(text) >= n {
		var date time.Time
		date, err = time.Parse(time.DateOnly, text[:n])
		day, rest = date.Weekday(), strings.TrimPrefix(text[n:], "t")
	}
	clock, ok := parseClock(rest)
	if err != nil || !ok && rest != "" {
		return 0, bad
	}
	return int64(day+6)%7*Day + clock, nil
}

func tidy(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

var clockPattern = regexp.MustCompile(`^(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)?$`)

// parseClock reads 8, 08:30 or 08:30:15, up to 24:00.
func parseClock(text string) (clock int64, ok bool) {
	parts := clockPattern.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, false
	}
	for i, unit := range []int64{Hour, Minute, Second} {
		n, _ := strconv.ParseInt(parts[i+1], 10, 64)
		clock += n * unit
	}
	return clock, clock <= Day
}

// cutRange parts "a-b", also when a word processor has made the hyphen a dash.
func cutRange(text string) (from, to string, ok bool) {
	return strings.Cut(strings.NewReplacer("–", "-", "—", "-", " to ", "-").Replace(text), "-")
}

// ParseHours reads a range such as "08:00-16:00" or "22:00-02:00".
func ParseHours(text string) (Hours, error) {
	first, second, _ := cutRange(text)
	from, fromOK := parseClock(first)
	to, toOK := parseClock(second)
	if !fromOK || !toOK {
		return Hours{}, fmt.Errorf("%q is not a range of hours; write it like 08:00-16:00 or 22:00-02:00", text)
	}
	return Hours{from, to}, nil
}

func parseWeekday(name string) (time.Weekday, error) {
	names := []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
	name = strings.TrimSpace(name)
	day := slices.IndexFunc(names, func(full string) bool { return len(name) >= 3 && strings.HasPrefix(full, name) })
	if day < 0 {
		return 0, fmt.Errorf("unknown day %q%s", name, problem.Hint(name, append(names, "weekdays", "weekend")))
	}
	return time.Weekday(day), nil
}

// ParseDays reads a day, a range such as "fri-sun", "weekdays" or "weekend".
func ParseDays(text string) ([]time.Weekday, error) {
	switch text = tidy(text); text {
	case "weekday", "weekdays":
		text = "mon-fri"
	case "weekend", "weekends":
		text = "sat-sun"
	}
	from, to, isRange := cutRange(text)
	day, err := parseWeekday(from)
	last := day
	if isRange && err == nil {
		last, err = parseWeekday(to)
	}
	days := []time.Weekday{day}
	for day != last {
		day = (day + 1) % 7
		days = append(days, day)
	}
	return days, err
}
