package rules

import (
	"math"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/fmath"
)

// A function computes a number, tests one, or draws one. Arguments past its
// arity are to be ignored.
type function struct {
	arity   int
	compute func(a, b float64) float64
	test    func(float64) bool
	draw    func(s *chance.Stream, a, b float64) float64
}

func (f *function) call(a, b float64) float64 {
	if math.IsNaN(a) || math.IsNaN(b) {
		return math.NaN()
	}
	return finite(f.compute(a, b))
}

func unary(f func(float64) float64) *function {
	return &function{arity: 1, compute: func(x, _ float64) float64 { return f(x) }}
}

func binary(f func(a, b float64) float64) *function { return &function{arity: 2, compute: f} }

func predicate(f func(float64) bool) *function { return &function{arity: 1, test: f} }

// provided returns v within a function's domain, and undefined outside it.
func provided(inDomain bool, v float64) float64 {
	if inDomain {
		return v
	}
	return math.NaN()
}

// constants have CD++'s values, some of which are out of date or in odd units.
var constants = map[string]float64{
	"pi": math.Pi, "e": math.E, "inf": math.MaxFloat64, "golden": math.Phi,
	"catalan": 0.9159655941772, "euler_gamma": 0.5772156649015329,
	"accel": 9.80665, "light": 299792458, "grav": 6.67258e-11, "planck": 6.6260755e-34,
	"avogadro": 6.0221367e23, "boltzmann": 1.380658e-23, "faraday": 96485.309, "rydberg": 10973731.534,
	"ideal_gas": 22.4141, "stefan_boltzmann": 5.67051e-8, "bohr_radius": 0.529177249e-10,
	"bohr_magneton": 9.2740154e-24, "electron_charge": 1.60217733e-19, "electron_mass": 9.1093898e-28,
	"proton_mass": 1.6726231e-24, "neutron_mass": 1.6749286e-24, "amu": 1.6605402e-27, "pem": 1836.152701,
}

// functions give what CD++ gives, also where that departs from the textbook.
var functions = map[string]*function{
	"even":        predicate(func(x float64) bool { return isWhole(x / 2) }),
	"odd":         predicate(func(x float64) bool { return isWhole(x) && !isWhole(x/2) }),
	"isint":       predicate(isWhole),
	"isprime":     predicate(isOddPrimeOrOne),
	"isundefined": predicate(math.IsNaN),

	"trunc":      unary(math.Floor),
	"truncupper": unary(math.Ceil),
	"round":      unary(math.RoundToEven),
	"fractional": unary(func(x float64) float64 { return x - math.Trunc(x) }),
	"remainder":  binary(math.Mod),
	"abs":        unary(math.Abs),
	"sign":       unary(sign),

	"power": binary(func(x, n float64) float64 { return provided(x >= 0 && isWhole(n), fmath.Pow(x, n)) }),
	"sqrt":  unary(math.Sqrt),
	"exp":   unary(fmath.Exp),
	"ln":    unary(func(x float64) float64 { return provided(x > 0, fmath.Log(x)) }),
	"log":   unary(func(x float64) float64 { return provided(x > 0, fmath.Log10(x)) }),
	"logn":  binary(func(x, n float64) float64 { return provided(x > 0 && n > 0, fmath.Log(x)/fmath.Log(n)) }),
	"root":  binary(root),
	"hip":   binary(func(a, b float64) float64 { return provided(a >= 0 && b >= 0, hypotenuse(a, b)) }),

	"fact":      unary(factorial),
	"comb":      binary(combinations),
	"gcd":       binary(gcd),
	"lcm":       binary(lcm),
	"nextprime": unary(nextPrime),
	"nth_prime": unary(nthPrime),

	"sin":     unary(fmath.Sin),
	"cos":     unary(fmath.Cos),
	"tan":     unary(tan),
	"sec":     reciprocal(fmath.Cos),
	"cosec":   reciprocal(fmath.Sin),
	"cotan":   reciprocal(tan),
	"sinh":    unary(fmath.Sinh),
	"cosh":    unary(fmath.Cosh),
	"tanh":    unary(fmath.Tanh),
	"sech":    reciprocal(fmath.Cosh),
	"cosech":  reciprocal(fmath.Sinh),
	"asin":    unary(fmath.Asin),
	"acos":    unary(fmath.Acos),
	"atan":    unary(fmath.Atan),
	"asec":    unary(asec),
	"acotan":  unary(func(x float64) float64 { return fmath.Atan(x) + math.Pi/2 }),
	"asinh":   unary(asinh),
	"acosh":   unary(acosh),
	"atanh":   unary(func(x float64) float64 { return (fmath.Log1p(x) - fmath.Log1p(-x)) / 2 }),
	"asech":   unary(func(x float64) float64 { return fmath.Log(math.Sqrt(2-float64(x*x)) / x) }),
	"acosech": unary(func(x float64) float64 { return fmath.Log(math.Sqrt(2+float64(x*x)) / math.Abs(x)) }),
	"acotanh": unary(func(x float64) float64 { return fmath.Log((x+1)/(x-1)) / 2 }),

	"degtorad":          unary(func(x float64) float64 { return x * math.Pi / 180 }),
	"radtodeg":          unary(func(x float64) float64 { return x * 180 / math.Pi }),
	"recttopolar_r":     binary(hypotenuse),
	"recttopolar_angle": binary(func(x, y float64) float64 { return provided(math.Abs(x) > 1e-8, fmath.Atan(y/x)) }),
	"polartorect_x":     binary(func(r, angle float64) float64 { return provided(r >= 0, r*fmath.Cos(angle)) }),
	"polartorect_y":     binary(func(r, angle float64) float64 { return provided(r >= 0, r*fmath.Sin(angle)) }),

	"ctof": unary(fahrenheit),
	"ftoc": unary(celsius),
	"ctok": unary(func(c float64) float64 { return c + freezing }),
	"ktoc": unary(func(k float64) float64 { return k - freezing }),
	"ktof": unary(func(k float64) float64 { return fahrenheit(k - freezing) }),
	"ftok": unary(func(f float64) float64 { return celsius(f) + freezing }),

	"random":      {arity: 0, draw: func(s *chance.Stream, _, _ float64) float64 { return s.Float64() }},
	"randomsign":  {arity: 0, draw: func(s *chance.Stream, _, _ float64) float64 { return float64(2*s.IntN(2) - 1) }},
	"randint":     {arity: 1, draw: func(s *chance.Stream, n, _ float64) float64 { return math.RoundToEven(s.Uniform(0, n)) }},
	"exponential": {arity: 1, draw: func(s *chance.Stream, mean, _ float64) float64 { return provided(mean >= 0, mean*s.Exp(1)) }},
	"poisson":     {arity: 1, draw: func(s *chance.Stream, mean, _ float64) float64 { return float64(s.Poisson(mean)) }},
	"chi":         {arity: 1, draw: func(s *chance.Stream, freedom, _ float64) float64 { return chiSquared(s, freedom) }},
	"gamma":       {arity: 2, draw: func(s *chance.Stream, rate, shape float64) float64 { return s.Gamma(shape, 1/rate) }},
	"uniform":     {arity: 2, draw: (*chance.Stream).Uniform},
	"normal":      {arity: 2, draw: (*chance.Stream).Normal},
	"beta":        {arity: 2, draw: (*chance.Stream).Beta},
	"binomial":    {arity: 2, draw: binomial},
	"f":           {arity: 2, draw: fisher},
}

