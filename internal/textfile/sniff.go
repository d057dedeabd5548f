package textfile

import (
	"bytes"
	"slices"
	"strings"
)

// The layout of a table is judged from this much of its start.
const (
	sampleBytes = 256 << 10
	sampleRows  = 1000
)

// A sketch is what sniffing needs to know of a row that is not empty.
type sketch struct {
	line         int
	cells        []string
	used         int // cells up to the last filled one
	filled       int
	values       int // cells that are numbers, or missing numbers
	afterGap     bool
	remark, fits bool
}

// A layout is the start of a file as one separator would cut it.
type layout struct {
	separator byte
	rows      []sketch
	run       int // the most rows on end that have the usual width, if that is 2 or more
}

// sniff chooses the separator, and returns a layout whose first row is the
// table's first. An Excel "sep=" line settles the matter.
func sniff(sample []byte, opts Options) layout {
	skip := 0
	first, _, _ := bytes.Cut(sample, []byte{'\n'})
	if said, ok := strings.CutPrefix(strings.ToLower(strings.Trim(string(first), `"`)), "sep="); ok && said != "" {
		skip = 1
		if opts.Separator == 0 {
			opts.Separator = said[0]
		}
	}
	if opts.Separator != 0 {
		return cut(sample, opts.Separator, skip).withoutTitles(opts.Header)
	}
	// Commas come last, as they also turn up within numbers and text.
	var best layout
	for _, separator := range []byte("\t;|,") {
		if l := cut(sample, separator, skip); l.run > best.run {
			best = l
		}
	}
	best = best.withoutTitles(opts.Header)
	if best.run > 0 && (best.separator != ',' || len(best.rows[0].cells) > 1) {
		return best
	}
	// One name above numbers, which may have commas or spaces in them, is one column.
	single := cut(sample, ';', skip).withoutTitles(opts.Header)
	if len(single.rows) > 1 && !slices.ContainsFunc(single.rows[1:], func(r sketch) bool { return r.values == 0 }) &&
		(best.run > 0 || !strings.Contains(single.rows[0].cells[0], " ")) {
		return single
	}
	if best.run > 0 {
		return best
	}
	if l := cut(sample, ' ', skip).withoutTitles(opts.Header); l.run > 0 && l.rows[0].fits &&
		(l.run == len(l.rows) || l.hasValues()) {
		return l
	}
	return cut(sample, ',', skip).withoutTitles(opts.Header)
}

func cut(sample []byte, separator byte, skip int) layout {
	l := layout{separator: separator}
	s := splitter{lines: linesOf("", bytes.NewReader(sample)), separator: separator}
	for range skip {
		s.lines.Next()
	}
	for gap := false; len(l.rows) < sampleRows; {
		if !s.next() {
			if s.err == nil {
				break
			}
			// A row that cannot be cut may yet prove to be a title.
			s.cells = append(s.cells[:0], []byte{'"'})
		}
		row := sketch{line: s.line, used: s.used(), afterGap: gap, remark: s.remark()}
		if gap = row.used == 0; gap {
			continue
		}
		for _, cell := range s.cells {
			text := string(cell)
			row.cells = append(row.cells, text)
			if text != "" {
				row.filled++
				if _, ok := readNumber(text); ok || isMissing(text) {
					row.values++
				}
			}
		}
		if !row.remark || separator != ' ' {
			l.rows = append(l.rows, row)
		}
	}
	l.markFits()
	return l
}

// markFits finds the usual width of a row, and which rows have it.
func (l *layout) markFits() {
	counts, width := map[int]int{}, 0
	for _, row := range l.rows {
		n := len(row.cells)
		if counts[n]++; counts[n] >= counts[width] {
			width = n
		}
	}
	// A row may also leave off empty cells that the others end in.
	used := 0
	for _, row := range l.rows[len(l.rows)/2:] {
		if len(row.cells) == width {
			used = max(used, row.used)
		}
	}
	run := 0
	for i := range l.rows {
		row := &l.rows[i]
		if row.fits = len(row.cells) == width || row.used == used; !row.fits {
			run = 0
		} else if run++; width > 1 {
			l.run = max(l.run, run)
		}
	}
}

func (l layout) hasValues() bool {
	return slices.ContainsFunc(l.rows, func(r sketch) bool { return r.values > 0 })
}

// withoutTitles drops the rows above the table. When in doubt it drops none, so
// that a header of the wrong width is reported as that, and is not lost.
func (l layout) withoutTitles(header Header) layout {
	const maxTitles = 50
	wide := slices.ContainsFunc(l.rows, func(r sketch) bool { return r.fits && r.used > 1 })
	// Of the rows passed, those that could be part of the table, and those that
	// cannot but are not plainly titles either.
	alike, odd := 0, 0
	start := 0
	for i, row := range l.rows[:min(len(l.rows), maxTitles)] {
		// Names just above numbers are the surest sign of where a table starts.
		heads := i+1 < len(l.rows) && row.values == 0 && l.rows[i+1].values > 0
		named := row.values == 0 || row.afterGap && row.values < row.filled
		switch {
		case row.remark && (!row.fits || row.filled == 1 || !heads && row.values == 0 && strings.HasPrefix(row.cells[0], "# ")):
		case wide && row.used == 1 && row.values == 0 && l.separator != ' ':
		case !row.fits:
			odd++
		case strings.HasSuffix(row.cells[0], ":") && !strings.HasSuffix(row.cells[row.used-1], ":"):
			odd++ // a label and its value
		case alike == 0:
			if heads || (odd == 0 || row.afterGap) && (named || header != Named) {
				start = i
			}
			if alike++; heads || row.values > 0 {
				alike++ // nothing further down can be a better start
			}
		default:
			if alike++; alike == 2 && heads && row.afterGap && !l.rows[i+1].afterGap {
				start = i
			}
		}
	}
	if l.rows = l.rows[start:]; header != Unnamed && l.hasBanner() {
		l.rows = l.rows[1:]
	}
	return l
}

// hasBanner reports whether the first row only groups the names in the second, as the
// merged cells of a spreadsheet do: it has gaps, and the second is all text above numbers.
func (l layout) hasBanner() bool {
	if len(l.rows) < 4 {
		return false
	}
	banner, names := l.rows[0], l.rows[1]
	return banner.values == 0 && names.values == 0 && len(banner.cells) >= names.used && names.used > 1 &&
		slices.Contains(banner.cells[1:names.used], "") && !slices.Contains(names.cells[1:names.used], "") &&
		!slices.ContainsFunc(l.rows[2:], func(r sketch) bool { return r.values == 0 })
}

// isUnits reports whether a row holds only units, such as "(kg)" or "-", in
// columns that have numbers in the row below.
func (r sketch) isUnits(below sketch) bool {
	for i, cell := range r.cells {
		if cell == "" {
			continue
		}
		inner := strings.Trim(cell, "()[]")
		if _, number := readNumber(inner); number || cell != "-" && len(inner) != len(cell)-2 || i >= len(below.cells) {
			return false
		}
		if _, number := readNumber(below.cells[i]); !number {
			return false
		}
	}
	return true
}
