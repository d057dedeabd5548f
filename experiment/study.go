// Package experiment runs a random model many times, on all cores, and answers
// questions about it with their uncertainty:
//
//   - [Study.Estimate]: what happens on average, and how does it vary?
//   - [Study.Compare]: what difference does a change make?
//   - [Study.Tune]: what is the least value of a param that meets a goal?
//   - [Study.Sweep]: what happens at each of many settings?
//   - [Study.Fit]: which settings make a measure smallest?
//   - [Study.Find]: which seeds give a certain outcome?
//
// The model is any function of a seed and params. Replication i runs with
// [chance.ReplicationSeed] of the study's seed and i, and outcomes are taken in
// that order. So every answer, and the failure that is reported, is the same
// for any number of workers and any size of batch. Memory does not grow with
// the number of runs.
package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Study says what to run. Its methods may be called concurrently.
type Study struct {
	// Executor runs the model; see [Local].
	Executor Executor
	// Measures names the values that each run gives, in order.
	Measures []string
	// Params apply to every run, unless a question varies them.
	Params Params
	Seed   uint64
	// Confidence is how often an interval should hold the truth. Zero means 0.95.
	Confidence float64
	// Progress, if set, is told of the runs done so far, and the number expected
	// or 0 if that is unknown. Calls are frequent, and never concurrent.
	Progress func(done, expected int)
}

// Params are a model's settings by name. Each is a float64, a bool or a string.
// They are shared between runs, and must not be changed.
type Params map[string]any

// Number returns a param that is a float64, or 0 if there is none.
func (p Params) Number(name string) float64 {
	x, _ := p[name].(float64)
	return x
}

// String gives name=value pairs in order of name.
func (p Params) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		value := fmt.Sprint(p[name])
		if x, ok := p[name].(float64); ok && x == math.Floor(x) && math.Abs(x) < 1<<53 {
			value = strconv.FormatFloat(x, 'f', -1, 64)
		}
		pairs = append(pairs, name+"="+value)
	}
	return strings.Join(pairs, " ")
}

// with returns a copy of p with some params changed.
func (p Params) with(changes Params) Params {
	merged := make(Params, len(p)+len(changes))
	maps.Copy(merged, p)
	maps.Copy(merged, changes)
	return merged
}

func (p Params) check() error {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		switch value := p[name].(type) {
		case bool, string:
		case float64:
			if value != value {
				return fmt.Errorf("param %q is NaN", name)
			}
		default:
			return fmt.Errorf("param %q is of type %T, not float64, bool or string", name, value)
		}
	}
	return nil
}

// missingBits is a NaN that no arithmetic produces.
const missingBits = 0x7ff8_6d69_7373_0000

// Missing returns the value of a measure that a run does not have, such as the
// mean wait when nobody came. Any other NaN is a failure.
func Missing() float64 { return math.Float64frombits(missingBits) }

// IsMissing reports whether x is [Missing].
func IsMissing(x float64) bool { return math.Float64bits(x) == missingBits }

// A Failure is a run that went wrong, with what is needed to replay it.
type Failure struct {
	Replication int
	Seed        uint64
	Params      Params
	Err         error
}

// Error tells which run failed, and why.
func (f *Failure) Error() string {
	with := ""
	if len(f.Params) > 0 {
		with = " and " + f.Params.String()
	}
	return fmt.Sprintf("the run with seed %d%s failed: %v", f.Seed, with, f.Err)
}

// Unwrap returns Err.
func (f *Failure) Unwrap() error { return f.Err }

// A session is a study at work on one question.
type session struct {
	Study
	done, expected int // runs
}

func (s Study) begin() (*session, error) {
	s.Confidence = cmp.Or(s.Confidence, 0.95)
	switch {
	case s.Executor == nil:
		return nil, errors.New("the study has no executor")
	case len(s.Measures) == 0:
		return nil, errors.New("there are no measures to study")
	case !(s.Confidence >= 0.5 && s.Confidence <= 0.999999):
		return nil, fmt.Errorf("the confidence must be from 0.5 to 0.999999, not %v", s.Confidence)
	}
	return &session{Study: s}, s.Params.check()
}

// measure returns the index of a measure. The only one needs no name.
func (s *session) measure(name string) (int, error) {
	switch i := slices.Index(s.Measures, name); {
	case i >= 0:
		return i, nil
	case name == "" && len(s.Measures) == 1:
		return 0, nil
	case name == "":
		return 0, fmt.Errorf("say which measure is meant: %s", strings.Join(s.Measures, ", "))
	}
	return 0, fmt.Errorf("unknown measure %q%s", name, problem.Hint(name, s.Measures))
}

// mostRuns is far beyond what can be run, and keeps counts from overflowing.
const mostRuns = min(1e15, math.MaxInt/4)

func checkRuns(runs int) error {
	if runs < 1 || runs > mostRuns {
		return fmt.Errorf("the number of runs must be from 1 to %v, not %d", float64(mostRuns), runs)
	}
	return nil
}

func checkMargin(what string, x float64) error {
	if !(x >= 0 && x <= math.MaxFloat64) {
		return fmt.Errorf("the %s must be a finite number above 0, not %v", what, x)
	}
	return nil
}

// checkPresent gives up on a measure that looks set never to have a value.
func checkPresent(name string, values, runs int) error {
	const patience = 1000
	if values == 0 && runs >= patience {
		return fmt.Errorf("measure %q is missing from all of the first %d runs", name, runs)
	}
	return nil
}
