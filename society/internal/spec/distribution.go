package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

type shape uint8

const (
	constant shape = iota
	uniform
	normal
	lognormal
	exponential
	poisson
)

// A Distribution gives random numbers, clipped to lie from Low to High.
type Distribution struct {
	shape     shape
	a, b      float64
	Low, High float64
}

// Draw returns one number.
func (d *Distribution) Draw(r *chance.Stream) float64 {
	x := d.a
	switch d.shape {
	case uniform:
		x = r.Uniform(d.a, d.b)
	case normal:
		x = r.Normal(d.a, d.b)
	case lognormal:
		x *= fmath.Exp(min(r.Normal(0, d.b), 100))
	case exponential:
		x *= r.Exp(1)
	case poisson:
		x = float64(r.Poisson(d.a))
	}
	return min(max(x, d.Low), d.High)
}

// Whole returns one number, rounded.
func (d *Distribution) Whole(r *chance.Stream) int { return int(math.Round(d.Draw(r))) }

// readDistribution reads a distribution for something that lies from low to high.
func readDistribution(n yamlfile.Node, low, high float64) Distribution {
	d, err := parseDistribution(n.Text())
	if err == nil && (d.Low > high || d.High < low || d.shape == normal && (d.a < low || d.a > high)) {
		err = fmt.Errorf("its values must be from %s to %s", plain(low), plain(high))
	}
	if err != nil {
		n.Fail("bad distribution %q: %v", n.Text(), err)
	}
	d.Low, d.High = max(d.Low, low), min(d.High, high)
	return d
}

func parseDistribution(text string) (Distribution, error) {
	if x, ok := parseNumber(text); ok {
		return Distribution{a: x, Low: x, High: x}, nil
	}
	name, rest, opened := strings.Cut(text, "(")
	rest, closed := strings.CutSuffix(strings.TrimSpace(rest), ")")
	if opened && !closed {
		return Distribution{}, errors.New("it lacks its closing bracket (inside { } or [ ], put it in quotes)")
	} else if !opened {
		return Distribution{}, errors.New("write a number, or something like normal(2, 1.4)")
	}
	type form struct {
		shape shape
		takes []string
	}
	forms := map[string]form{
		"uniform":     {uniform, []string{"low", "high"}},
		"normal":      {normal, []string{"mean", "sd"}},
		"lognormal":   {lognormal, []string{"mu", "sigma"}},
		"exponential": {exponential, []string{"mean"}},
		"poisson":     {poisson, []string{"mean"}},
	}
	name = strings.TrimSpace(name)
	f, ok := forms[name]
	if !ok {
		return Distribution{}, fmt.Errorf("unknown name %q%s", name, problem.Hint(name, slices.Sorted(maps.Keys(forms))))
	}
	args, err := parseArguments(rest, f.takes)
	if err != nil {
		return Distribution{}, fmt.Errorf("%w; write %s(%s)", err, name, strings.Join(f.takes, ", "))
	}
	d := Distribution{f.shape, args[f.takes[0]], args[f.takes[len(f.takes)-1]], args["min"], args["max"]}
	if d.shape == lognormal {
		d.a = cmp.Or(args["median"], fmath.Exp(d.a))
	}
	switch {
	case d.shape == lognormal && (d.a == 0 || d.a > maxNumber):
		return d, errors.New("its mu is the mean of the logarithm; for a median, write lognormal(median=1500, sigma=0.5)")
	case d.shape == uniform && d.a > d.b || d.Low > d.High:
		return d, errors.New("its lower end is above its upper end")
	case d.shape == uniform:
		d.Low, d.High = min(max(d.a, d.Low), d.High), min(max(d.b, d.Low), d.High)
	case d.shape != normal && d.a <= 0:
		return d, fmt.Errorf("its %s must be above 0", f.takes[0])
	case d.shape != normal:
		d.Low = min(max(d.Low, 0), d.High)
	}
	return d, nil
}

// parseArguments reads numbers by position or by name. A variance stands in for
// a standard deviation and a median for mu, and min and max are always allowed.
func parseArguments(text string, takes []string) (map[string]float64, error) {
	known := append([]string{"min", "max"}, takes...)
	if slices.Contains(takes, "sd") {
		known = append(known, "variance")
	} else if slices.Contains(takes, "mu") {
		known = append(known, "median")
	}
	args := map[string]float64{}
	for i, arg := range strings.Split(text, ",") {
		name, value, named := strings.Cut(arg, "=")
		if name = strings.TrimSpace(name); !named && i >= len(takes) {
			return nil, errors.New("it has too many numbers")
		} else if !named {
			name, value = takes[i], arg
		}
		x, ok := parseNumber(value)
		switch {
		case !slices.Contains(known, name):
			return nil, fmt.Errorf("it takes no %q", name)
		case !ok:
			return nil, fmt.Errorf("its %s is not a number", name)
		case x < 0 && (name == "sd" || name == "sigma" || name == "variance"):
			return nil, fmt.Errorf("its %s cannot be negative", name)
		case x <= 0 && name == "median":
			return nil, errors.New("its median must be above 0")
		case name == "median":
			args["median"] = x
			name, x = "mu", fmath.Log(x)
		case name == "variance":
			name, x = "sd", math.Sqrt(x)
		}
		if _, twice := args[name]; twice {
			return nil, fmt.Errorf("its %s is given twice", name)
		}
		args[name] = x
	}
	for _, name := range takes {
		if _, ok := args[name]; !ok {
			return nil, fmt.Errorf("it lacks its %s", name)
		}
	}
	all := map[string]float64{"min": -maxNumber, "max": maxNumber}
	maps.Copy(all, args)
	return all, nil
}

// maxNumber bounds every number that a user writes, far enough from overflow
// that arithmetic on it stays finite.
const maxNumber = 1e15

func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x, err == nil && math.Abs(x) <= maxNumber
}

func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
