//go:build unix

package main

import (
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"syscall"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/folkwork/folkwork/bench/models"
)

// A result is what one run gave.
type result struct {
	Seconds  float64
	Measures models.Outcomes
	units    float64 // of work, if a run is more than one
	peak     float64 // bytes of memory, if known
}

// A side is one way of doing a row's work.
type side struct {
	name   string
	run    func(seed uint64) (result, error) // nil if the peer is absent
	quoted float64                           // the seconds that then stand in for it
	target target
	// unchecked says that its outcomes were checked apart from the runs that are timed.
	unchecked bool

	times []float64 // of a unit of work, in each round
	peak  float64
	runs  int
	sums  map[string]*sum
}

type sum struct{ total, n float64 }

// A match is some of our sides, and the one that they are compared with.
type match struct {
	title  string
	ours   []*side
	beside *side
	// samples is how many seeds tell what outcomes to expect, if they vary by chance.
	samples int
	// slack is the share by which outcomes may differ beyond that.
	slack float64

	expected map[string][]float64
}

// A pace says how much to measure.
type pace struct {
	rounds      int
	turn, limit time.Duration
}

// measure has the sides take turns, so that a busy machine slows all alike. No turn
// counts until its outcomes are seen to agree with those of our first side.
func (m *match) measure(p pace) error {
	for seed := range uint64(m.samples) {
		r, err := m.ours[0].run(1<<20 + seed)
		if err != nil {
			return err
		}
		m.expect(r.Measures)
	}
	start := time.Now()
	for round := 0; round < p.rounds && (round == 0 || time.Since(start) < p.limit); round++ {
		for _, s := range slices.Concat(m.ours, []*side{m.beside}) {
			if s.run == nil {
				s.times = append(s.times, s.quoted)
			} else if err := m.takeTurn(s, p.turn); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}

func (m *match) expect(outcomes models.Outcomes) {
	if m.expected == nil {
		m.expected = map[string][]float64{}
	}
	for name, x := range outcomes {
		m.expected[name] = append(m.expected[name], x)
	}
}

func (m *match) takeTurn(s *side, length time.Duration) error {
	runtime.GC()
	var seconds, units float64
	for start := time.Now(); units == 0 || time.Since(start) < length; {
		s.runs++
		r, err := s.run(uint64(s.runs))
		if err != nil {
			return err
		}
		if len(m.expected) == 0 {
			m.expect(r.Measures)
		}
		s.record(r)
		seconds, units = seconds+r.Seconds, units+max(r.units, 1)
	}
	s.times = append(s.times, seconds/units)
	if s.unchecked {
		return nil
	}
	return m.check(s)
}

func (s *side) record(r result) {
	if s.sums == nil {
		s.sums = map[string]*sum{}
	}
	for name, x := range r.Measures {
		if s.sums[name] == nil {
			s.sums[name] = new(sum)
		}
		s.sums[name].total += x
		s.sums[name].n++
	}
	s.peak = max(s.peak, r.peak)
}

// check compares the mean of each outcome so far with what is expected, allowing
// five standard errors.
func (m *match) check(s *side) error {
	for _, name := range slices.Sorted(maps.Keys(m.expected)) {
		samples, got := m.expected[name], s.sums[name]
		if got == nil {
			return fmt.Errorf("it gives no outcome %q", name)
		}
		want, variance := stat.PopMeanVariance(samples, nil)
		allowed := 5*math.Sqrt(variance/got.n+variance/float64(len(samples))) + (m.slack+1e-12)*math.Abs(want)
		if mean := got.total / got.n; !(math.Abs(mean-want) <= allowed) {
			return fmt.Errorf("its outcome %q is %.6g, and ours is %.6g ± %.2g", name, mean, want, allowed)
		}
	}
	return nil
}

// timed returns a side's way to run, for work done in this process.
func timed(work func(seed uint64) (result, error)) func(uint64) (result, error) {
	return func(seed uint64) (result, error) {
		start := cpuSeconds()
		r, err := work(seed)
		r.Seconds = cpuSeconds() - start
		return r, err
	}
}

// cpuSeconds counts every thread, so the collector's work too.
func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}
