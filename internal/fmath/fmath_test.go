package fmath

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"
)

// Each function has a twin in package math for its special cases, and a check
// in 300-bit arithmetic: the exact value lies between y0 and y1 if the residual,
// which rises or falls with y, changes sign between them.
var unary = []struct {
	name       string
	f, twin    func(float64) float64
	lo, hi     float64 // the range that the residual can check
	residual   func(x, y number) number
	logSpacing bool
}{
	{"Exp", Exp, math.Exp, -700, 700, func(x, y number) number { return y.sub(x.exp()) }, false},
	{"Log", Log, math.Log, -1070, 1020, func(x, y number) number { return y.exp().sub(x) }, true},
	{"Log10", Log10, math.Log10, -1070, 1020, func(x, y number) number { return y.mul(num(10).log()).exp().sub(x) }, true},
	{"Log1p", Log1p, math.Log1p, -1, 9, func(x, y number) number { return y.exp().sub(x).sub(num(1)) }, false},
	{"Sin", Sin, math.Sin, -1e6, 1e6, func(x, y number) number { return y.sub(x.sin()) }, false},
	{"Cos", Cos, math.Cos, -1e6, 1e6, func(x, y number) number { return y.sub(x.cos()) }, false},
	{"Tan", Tan, math.Tan, -1e6, 1e6, func(x, y number) number { return y.mul(x.cos()).sub(x.sin()) }, false},
	{"Asin", Asin, math.Asin, -1, 1, func(x, y number) number { return y.sin().sub(x) }, false},
	{"Acos", Acos, math.Acos, -1, 1, func(x, y number) number { return y.cos().sub(x) }, false},
	{"Atan", Atan, math.Atan, -1e3, 1e3, func(x, y number) number { return y.sin().sub(x.mul(y.cos())) }, false},
	{"Sinh", Sinh, math.Sinh, -710, 710, func(x, y number) number { return y.add(y).sub(x.exp()).add(x.neg().exp()) }, false},
	{"Cosh", Cosh, math.Cosh, -710, 710, func(x, y number) number { return y.add(y).sub(x.exp()).sub(x.neg().exp()) }, false},
	{"Tanh", Tanh, math.Tanh, -30, 30, func(x, y number) number {
		e := x.add(x).exp()
		return y.mul(e.add(num(1))).sub(e.sub(num(1)))
	}, false},
}

// A number is a 300-bit float.
type number struct{ *big.Float }

func num(x float64) number           { return number{big.NewFloat(x).SetPrec(300)} }
func (a number) add(b number) number { return number{num(0).Add(a.Float, b.Float)} }
func (a number) sub(b number) number { return number{num(0).Sub(a.Float, b.Float)} }
func (a number) mul(b number) number { return number{num(0).Mul(a.Float, b.Float)} }
func (a number) div(b number) number { return number{num(0).Quo(a.Float, b.Float)} }
func (a number) neg() number         { return num(0).sub(a) }

// cis returns cos a and sin a, or with a sign of +1 cosh a and sinh a, by
// halving the argument, summing the series and doubling back.
func (a number) cis(sign float64) (c, s number) {
	const halvings = 40
	x, term := a.mul(num(1.0/(1<<halvings))), num(1)
	c, s = num(0), num(0)
	for n := 1.0; n < 14; n += 2 {
		c, term = c.add(term), term.mul(x).div(num(n))
		s, term = s.add(term), term.mul(x).div(num(sign*(n+1)))
	}
	for range halvings {
		c, s = c.mul(c).add(s.mul(s).mul(num(sign))), c.add(c).mul(s)
	}
	return c, s
}

func (a number) cos() number { c, _ := a.cis(-1); return c }
func (a number) sin() number { _, s := a.cis(-1); return s }

func (a number) exp() number {
	if a.Sign() < 0 {
		return num(1).div(a.neg().exp())
	}
	c, s := a.cis(1)
	return c.add(s)
}

// log polishes package math's answer by Newton's method.
func (a number) log() number {
	x, _ := a.Float64()
	y := num(math.Log(x))
	for range 2 {
		y = y.add(a.div(y.exp())).sub(num(1))
	}
	return y
}

func withinOneUlp(y float64, residual func(y number) number) bool {
	below, above := math.Nextafter(y, math.Inf(-1)), math.Nextafter(y, math.Inf(1))
	return residual(num(below)).Sign()*residual(num(above)).Sign() <= 0
}

func TestAccuracy(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range unary {
		for i := range 240 {
			x := math.Ldexp(c.lo+(c.hi-c.lo)*r.Float64(), -(i%3)*r.IntN(25))
			if c.logSpacing {
				x = math.Exp2(x)
			}
			if y := c.f(x); !withinOneUlp(y, func(y number) number { return c.residual(num(x), y) }) {
				t.Errorf("%s(%v) = %v", c.name, x, y)
			}
		}
	}
	for range 300 {
		a, b := r.NormFloat64()*10, r.NormFloat64()*10
		x, y := num(a), num(b)
		base := math.Abs(a)
		if got := Pow(base, b); !withinOneUlp(got, num(base).log().mul(y).exp().sub) {
			t.Errorf("Pow(%v, %v) = %v", base, b, got)
		}
		if got := Atan2(b, a); !withinOneUlp(got, func(z number) number { return z.sin().mul(x).sub(z.cos().mul(y)) }) ||
			math.Abs(got-math.Atan2(b, a)) > 1e-14 {
			t.Errorf("Atan2(%v, %v) = %v", b, a, got)
		}
		exact, _ := num(0).Sqrt(x.mul(x).add(y.mul(y)).Float).Float64()
		if got := Hypot(a, b); math.Abs(got-exact) > exact*0x1p-52 {
			t.Errorf("Hypot(%v, %v) = %v", a, b, got)
		}
	}
}

