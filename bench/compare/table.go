//go:build unix

package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

const tableHead = `| Work | Folkwork | Beside | Ratio | Target | Met |
|---|---|---|---|---|---|
`

// A target bounds a side's speed or cost, as a multiple of the other side's.
type target struct {
	asFast, cost float64 // at least, or at most
	bytes        float64 // at most, unless 0
}

func (m *match) print(w io.Writer) {
	beside := m.beside.name + ": " + duration(m.beside.times)
	if m.beside.run == nil {
		beside = m.beside.name + ": " + duration(m.beside.times[:1]) + ", **an earlier figure**"
	}
	for _, s := range m.ours {
		own := duration(s.times)
		if s.target.bytes > 0 {
			own += ", in " + figure(s.peak/1e9) + " GB"
		}
		ratio, goal, met := s.judge(m.beside)
		fmt.Fprintf(w, "| %s, %s | %s | %s | %s | %s | %s |\n", m.title, s.name, own, beside, ratio, goal, met)
	}
}

// judge pairs the turns of each round, and holds the median of their ratios to the target.
func (s *side) judge(other *side) (ratio, goal, met string) {
	t, ratios := s.target, make([]float64, len(s.times))
	for i := range ratios {
		if ratios[i] = other.times[i] / s.times[i]; t.cost > 0 {
			ratios[i] = 1 / ratios[i]
		}
	}
	ratio, goal = spread(ratios, 1, " times as fast"), fmt.Sprint("at least ", t.asFast)
	ok := median(ratios) >= t.asFast
	if t.cost > 0 {
		ratio, goal = spread(ratios, 1, " times the cost"), fmt.Sprint("at most ", t.cost)
		ok = median(ratios) <= t.cost
	}
	if t.bytes > 0 {
		goal, ok = fmt.Sprint(goal, ", and ", t.bytes/1e9, " GB"), ok && s.peak <= t.bytes
	}
	switch {
	case t == target{}:
		return ratio, "", ""
	case ok:
		return ratio, goal, "yes"
	}
	return ratio, goal, "**no**"
}

func duration(seconds []float64) string {
	scale, units := 1.0, []string{" s", " ms", " µs", " ns"}
	for len(units) > 1 && median(seconds)*scale < 1 {
		scale, units = scale*1000, units[1:]
	}
	return spread(seconds, scale, units[0])
}

// spread writes the median of some values, and their range if there are several.
func spread(xs []float64, scale float64, unit string) string {
	text := figure(median(xs)*scale) + unit
	if len(xs) > 1 {
		text += " (" + figure(slices.Min(xs)*scale) + "–" + figure(slices.Max(xs)*scale) + ")"
	}
	return text
}

// figure writes three significant digits, or a whole number.
func figure(x float64) string {
	return strconv.FormatFloat(x, 'f', min(max(2-int(math.Floor(math.Log10(x))), 0), 3), 64)
}

func median(xs []float64) float64 {
	sorted := slices.Sorted(slices.Values(xs))
	return (sorted[(len(xs)-1)/2] + sorted[len(xs)/2]) / 2
}
