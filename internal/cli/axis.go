package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/problem"
)

// param finds a param that a study is to change.
func (s *study) param(name string) (folkwork.Param, error) {
	var names []string
	for _, p := range s.Scenario.Params() {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return folkwork.Param{}, fmt.Errorf("there is no param %q%s", name, problem.Hint(name, names))
}

// axes reads --vary flags. A whole-number param steps by 1 unless it is told otherwise.
func (s *study) axes(vary []string, listsAllowed bool) (axes []experiment.Axis, err error) {
	for _, text := range vary {
		axis, err := s.axis(text, listsAllowed)
		if err == nil && slices.ContainsFunc(axes, func(other experiment.Axis) bool { return other.Name == axis.Name }) {
			err = fmt.Errorf("%s is varied twice", axis.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("--vary %s: %w", text, err)
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

func (s *study) axis(text string, listsAllowed bool) (experiment.Axis, error) {
	name, values, given := strings.Cut(text, "=")
	p, err := s.param(strings.TrimSpace(name))
	axis, parts := experiment.Axis{Name: p.Name}, strings.Split(values, ":")
	_, numeric := p.Value.(float64)
	switch {
	case err != nil:
		return axis, err
	case !given && numeric && !math.IsInf(p.Max-p.Min, 0):
		parts = []string{fmt.Sprint(p.Min), fmt.Sprint(p.Max)}
	case listsAllowed && given && (len(parts) == 1 || !numeric):
		for value := range strings.SplitSeq(values, ",") {
			accepted, err := p.Accept(value)
			if axis.Values = append(axis.Values, accepted); err != nil {
				return axis, err
			}
		}
		return axis, nil
	case !numeric:
		return axis, fmt.Errorf("%s is a %s, not a number", p.Name, p.Type)
	case len(parts) < 2 || len(parts) > 3:
		return axis, usagef("write it as %s=LOW:HIGH or %[1]s=LOW:HIGH:STEP", p.Name)
	}
	for i, to := range []*float64{&axis.Lo, &axis.Hi, &axis.Step}[:len(parts)] {
		if i == 2 {
			p.Min, p.Max = math.Inf(-1), math.Inf(1)
		}
		value, err := p.Accept(parts[i])
		if err != nil {
			return axis, err
		}
		*to = value.(float64)
	}
	if len(parts) == 2 && p.Type == "integer" {
		axis.Step = 1
	} else if len(parts) == 3 && !(axis.Step > 0) {
		return axis, fmt.Errorf("the step must be above zero")
	}
	if axis.Lo > axis.Hi {
		return axis, fmt.Errorf("the range is empty: %v is above %v", axis.Lo, axis.Hi)
	}
	return axis, nil
}