// Package math reduces huge angles correctly too, by other code.
func TestHugeAngles(t *testing.T) {
	for exponent := 30; exponent < 1024; exponent++ {
		x := math.Ldexp(1.2345678901234567, exponent)
		if math.Abs(Sin(x)-math.Sin(x))+math.Abs(Cos(x)-math.Cos(x)) > 1e-15 {
			t.Errorf("at %v: %v, %v", x, Sin(x), Cos(x))
		}
	}
}

func TestExactResults(t *testing.T) {
	for n := -307; n <= 308; n++ {
		want, _ := strconv.ParseFloat(fmt.Sprint("1e", n), 64)
		if got := Pow(10, float64(n)); got != want || Log10(want) != float64(n) {
			t.Errorf("10^%d = %v, and its logarithm is %v", n, got, Log10(want))
		}
	}
	for n := -1074; n <= 1023; n++ {
		if want := math.Ldexp(1, n); Pow(2, float64(n)) != want {
			t.Errorf("2^%d is inexact", n)
		}
	}
	for base := 2.0; base < 200; base++ {
		for n, want := 1.0, base; want < 1<<53; n, want = n+1, want*base {
			if Pow(base, n) != want || Pow(base*base*base*base, n/4) != want {
				t.Errorf("%v^%v is inexact", base, n)
			}
		}
	}
}

func TestLgamma(t *testing.T) {
	factorial := num(1)
	for n := 2.0; n < 170; n++ {
		factorial = factorial.mul(num(n))
		if got := Lgamma(n + 1); !withinOneUlp(got, factorial.log().sub) {
			t.Errorf("Lgamma(%v) = %v", n+1, got)
		}
	}
	xs := []float64{1 + 1e-9, 1 - 9e-4, 1.001, 2 - 1e-12, 2 + 9e-4, 1e-100, 1e20, 1e100, 1e305, 1e308, -1e9 - 0.25}
	for x := -1.99; x < 30; x += 0.0371 {
		xs = append(xs, x, -x-6)
	}
	for _, x := range append(xs, special...) {
		if want, _ := math.Lgamma(x); !alike(Lgamma(x), want, 1e-13) && !math.IsInf(x, -1) {
			t.Errorf("Lgamma(%v) = %v, want %v", x, Lgamma(x), want)
		}
	}
}

var special = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, -2, 3, -3, 0.5, -0.5, 1e-300, -1e-300, 1e300, -1e300, 800, -800,
	math.Inf(1), math.Inf(-1), math.NaN(),
}

func alike(got, want, tolerance float64) bool {
	if got != got || want != want {
		return got != got && want != want
	}
	return math.Signbit(got) == math.Signbit(want) &&
		(got == want || finite(want) && math.Abs(got-want) <= tolerance*math.Abs(want))
}

func TestSpecialCases(t *testing.T) {
	for _, x := range special {
		for _, c := range unary {
			if !alike(c.f(x), c.twin(x), 1e-14) {
				t.Errorf("%s(%v) = %v, want %v", c.name, x, c.f(x), c.twin(x))
			}
		}
		for _, y := range special {
			// Package math loses the sign of y when y/x underflows.
			angle := math.Copysign(math.Atan2(y, x), y)
			if !alike(Pow(x, y), math.Pow(x, y), 1e-12) || !alike(Atan2(y, x), angle, 1e-15) ||
				!alike(Hypot(x, y), math.Hypot(x, y), 1e-15) {
				t.Errorf("at %v, %v: Pow %v, Atan2 %v, Hypot %v", x, y, Pow(x, y), Atan2(y, x), Hypot(x, y))
			}
		}
	}
}

// A change in this hash changes what seeds mean.
func TestBitsArePinned(t *testing.T) {
	source, hash := rand.NewPCG(3, 4), fnv.New64a()
	next := func(i int) float64 {
		if word := source.Uint64(); i%4 > 0 {
			return math.Ldexp(float64(int64(word)>>11), i%16-56)
		}
		return math.Float64frombits(source.Uint64())
	}
	for i := range 20_000 {
		x, y := next(i), next(i/2)
		results := []float64{Pow(x, y), Pow(x, math.Floor(y)), Atan2(y, x), Hypot(x, y), Lgamma(x)}
		for _, c := range unary {
			results = append(results, c.f(x))
		}
		for _, result := range results {
			if result == result {
				hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(result)))
			}
		}
	}
	if got := hash.Sum64(); got != 0xc655d7453cbe9551 {
		t.Errorf("hash is %#x", got)
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, c := range unary {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.f(0.9)
			}
		})
	}
}
