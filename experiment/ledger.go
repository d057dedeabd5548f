package experiment

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
)

// A ledger is all that is kept of replications whose rows are not needed. It has a sample
// for each measure at each setting, and then, for a pair of settings, for each one's change.
// It tells the same whether replications are added, or other ledgers of them are merged.
type ledger []sample

func newLedger(measures, settings int) ledger {
	if settings == 2 {
		return make(ledger, 3*measures)
	}
	return make(ledger, settings*measures)
}

// add takes in the values of one replication.
func (l ledger) add(values []float64) {
	for i, x := range values {
		l[i].add(x)
	}
	changes := l[len(values):]
	for i := range changes {
		changes[i].add(values[len(changes)+i] - values[i])
	}
}

// An entry heads each sample of a condensed ledger. A tally of so many bytes follows it.
type entry struct {
	Missing, Bytes uint64
	Graded         bool
}

// condense returns the ledger as a [Result] holds it.
func (l ledger) condense() (data []byte) {
	for i := range l {
		saved, _ := l[i].MarshalBinary() // neither can fail
		data, _ = binary.Append(data, binary.LittleEndian, entry{uint64(l[i].missing), uint64(len(saved)), l[i].graded})
		data = append(data, saved...)
	}
	return data
}

// merge takes in a condensed ledger of so many replications.
func (l ledger) merge(data []byte, replications int) error {
	damaged := errors.New("the executor gave a condensed result that is damaged, or of another batch")
	for i := range l {
		var e entry
		var part sample
		n, err := binary.Decode(data, binary.LittleEndian, &e)
		if data = data[n:]; err != nil || e.Bytes > uint64(len(data)) || part.UnmarshalBinary(data[:e.Bytes]) != nil {
			return damaged
		} else if part.Count()+int(e.Missing) != replications {
			return damaged
		}
		l[i].Merge(&part.Exact)
		l[i].missing, l[i].graded = l[i].missing+int(e.Missing), l[i].graded || e.Graded
		data = data[e.Bytes:]
	}
	if len(data) > 0 {
		return damaged
	}
	return nil
}

// gather enters a job's replications in a ledger. If the job has looks, it calls look at
// each of them and at the end, and goes on for as long as that returns true.
func (s *session) gather(ctx context.Context, j job, look func(l ledger, runs int) (more bool)) (ledger, error) {
	l := newLedger(len(s.Measures), j.settings)
	j.condense = true
	var damaged error
	err := s.run(ctx, j, func(o outcome) bool {
		if o.condensed == nil {
			l.add(o.values)
		} else if damaged = l.merge(o.condensed, o.steps); damaged != nil {
			return false
		}
		runs := o.step + o.steps
		return j.look == nil || runs < min(*j.look, j.to) || look(l, runs)
	})
	return l, cmp.Or(err, damaged)
}

// sampleAt gathers one measure over replications 0 to runs-1.
func (s *session) sampleAt(ctx context.Context, params Params, seed uint64, runs, measure int) (*sample, error) {
	l, err := s.gather(ctx, repeat(seed, runs, params), nil)
	return &l[measure], err
}
