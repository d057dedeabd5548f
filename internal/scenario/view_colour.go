package scenario

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
)

// A Colouring gives a colour to a value: that of By, or a layer's. Colours are "#rrggbb".
type Colouring struct {
	// Colour is for when nothing else applies.
	Colour string
	By     *words.Expr
	// Swatches are for particular values, and Ramp for those from Low to High.
	Swatches  []Swatch
	Ramp      []string
	Low, High float64
}

// A Swatch is the colour of a value as it is written or, for numbers, of those from
// Low to High.
type Swatch struct {
	Value     string
	Low, High float64
	Colour    string
}

// Ranged reports whether Low and High were given.
func (c *Colouring) Ranged() bool { return c.Low < c.High }

// Match returns the place of the first swatch for a value, or -1.
func (c *Colouring) Match(v sim.Value) int {
	if x := v.Number(); v.Form() == sim.NumberForm {
		return slices.IndexFunc(c.Swatches, func(s Swatch) bool { return s.Low <= x && x <= s.High })
	}
	text := v.Text()
	if v.Form() != sim.StringForm {
		text = v.String()
	}
	return slices.IndexFunc(c.Swatches, func(s Swatch) bool { return s.Value == text })
}

const maxSwatches = 250

func (b *builder) readColouring(n yamlfile.Node, me *sim.Kind) Colouring {
	c := Colouring{Colour: colourIn(n), By: b.shown(n.Get("colour_by"), me)}
	if colours := n.Get("colours"); colours.IsList() {
		for _, item := range colours.Items() {
			c.Ramp = append(c.Ramp, colour(yamlfile.Entry{Key: item, Value: item}))
		}
		if len(c.Ramp) < 2 || me != nil && n.Get("range").Absent() {
			colours.Fail("a list of two or more colours is spread over a range, such as range: [0, 1]")
		}
	} else {
		for _, e := range colours.Entries() {
			c.Swatches = append(c.Swatches, readSwatch(e))
		}
		if len(c.Swatches) > maxSwatches {
			colours.Fail("there are more than %d colours", maxSwatches)
		}
	}
	if bounds := n.Get("range"); !bounds.Absent() {
		if items := bounds.Items(); len(items) == 2 {
			c.Low, c.High = b.number(items[0], 0), b.number(items[1], 0)
		}
		if !c.Ranged() || math.IsInf(c.High-c.Low, 0) {
			bounds.Fail("a range is [low, high]")
		}
	}
	return c
}

func readSwatch(e yamlfile.Entry) Swatch {
	s := Swatch{Value: e.Name, Low: math.NaN(), High: math.NaN(), Colour: colour(e)}
	if low, high, ok := valueRange(e.Name); ok {
		s.Low, s.High = low, high
	}
	return s
}

var hexColour = regexp.MustCompile(`^#([0-9a-f]{3}){1,2}$`)

// colourIn reads the colour of a mapping, or returns "".
func colourIn(n yamlfile.Node) string {
	for _, e := range n.Entries() {
		if e.Name == "colour" {
			return colour(e)
		}
	}
	return ""
}

func colour(e yamlfile.Entry) string {
	switch text := strings.ToLower(e.Value.Text()); {
	case schema.Colours[text] != "":
		return schema.Colours[text]
	case len(text) == len("#rgb") && hexColour.MatchString(text):
		return string([]byte{'#', text[1], text[1], text[2], text[2], text[3], text[3]})
	case hexColour.MatchString(text):
		return text
	case text == "":
		e.Key.Fail(`expected a colour; one such as "#4a7fc1" needs its quotes, or YAML takes it for a comment`)
	default:
		e.Value.Fail(`%q is not a colour's name, nor written as "#rrggbb"%s`, text, problem.Hint(text, slices.Sorted(maps.Keys(schema.Colours))))
	}
	return ""
}