const freezing = 273

func fahrenheit(c float64) float64 { return 9*c/5 + 32 }
func celsius(f float64) float64    { return (f - 32) * 5 / 9 }

func sign(x float64) float64 { return float64(bit(x > 0)) - float64(bit(x < 0)) }

func hypotenuse(a, b float64) float64 { return math.Sqrt(float64(a*a) + float64(b*b)) }

func root(x, n float64) float64 {
	if x == 0 {
		return provided(n != 0, 0)
	}
	return provided(n != 0, fmath.Exp(float64(1/n*fmath.Log(x))))
}

func reciprocal(f func(float64) float64) *function {
	return unary(func(x float64) float64 { return 1 / finite(f(x)) })
}

func tan(x float64) float64 {
	const poleWidth = 7.55e-8
	x = math.Mod(x, 2*math.Pi)
	if math.Abs(x-math.Pi/2) <= poleWidth || math.Abs(x-3*math.Pi/2) <= poleWidth {
		return math.MaxFloat64
	}
	return fmath.Tan(x)
}

func asec(x float64) float64 {
	angle := fmath.Atan(x / math.Sqrt(float64(x*x)-1))
	if x < 0 {
		return angle - math.Pi/2
	}
	return angle
}

// beyondSquares is where x² ± 1 can no longer be told from x².
const beyondSquares = 1 << 28

func asinh(x float64) float64 {
	a := math.Abs(x)
	if a > beyondSquares {
		return math.Copysign(fmath.Log(a)+math.Ln2, x)
	}
	return math.Copysign(fmath.Log1p(a+a*a/(1+hypotenuse(1, a))), x)
}

func acosh(x float64) float64 {
	if x > beyondSquares {
		return fmath.Log(x) + math.Ln2
	}
	return provided(x >= 1, fmath.Log1p(x-1+math.Sqrt((x-1)*(x+1))))
}

// sample draws a number, which is undefined if the arguments make no sense.
func (f *function) sample(s chance.Stream, a, b float64) (v float64) {
	defer func() {
		if failure := recover(); failure != nil {
			if _, ok := failure.(*chance.ArgumentError); !ok {
				panic(failure)
			}
			v = math.NaN()
		}
	}()
	return finite(f.draw(&s, a, b))
}

func chiSquared(s *chance.Stream, freedom float64) float64 { return s.Gamma(freedom/2, 2) }

func fisher(s *chance.Stream, m, n float64) float64 {
	above := chiSquared(s, m) / m
	return above / (chiSquared(s, n) / n)
}

func binomial(s *chance.Stream, n, p float64) float64 {
	if !isWhole(n) || n < 0 || n > math.MaxInt32 || !(p >= 0 && p <= 1) {
		return math.NaN()
	}
	return float64(s.Binomial(int(n), p))
}
