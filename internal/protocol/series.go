package protocol

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

// Once there is room for more than maxSamples, every second one is dropped.
const maxSamples = 600

// A series is the course of the measures so far.
type series struct {
	samples     [][]figure // each is the time, and then a value for each charted column
	every, next sim.Time
	sampling    ration
}

// charted lists the measures, and then the other columns that the scenario records of the world.
func (l live) charted() []scenario.Column {
	columns := slices.Clone(l.built.Measures)
	for _, record := range l.built.Records {
		for _, c := range record.Columns {
			if record.Kind == nil && !slices.ContainsFunc(columns, func(known scenario.Column) bool { return known.Name == c.Name }) {
				columns = append(columns, c)
			}
		}
	}
	return columns
}

func (l live) chartNames() []string {
	names := []string{}
	for _, c := range l.charted() {
		names = append(names, c.Name)
	}
	return names
}

// reading returns a sample of the present. A measure that cannot be read yet is missing.
func (l live) reading() []figure {
	row := []figure{moment(l.run.Now())}
	for _, c := range l.charted() {
		v, _ := l.lua.Evaluate(c.Expr, sim.Agent{})
		row = append(row, figure(numberOf(v)))
	}
	return row
}

// numberOf counts true as 1 and false as 0. Whatever else is not a number is NaN.
func numberOf(v sim.Value) float64 {
	switch {
	case v.Form() == sim.NumberForm:
		return v.Number()
	case v.Form() != sim.BoolForm:
		return math.NaN()
	case v.Bool():
		return 1
	}
	return 0
}

// sample adds to the series if a sample is due, unless sampling has had its share of the time.
func (s *Session) sample() {
	r, now := &s.series, s.run.Now()
	if r.every == 0 {
		r.every = max(sim.Seconds(s.speed()/8), 1)
	}
	if now < r.next || s.run.Err() != nil {
		return
	}
	if began := s.effort(); r.sampling.wait(forSampling, began) == 0 {
		r.samples = append(r.samples, s.reading())
		r.sampling.spend(forSampling, began, s.effort())
	}
	for (now-s.past.marks[0].Time)/r.every > maxSamples {
		r.every *= 2
		period := func(row []figure) sim.Time { return sim.Seconds(float64(row[0])) / r.every }
		r.samples = slices.CompactFunc(r.samples, func(a, b []figure) bool { return period(a) == period(b) })
	}
	r.next = now - now%r.every + r.every
}

// cut forgets the samples that follow a time.
func (r *series) cut(t sim.Time) {
	r.samples = slices.DeleteFunc(r.samples, func(row []figure) bool { return row[0] > moment(t) })
	r.next = min(r.next, t+1)
}

func listSeries(c *Client, _ none) (any, error) {
	return object{"names": c.chartNames(), "samples": append([][]figure{}, c.series.samples...), "now": c.reading()}, nil
}
