package contacts

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A dateOrder says how a log writes dates such as 01/02/2013.
type dateOrder int

const (
	unknownOrder dateOrder = iota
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
func (d date) order() dateOrder {
	switch {
	case d.slashed && d.day > 12:
		return dayFirst
	case d.slashed && d.month > 12:
		return monthFirst
	}
	return unknownOrder
}

// iso writes d with the year first. It follows its own order if none is known.
func (d date) iso(known dateOrder) string {
	if d.slashed && cmp.Or(known, d.order()) == monthFirst {
		d.day, d.month = d.month, d.day
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day)
}

// An orderFinder looks through the first rows of a log for a date that shows their order.
type orderFinder struct {
	order dateOrder
	last  string
}

// look reports whether it needs to see more rows.
func (f *orderFinder) look(row []string) (more bool) {
	for _, cell := range row {
		if cell == f.last && cell != "" {
			return f.order == unknownOrder
		} else if d, _, ok := cutDate(cell); ok && d.slashed {
			f.order, f.last, more = cmp.Or(f.order, d.order()), cell, true
		}
	}
	return more && f.order == unknownOrder
}
