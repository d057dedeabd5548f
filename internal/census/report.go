package census

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"

	"github.com/folkwork/folkwork/society"
)

//go:embed report.html
var reportPage string

// A gauge is one figure beside the band that it should lie in.
type gauge struct {
	Name, format     string
	Value, Low, High float64
}

func (g gauge) Met() bool            { return g.Value >= g.Low && g.Value <= g.High }
func (g gauge) Say(x float64) string { return fmt.Sprintf(g.format, x) }

// At places a value on a scale of 100, whose middle half is the band.
func (g gauge) At(x float64) string {
	return strconv.FormatFloat(min(max(25+50*(x-g.Low)/(g.High-g.Low), 1), 99), 'f', 1, 64)
}

func around(name, format string, value, target, tolerance float64) gauge {
	return gauge{name, format, value, target - tolerance, target + tolerance}
}

// A panel is some gauges, with where their targets come from.
type panel struct {
	Title, Source string
	Gauges        []gauge
}

// A chart is bars in rows, each perhaps with a mark for its target.
type chart struct {
	Title, Note string
	Bars        []bar
}

type bar struct {
	Label, Text    string
	Length, Target float64 // of 100; a Target of 0 is none
}

// WriteReport writes a page that charts a society beside its targets. The page
// needs no other file and no script.
func WriteReport(w io.Writer, sum society.Summary) error {
	page, err := template.New("report").Parse(reportPage)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		society.Summary
		Panels []panel
		Charts []chart
	}{sum, panels(sum), charts(sum)})
}

func panels(sum society.Summary) []panel {
	labels := panel{Title: "Size and labels", Source: "The targets are the configuration's: within 2% for size, and 1 point for shares."}
	if wanted := float64(sum.Wanted); wanted > 0 {
		labels.Gauges = append(labels.Gauges, around("People", "%.0f", float64(sum.People), wanted, 0.02*wanted))
	}
	for i, share := range slices.Concat(sum.Heritages, sum.Faiths) {
		trait := "Faith: "
		if i < len(sum.Heritages) {
			trait = "Heritage: "
		}
		labels.Gauges = append(labels.Gauges, around(trait+share.Value, "%.1f%%", 100*share.Share, 100*share.Target, 1))
	}
	lives := panel{"Lives", "The targets are the United States around 2020: within 1.5 years for life expectancy, and 10% for the rest.", []gauge{
		around("Life expectancy, women", "%.1f", sum.LifeExpectancyWomen, 81.4, 1.5),
		around("Life expectancy, men", "%.1f", sum.LifeExpectancyMen, 76.3, 1.5),
		around("Children for each woman", "%.2f", sum.Fertility, 1.63, 0.163),
		around("Husband's age less wife's", "%.2f", sum.SpouseAgeGap, 2.2, 0.22),
		around("Household size", "%.2f", sum.HouseholdSize, 2.51, 0.251),
	}}
	lives.Gauges = slices.DeleteFunc(lives.Gauges, func(g gauge) bool { return g.Value == 0 })
	if sum.Preset != "modern" {
		lives.Source += " They are for comparison: only the modern preset aims at them."
	}
	return []panel{lives, {"Network", "The bands are those suggested for a town by measured networks of friends.", []gauge{
		{"Clustering", "%.3f", sum.Clustering, 0.1, 0.55},
		{"Degree assortativity", "%.3f", sum.Assortativity, 0.1, 0.3},
		{"Mean path", "%.2f", sum.MeanPath, 3, 5},
	}}, labels}
}

func charts(sum society.Summary) []chart {
	oldest := max(len(sum.Women), len(sum.Men))
	ages := func(title string, counts []int) chart {
		c := histogram(title, slices.Concat(counts, make([]int, oldest-len(counts))), 0, 5, sum.People, nil)
		slices.Reverse(c.Bars)
		return c
	}
	all := []chart{ages("Women by age", sum.Women), ages("Men by age", sum.Men)}
	scale(all[0].Bars, all[1].Bars)
	if sum.Households > 0 {
		// The shares of households of 1 to 7 people in the United States.
		homes := histogram("Households by size", sum.HouseholdSizes, 1, 1, sum.Households, []float64{28, 34.3, 15.5, 12.6, 5.9, 2.3, 1.5})
		homes.Note = "The marks are the United States."
		scale(homes.Bars)
		all = append(all, homes)
	}
	ties := histogram("People by number of ties", sum.Degrees, 0, 1+len(sum.Degrees)/16, sum.People, nil)
	ties.Note = fmt.Sprintf("The mean is %.1f.", sum.MeanDegree)
	scale(ties.Bars)
	return append(all, ties)
}

// histogram bins counts from a first index, as percentages of a total.
func histogram(title string, counts []int, first, width, total int, targets []float64) chart {
	c := chart{Title: title}
	for low := first; low < len(counts); low += width {
		b := bar{Label: strconv.Itoa(low)}
		if width > 1 {
			b.Label = fmt.Sprintf("%d–%d", low, low+width-1)
		}
		for _, n := range counts[low:min(low+width, len(counts))] {
			b.Length += 100 * float64(n) / float64(total)
		}
		if b.Text = fmt.Sprintf("%.1f%%", b.Length); len(c.Bars) < len(targets) {
			b.Target = targets[len(c.Bars)]
		}
		c.Bars = append(c.Bars, b)
	}
	return c
}

// scale stretches sets of bars alike, so that the longest fills its row.
func scale(sets ...[]bar) {
	longest := 1e-9
	for _, b := range slices.Concat(sets...) {
		longest = max(longest, b.Length, b.Target)
	}
	for _, bars := range sets {
		for i := range bars {
			bars[i].Length, bars[i].Target = 99*bars[i].Length/longest, 99*bars[i].Target/longest
		}
	}
}
