package report

import (
	"maps"
	"math"
	"slices"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/tally"
	"github.com/folkwork/folkwork/sim"
)

// maxMoments bounds the moments that a chart keeps. Past it, every second one goes.
const maxMoments = 400

// Series gathers the recorded measures of any number of runs, in bounded memory.
// The zero value is ready.
type Series struct{ all []*series }

type series struct {
	table, column string
	stride        sim.Time
	moments       map[sim.Time]*tally.Tally
}

// Add takes a sample. Rows about single agents, and values that are not numbers, are left out.
func (s *Series) Add(sample folkwork.Sample) {
	for i, v := range sample.Values {
		x := v.Number()
		if v.Bool() {
			x = 1
		}
		if sample.Agent == (sim.Agent{}) && finite(x) && (v.Form() == sim.NumberForm || v.Form() == sim.BoolForm) {
			s.named(sample.Table, sample.Columns[i]).add(sample.Time, x)
		}
	}
}

func (s *Series) named(table, column string) *series {
	i := slices.IndexFunc(s.all, func(one *series) bool { return one.table == table && one.column == column })
	if i < 0 {
		i, s.all = len(s.all), append(s.all, &series{table, column, 1, map[sim.Time]*tally.Tally{}})
	}
	return s.all[i]
}

func (s *series) add(time sim.Time, x float64) {
	if time%s.stride != 0 {
		return
	} else if s.moments[time] == nil {
		s.moments[time] = new(tally.Tally)
	}
	if s.moments[time].Add(x); len(s.moments) > maxMoments {
		times := slices.Sorted(maps.Keys(s.moments))
		s.stride = 2 * (times[1] - times[0])
		maps.DeleteFunc(s.moments, func(t sim.Time, _ *tally.Tally) bool { return t%s.stride != 0 })
	}
}

// Charts draws each series' mean, in a band that holds the middle 80% of runs.
func (s *Series) Charts() (charts []Chart) {
	for _, one := range s.all {
		times := slices.Sorted(maps.Keys(one.moments))
		unit, name := sim.Second, "seconds"
		for _, larger := range []struct {
			size sim.Time
			name string
		}{{sim.Minute, "minutes"}, {sim.Hour, "hours"}, {sim.Day, "days"}} {
			if len(times) > 0 && times[len(times)-1] >= 10*larger.size {
				unit, name = larger.size, larger.name
			}
		}
		chart := Chart{Title: one.table + ": " + one.column, Across: name}
		for _, t := range times {
			values := one.moments[t]
			mean := values.Mean()
			chart.Points = append(chart.Points, Point{float64(t) / float64(unit), mean, math.Min(values.Quantile(0.1), mean), math.Max(values.Quantile(0.9), mean)})
		}
		charts = append(charts, chart)
	}
	return charts
}
