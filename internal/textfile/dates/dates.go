// Package dates reads dates and times of day as people write them in tables.
package dates

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// An Order says how a table writes dates such as 01/02/2013.
type Order int

// Unknown is the order until a date shows it.
const (
	Unknown Order = iota
	dayFirst
	monthFirst
)

// A date is as written, so that its day and month may yet have to change places.
type date struct {
	year, month, day int
	// slashed is set for the likes of 01/02/2013, which is held as if the day came first.
	slashed bool
}

var (
	yearFirst = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)`)
	yearLast  = regexp.MustCompile(`^(\d\d?)([-/.])(\d\d?)[-/.](\d{4})`)
	dayNamed  = regexp.MustCompile(`^(\d\d?)[- ]([A-Za-z]{3,9})[- ](\d{4})`)
	namedDay  = regexp.MustCompile(`^([A-Za-z]{3,9}) (\d\d?),? (\d{4})`)
)

// cutDate reads the date that a text starts with.
func cutDate(text string) (d date, rest string, ok bool) {
	n := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	var m []string
	if len(text) < len("1/2/2013") {
		return d, text, false
	} else if m = yearFirst.FindStringSubmatch(text); m != nil {
		d = date{year: n(m[1]), month: n(m[2]), day: n(m[3])}
	} else if m = yearLast.FindStringSubmatch(text); m != nil {
		d = date{year: n(m[4]), month: n(m[3]), day: n(m[1]), slashed: m[2] != "."} // with points, the day is always first
	} else if m = dayNamed.FindStringSubmatch(text); m != nil {
		d = date{year: n(m[3]), month: monthNamed(m[2]), day: n(m[1])}
	} else if m = namedDay.FindStringSubmatch(text); m != nil {
		d = date{year: n(m[3]), month: monthNamed(m[1]), day: n(m[2])}
	} else {
		return d, text, false
	}
	return d, text[len(m[0]):], true
}

// monthNamed returns the number of the month whose English name starts as given, or 0.
func monthNamed(name string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(name)) {
			return int(month)
		}
	}
	return 0
}

// order returns the only order in which d makes sense, if there is just one.
func (d date) order() Order {
	switch {
	case d.slashed && d.day > 12:
		return dayFirst
	case d.slashed && d.month > 12:
		return monthFirst
	}
	return Unknown
}

// iso writes d with the year first. It follows its own order if none is known.
func (d date) iso(known Order) string {
	if d.slashed && cmp.Or(known, d.order()) == monthFirst {
		d.day, d.month = d.month, d.day
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day)
}

// IsDate reports whether a text is a date and nothing more.
func IsDate(text string) bool {
	_, rest, ok := cutDate(text)
	return ok && rest == ""
}

// OrderOf returns the order that a text shows, and whether order matters to it.
func OrderOf(text string) (o Order, matters bool) {
	d, _, _ := cutDate(text)
	return d.order(), d.slashed
}

// Check refuses a date whose day and month cannot be told apart. An Unknown order
// becomes the one that the text shows.
func (o *Order) Check(text string) error {
	d, _, _ := cutDate(text)
	switch *o = cmp.Or(*o, d.order()); {
	case *o == Unknown && d.slashed && d.day != d.month:
		return fmt.Errorf("%.40q could be %s or %s, and no day after the 12th shows which; write dates with the year first",
			text, d.iso(dayFirst), d.iso(monthFirst))
	case d.order() != Unknown && d.order() != *o:
		return fmt.Errorf("%.40q has its day and month the other way round from other rows; write dates with the year first", text)
	}
	return nil
}

// A Notation is a way of writing times.
type Notation string

// The notations that [Parse] reads.
const (
	TimeOfDay Notation = "a time of day"
	Unzoned   Notation = "a date with no zone"
	Zoned     Notation = "a date with a zone"
)

// Parse reads a time of day, a date, or both.
func Parse(text string, order Order) (stamp time.Time, how Notation, ok bool) {
	d, rest, dated := cutDate(text)
	if !dated && !strings.Contains(text, ":") {
		return stamp, how, false
	}
	date, how := "1970-01-01", TimeOfDay
	if dated {
		date, rest, how = d.iso(order), cmp.Or(strings.TrimLeft(rest, " Tt,"), "0:00"), Unzoned
	}
	text = date + " " + strings.Replace(strings.ToUpper(strings.Join(strings.Fields(rest), "")), "UTC", "Z", 1)
	for _, form := range []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM"} {
		if stamp, err := time.Parse("2006-01-02 "+form, text); err == nil {
			return stamp, how, true
		}
		for _, zone := range []string{"Z07:00", "Z0700", "Z07"} {
			if stamp, err := time.ParseInLocation("2006-01-02 "+form+zone, text, time.UTC); err == nil && dated {
				return stamp, Zoned, true
			}
		}
	}
	return stamp, how, false
}

// Column reads dates as Unix time in seconds, with NaN for an empty cell. One with no zone
// is in UTC. An error comes with the index of its cell.
func Column(cells []string) (seconds []float64, bad int, err error) {
	var order Order
	for i := 0; i < len(cells) && order == Unknown; i++ {
		order, _ = OrderOf(cells[i])
	}
	seconds = make([]float64, len(cells))
	for i, cell := range cells {
		if err := order.Check(cell); err != nil {
			return nil, i, err
		}
		switch stamp, how, ok := Parse(cell, order); {
		case cell == "":
			seconds[i] = math.NaN()
		case !ok || how == TimeOfDay:
			return nil, i, fmt.Errorf("%.40q is not a date; write one like 2026-03-02 or 2026-03-02 08:30", cell)
		default:
			seconds[i] = float64(stamp.UnixMicro()) / 1e6
		}
	}
	return seconds, 0, nil
}
