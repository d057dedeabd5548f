package contacts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
)

const (
	maxScansInRow = 1_000_000
	maxRowsInScan = 2_000_000
	maxSortedRows = 10_000_000
)

// Play shows the whole log to a mind, a scan at a time. A row with a start and an end
// is seen at each multiple of the scan time after its start, up to its end, or at the
// next one if it is too brief to hold any.
func (l *Log) Play(ctx context.Context, m *belief.Mind) error {
	p := &player{Log: l, ctx: ctx, mind: m}
	play := p.play
	var held []row
	if l.opts.Sort {
		play = func(r row) error {
			if held = append(held, r); len(held) > maxSortedRows {
				return l.table.Place().Errorf("--sort takes at most %d rows; sort the log by time first", maxSortedRows)
			}
			return nil
		}
	}
	if err := l.each(ctx, play); err != nil {
		return err
	}
	slices.SortStableFunc(held, func(a, b row) int { return cmp.Compare(a.start, b.start) })
	for _, r := range held {
		if err := p.play(r); err != nil {
			return err
		}
	}
	return p.scanUntil(math.MaxInt64)
}

// each visits the rows that are not self-contacts.
func (l *Log) each(ctx context.Context, visit func(row) error) error {
	for r := l.first; ; {
		if r.A != r.B {
			if err := visit(r); err != nil {
				return err
			}
		}
		before, line := r.start, l.table.Line()
		if !l.table.Next() {
			return l.table.Err()
		}
		var err error
		if r, err = l.parse(); err != nil {
			return err
		} else if r.start < before && !l.opts.Sort {
			return l.table.Place().Errorf("the log is not sorted by time: this row comes before that of line %d; --sort takes any order", line)
		} else if l.Rows%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

// A player gathers the contacts of the coming scan.
type player struct {
	*Log
	ctx      context.Context
	mind     *belief.Mind
	next     int64
	contacts []belief.Contact
	ends     []int64 // of each contact
}

func (p *player) play(r row) error {
	first := r.start
	if scan := p.opts.Scan; p.Spans() {
		first += scan - (first%scan+scan)%scan
	}
	if err := p.scanUntil(first); err != nil {
		return err
	} else if len(p.contacts) == maxRowsInScan {
		return p.table.Place().Errorf("more than the limit of %d contacts share one scan", maxRowsInScan)
	}
	p.next, p.contacts, p.ends = first, append(p.contacts, r.Contact), append(p.ends, r.end)
	return nil
}

// scanUntil makes the scans that come before a time.
func (p *player) scanUntil(t int64) error {
	for len(p.contacts) > 0 && p.next < t {
		if err := cmp.Or(p.ctx.Err(), p.mind.Observe(p.next, p.contacts)); err != nil {
			return err
		}
		if p.Scans++; p.Scans == 1 {
			p.First = p.next
		} else if step := p.next - p.Last; p.Step == 0 || step < p.Step {
			p.Step = step
		}
		p.Last = p.next
		p.next += p.opts.Scan
		n := 0
		for i, end := range p.ends {
			if end >= p.next {
				p.contacts[n], p.ends[n] = p.contacts[i], end
				n++
			}
		}
		p.contacts, p.ends = p.contacts[:n], p.ends[:n]
	}
	return nil
}
