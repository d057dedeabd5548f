package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Style is how a chart draws its points.
type Style uint8

// The styles.
const (
	Line Style = iota // through each Y, in a band from Low to High
	Dots              // at each Y, with a whisker from Low to High
	Bars              // up to each Y, and across from Low to High
)

// A Chart plots one quantity, which its title names.
type Chart struct {
	Title, Across string
	Style         Style
	Points        []Point
	// Goal, unless nil, is a height to mark.
	Goal *float64
}

// A Point is left out if X or Y is not finite. If Low or High is not, it has no range.
type Point struct{ X, Y, Low, High float64 }

// The plot's edges within the picture.
const left, right, top, bottom = 56, 446, 12, 218

// A layout is a chart in the picture's own units.
type layout struct {
	Chart
	Rows, Columns []tick
	Paths         []path
}

type (
	tick struct{ At, Label string }
	path struct{ Class, Data string }
)

func finite(x float64) bool { return math.Abs(x) < 1e300 }

func layOut(c Chart) layout {
	c.Points = slices.DeleteFunc(slices.Clone(c.Points), func(p Point) bool { return !finite(p.X) || !finite(p.Y) })
	var xs, ys []float64
	for i, p := range c.Points {
		if !finite(p.Low) || !finite(p.High) {
			p.Low, p.High = p.Y, p.Y
		}
		if c.Points[i] = p; c.Style == Bars {
			xs, ys = append(xs, p.Low, p.High), append(ys, 0, p.Y)
		} else {
			xs, ys = append(xs, p.X), append(ys, p.Y, p.Low, p.High)
		}
	}
	if c.Goal != nil {
		ys = append(ys, *c.Goal)
	}
	x, y := newAxis(xs, left, right), newAxis(ys, bottom, top)
	at := func(across, up float64) string { return x.at(across) + "," + y.at(up) }
	var band, line, solid strings.Builder
	for i, p := range c.Points {
		switch c.Style {
		case Bars:
			gap := (p.High - p.Low) / 16
			fmt.Fprintf(&solid, "M%sV%sH%sV%sZ", at(p.Low+gap, 0), y.at(p.Y), x.at(p.High-gap), y.at(0))
		case Dots:
			fmt.Fprintf(&line, "M%sV%s", at(p.X, p.Low), y.at(p.High))
			fmt.Fprintf(&solid, "M%sm-3,0a3,3 0 1 0 6,0a3,3 0 1 0 -6,0", at(p.X, p.Y))
		case Line:
			verb := []string{"M", "L"}[min(i, 1)]
			line.WriteString(verb + at(p.X, p.Y))
			band.WriteString(verb + at(p.X, p.High))
		}
	}
	for i := len(c.Points) - 1; c.Style == Line && i >= 0; i-- {
		band.WriteString("L" + at(c.Points[i].X, c.Points[i].Low))
	}
	l := layout{c, y.ticks(), x.ticks(), []path{{"band", band.String()}, {"line", line.String()}, {"solid", solid.String()}}}
	if c.Goal != nil {
		l.Paths = append(l.Paths, path{"goal", fmt.Sprintf("M%d,%sH%d", left, y.at(*c.Goal), right)})
	}
	return l
}

// An axis spans whole steps of 1, 2 or 5 times a power of ten.
type axis struct{ low, high, step, from, to float64 }

func newAxis(values []float64, from, to float64) axis {
	low, high := 0.0, 1.0
	if len(values) > 0 {
		low, high = slices.Min(values), slices.Max(values)
	}
	if pad := math.Max(math.Abs(low), 1e-200) * 1e-9; high-low < pad {
		low, high = low-math.Max(0.5, 1e7*pad), high+math.Max(0.5, 1e7*pad)
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 6 {
			step *= factor
		}
	}
	return axis{math.Floor(low/step+1e-9) * step, math.Ceil(high/step-1e-9) * step, step, from, to}
}

func (a axis) at(x float64) string {
	return strconv.FormatFloat(a.from+(a.to-a.from)*(x-a.low)/(a.high-a.low), 'f', 1, 64)
}

func (a axis) ticks() (ticks []tick) {
	for i := range int(math.Round((a.high-a.low)/a.step)) + 1 {
		x := (math.Round(a.low/a.step) + float64(i)) * a.step
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x+0, 'g', 12, 64), 64)
		ticks = append(ticks, tick{a.at(x), strconv.FormatFloat(rounded, 'g', -1, 64)})
		if size := math.Abs(x); size >= 1 && size < 1e7 {
			ticks[i].Label = strconv.FormatFloat(rounded, 'f', -1, 64)
		}
	}
	return ticks
}
