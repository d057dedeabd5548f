package experiment

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// An Axis is a param and the values that it may take.
type Axis struct {
	Name string
	// The values are Lo, Lo+Step and so on up to Hi, as a person would write them:
	// 0.3, not 0.30000000000000004. A Step of zero allows anything from Lo to Hi.
	Lo, Hi, Step float64
	// Values, if given, are used instead. Only sweeps accept them.
	Values []any
}

// A scale numbers the values of an axis from 0 to last.
type scale struct {
	Axis
	last     int
	step     float64
	decimals int
	reversed bool // its numbers run from Hi down
}

// A continuous axis is cut into this many steps.
const fineSteps = 1_000_000

func (a Axis) continuous() bool { return a.Step == 0 && a.Values == nil }

func (a Axis) scale() (scale, error) {
	const maxSteps = 1e9
	width := a.Hi - a.Lo
	switch {
	case a.Name == "":
		return scale{}, errors.New("a range has no param name")
	case a.Values != nil:
		for _, value := range a.Values {
			if err := (Params{a.Name: value}).check(); err != nil {
				return scale{}, err
			}
		}
		if len(a.Values) == 0 {
			return scale{}, fmt.Errorf("the list of values for %q is empty", a.Name)
		}
		return scale{Axis: a, last: len(a.Values) - 1}, nil
	case !(math.Abs(width) <= math.MaxFloat64):
		return scale{}, fmt.Errorf("the range of %q must be finite, not from %v to %v", a.Name, a.Lo, a.Hi)
	case width < 0:
		return scale{}, fmt.Errorf("the range of %q, from %v to %v, is empty", a.Name, a.Lo, a.Hi)
	case !(a.Step >= 0 && a.Step <= math.MaxFloat64):
		return scale{}, fmt.Errorf("the step of %q must be a finite number above 0, not %v", a.Name, a.Step)
	case width == 0:
		return scale{Axis: a, decimals: decimals(a.Lo, -1)}, nil
	case a.Step == 0:
		step := width / fineSteps
		return scale{Axis: a, last: fineSteps, step: step, decimals: max(decimals(a.Lo, -1), decimals(step, 6))}, nil
	case width/a.Step > maxSteps:
		return scale{}, fmt.Errorf("a step of %v cuts the range of %q into more than %v values", a.Step, a.Name, maxSteps)
	}
	// The allowance keeps rounding from losing the last value.
	return scale{Axis: a, last: int(width/a.Step + 1e-6), step: a.Step, decimals: max(decimals(a.Lo, -1), decimals(a.Step, -1))}, nil
}

// decimals returns the decimal places in x, once it is rounded to the given
// number of digits after its first (-1 for all that it has).
func decimals(x float64, digits int) int {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits, 64), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent)
	return max(0, len(strings.TrimRight(fraction, "0"))-power)
}

// number returns the i'th value of a range.
func (s scale) number(i int) float64 {
	if s.reversed {
		i = s.last - i
	}
	if i == s.last && s.continuous() {
		return s.Hi
	}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(s.Lo+float64(float64(i)*s.step), 'f', s.decimals, 64), 64)
	if x == 0 {
		x = 0 // not -0
	}
	return min(x, s.Hi)
}

func (s scale) value(i int) any {
	if s.Values != nil {
		return s.Values[i]
	}
	return s.number(i)
}

// index returns the value that lies a share of the way along, each value having
// an equal share.
func (s scale) index(share float64) int { return min(int(share*float64(s.last+1)), s.last) }

// scalesOf checks axes that are to be varied together.
func scalesOf(axes []Axis) ([]scale, error) {
	if len(axes) == 0 {
		return nil, errors.New("there is no param to vary")
	}
	scales, seen := make([]scale, len(axes)), map[string]bool{}
	for i, a := range axes {
		var err error
		if scales[i], err = a.scale(); err != nil {
			return nil, err
		}
		if seen[a.Name] {
			return nil, fmt.Errorf("param %q is varied twice", a.Name)
		}
		seen[a.Name] = true
	}
	return scales, nil
}

// rangesOf is scalesOf for questions that need values in order.
func rangesOf(axes ...Axis) ([]scale, error) {
	for _, a := range axes {
		if a.Values != nil {
			return nil, fmt.Errorf("param %q needs a range of numbers, not a list", a.Name)
		}
	}
	return scalesOf(axes)
}
