package lua

import (
	"math"

	"github.com/folkwork/folkwork/internal/fmath"
)

const radiansPerDegree = float64(math.Pi) / 180

func (p *Program) openMath() {
	lib := p.library("math")
	// Steps are what a function costs beyond an ordinary call.
	unary := func(name string, steps int64, f func(float64) float64) {
		fast := func(t *Thread, x float64) float64 {
			t.steps -= steps
			return f(x)
		}
		lib.SetField(name, NewFastFunction(name, func(t *Thread, args []Value) Value {
			return Number(fast(t, t.CheckNumber(args, 0)))
		}, Fast{Number1: fast}))
	}
	binary := func(name string, steps int64, f func(x, y float64) float64) {
		fast := func(t *Thread, x, y float64) float64 {
			t.steps -= steps
			return f(x, y)
		}
		lib.SetField(name, NewFastFunction(name, func(t *Thread, args []Value) Value {
			return Number(fast(t, t.CheckNumber(args, 0), t.CheckNumber(args, 1)))
		}, Fast{Number2: fast}))
	}
	unary("abs", 0, math.Abs)
	unary("acos", 20, fmath.Acos)
	unary("asin", 20, fmath.Asin)
	unary("atan", 20, fmath.Atan)
	binary("atan2", 20, fmath.Atan2)
	unary("ceil", 0, math.Ceil)
	unary("cos", 15, fmath.Cos)
	unary("cosh", 15, fmath.Cosh)
	unary("deg", 0, func(x float64) float64 { return x / radiansPerDegree })
	unary("exp", 10, fmath.Exp)
	unary("floor", 0, math.Floor)
	binary("fmod", 50, math.Mod)
	binary("ldexp", 5, func(x, exponent float64) float64 { return math.Ldexp(x, truncate(exponent)) })
	unary("log", 10, fmath.Log)
	unary("log10", 20, fmath.Log10)
	binary("mod", 50, math.Mod)
	binary("pow", 30, fmath.Pow)
	unary("rad", 0, func(x float64) float64 { return x * radiansPerDegree })
	unary("sin", 15, fmath.Sin)
	unary("sinh", 15, fmath.Sinh)
	unary("sqrt", 0, math.Sqrt)
	unary("tan", 15, fmath.Tan)
	unary("tanh", 15, fmath.Tanh)
	lib.SetField("huge", Number(math.Inf(1)))
	lib.SetField("pi", Number(math.Pi))
	lib.SetField("max", extreme("max", func(_ *Thread, best, x float64) float64 {
		if x > best {
			return x
		}
		return best
	}))
	lib.SetField("min", extreme("min", func(_ *Thread, best, x float64) float64 {
		if x < best {
			return x
		}
		return best
	}))
	lib.define("frexp", func(t *Thread, args []Value) Value {
		fraction, exponent := math.Frexp(t.CheckNumber(args, 0))
		return t.Return(Number(fraction), integer(exponent))
	})
	lib.define("modf", mathModf)
	lib.SetField("random", NewFastFunction("random", mathRandom, Fast{Number0: draw}))
	lib.define("randomseed", func(t *Thread, _ []Value) Value {
		t.Errorf("there is no math.randomseed: the run's own seed decides every draw, so that it can be repeated")
		return Value{}
	})
}

func extreme(name string, better func(t *Thread, best, x float64) float64) Value {
	return NewFastFunction(name, func(t *Thread, args []Value) Value {
		best := t.CheckNumber(args, 0)
		for i := 1; i < len(args); i++ {
			best = better(t, best, t.CheckNumber(args, i))
		}
		return Number(best)
	}, Fast{Number2: better})
}

func mathModf(t *Thread, args []Value) Value {
	x := t.CheckNumber(args, 0)
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return t.Return(Number(whole), Number(fraction))
}

func draw(t *Thread) float64 {
	random := t.program.options.Random
	if random == nil {
		t.Errorf("math.random has no source of chance here")
	}
	return random(t)
}

func mathRandom(t *Thread, args []Value) Value {
	switch {
	case len(args) == 0:
		return Number(draw(t))
	case len(args) > 2:
		t.Errorf("wrong number of arguments to 'random'")
	}
	low, high := 1.0, math.Trunc(t.CheckNumber(args, len(args)-1))
	if len(args) == 2 {
		low = math.Trunc(t.CheckNumber(args, 0))
	}
	if !(low <= high) {
		t.ArgErrorf(len(args)-1, "interval is empty")
	}
	if !(high-low < 1<<53) {
		t.ArgErrorf(len(args)-1, "interval is too large")
	}
	return Number(math.Floor(draw(t)*(high-low+1)) + low)
}
