package cdpp_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/cells/cdpp"
)

// evaluate returns what an expression gives in the cell (0,0), which holds 5 and
// has nothing to its left and 1 to its right.
func evaluate(expression string) string {
	o := try(folder(edit("initialRow : 0 5 1 0", "rule : { "+expression+" } 1 { time = 0 and cellPos(0) + cellPos(1) = 0 } "+keep)), cdpp.Options{})
	if o.err != nil {
		return o.err.Error()
	}
	value := "5"
	for _, row := range o.rows {
		if after, ok := strings.CutPrefix(row, "1,s,0:0,out,"); ok {
			value = after
		}
	}
	return value
}

func TestValues(t *testing.T) {
	undefined, inf := math.NaN(), math.MaxFloat64
	for expression, want := range map[string]float64{
		"0.1": float64(float32(0.1)), "pi": math.Pi, "-inf": -inf, "golden": math.Phi, "light": 299792458,
		"1 + 2 * 3 - 8 / 4 / 2": 6, "2-1": 1, "(0,0)-1": 4, "-(0,0) * -2": 10, "1.5e2": 150, ".5 + 2.": 2.5,
		"(0,-1)": undefined, "( 0 , +1 )~out": 1, "? + 1": undefined, "min(?, 1)": undefined, "max(2, (0,0))": 5,
		"inf * 2": inf, "-inf * (0,0)": inf, "1 / 0.000000001": undefined, "1 / ((0,0) - 5)": undefined,
		"trueCount": 1, "falseCount": 0, "undefCount": 1, "stateCount((0,0))": 1, "stateCount(1 / 3 * 3, ~out)": 1,
		"if(? > 1, 2, 3)": 3, "ifu(? > 1, 2, 3, 4)": 4, "[7, 8]!1": 8, "(0,1)!0": 1, "(0,-1)!2": undefined,

		"trunc(-1.5)": -2, "truncUpper(1.25)": 2, "round(2.5)": 2, "round(3.5)": 4, "fractional(-1.25)": -0.25,
		"remainder(-7, 3)": -1, "remainder(1, 0)": undefined, "abs(-2)": 2, "sign(-2)": -1, "sign(0)": 0,
		"power(2, 10)": 1024, "power(-2, 2)": undefined, "power(4, 0.5)": undefined, "power(?, 0)": undefined,
		"sqrt(-1)": undefined, "exp(1)": math.E, "exp(1000)": inf, "ln(e)": 1, "ln(0)": undefined, "log(1000)": 3,
		"logn(8, 2)": 3, "root(27, 3)": 3, "root(0, 2)": 0, "root(-8, 3)": undefined, "hip(3, 4)": 5, "hip(-3, 4)": undefined,

		"fact(0)": 1, "fact(20)": 2432902008176640000, "fact(21)": inf, "fact(1.5)": undefined,
		"comb(52, 5)": 2598960, "comb(2, 3)": undefined, "comb(1e30, 1e30)": 1, "comb(1e30, 1e20)": inf,
		"gcd(12, 18)": 6, "gcd(7, 0)": 7, "lcm(4, 6)": 12, "lcm(0, 0)": 0, "gcd(1.5, 3)": undefined,
		"nextPrime(-4)": 2, "nextPrime(2)": 3, "nextPrime(89.5)": 97, "nextPrime(power(2, 40))": 1<<40 + 15, "nextPrime(inf)": inf,
		"nth_prime(1)": 2, "nth_prime(1000)": 7919, "nth_prime(1000000)": 15485863, "nth_prime(0)": undefined,

		"sin(1)": math.Sin(1), "cos(1)": math.Cos(1), "tan(7)": math.Tan(7), "tan(pi / 2)": inf,
		"sec(1)": 1 / math.Cos(1), "cosec(1)": 1 / math.Sin(1), "cosec(0)": inf, "cotan(1)": 1 / math.Tan(1),
		"sinh(1)": math.Sinh(1), "cosh(1)": math.Cosh(1), "tanh(1)": math.Tanh(1), "sech(1)": 1 / math.Cosh(1), "cosech(1)": 1 / math.Sinh(1),
		"asin(0.5)": math.Pi / 6, "acos(0.5)": math.Pi / 3, "asin(2)": undefined, "atan(1)": math.Pi / 4, "acotan(1)": 3 * math.Pi / 4,
		"asinh(-2)": math.Asinh(-2), "asinh(inf)": math.Asinh(inf), "acosh(2)": math.Acosh(2), "acosh(-2)": undefined,
		"atanh(0.5)": math.Atanh(0.5), "atanh(2)": undefined, "acotanh(2)": math.Atanh(0.5),
		"asec(2)": math.Atan(2 / math.Sqrt(3)), "asec(0.5)": undefined, "asech(0.5)": math.Log(7) / 2, "acosech(-1)": math.Log(3) / 2,
		"degToRad(180)": math.Pi, "radToDeg(pi)": 180, "rectToPolar_r(-3, 4)": 5, "rectToPolar_angle(-1, -1)": math.Pi / 4,
		"polarToRect_x(2, pi)": -2, "polarToRect_y(2, pi / 2)": 2, "polarToRect_x(-1, 0)": undefined,
		"CtoF(100)": 212, "FtoC(212)": 100, "CtoK(1)": 274, "KtoC(0)": -273, "KtoF(273)": 32, "FtoK(32)": 273,

		"uniform(2, 1)": undefined, "uniform(2, 2)": 2, "normal(0, -1)": undefined, "normal(?, 1)": undefined, "poisson(?)": undefined,
		"binomial(1.5, 1)": undefined, "binomial(3, 1)": 3, "exponential(-1)": undefined, "gamma(0, 1)": undefined,
		"chi(0)": undefined, "beta(0, 1)": undefined, "f(1, ?)": undefined, "randInt(-1)": undefined, "poisson(inf)": undefined,
	} {
		text := evaluate(expression)
		got, err := strconv.ParseFloat(strings.Replace(text, "?", "NaN", 1), 64)
		if err != nil || math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-14*math.Abs(want) {
			t.Errorf("%s is %s, want %v", expression, text, want)
		}
	}
}

func TestConditions(t *testing.T) {
	const unknown = "(? < 1)"
	for want, conditions := range map[string][]string{
		"1": {
			"t", "? = ?", "? <= ?", "? >= ?", "? != 1", "1 = 1 + 1 / 1e9", "1 < 1 + 1 / 1e9", "1 + 1 / 1e9 <= 1", "time=0",
			"not 1 = 2", "not t or t", unknown + " or t", "f imp " + unknown, unknown + " imp t", unknown + " eqv ?", "t xor f",
			"even(-4)", "odd((0,0))", "isInt(2 + 1)", "isPrime(1)", "isPrime(97)", "isUndefined((0,-1))", "[1, ?] = [1, ?]", "[1] != 1",
		},
		"0": {
			"f", "0.7 = 7 / 10", "t or t and 1 = 0", "? = 1", "? != ?", "? < ?", "? > ?", unknown + " and f", unknown + " eqv t",
			"even(?)", "odd(?)", "odd(1.5)", "isInt(?)", "isPrime(2)", "isPrime(91)", "isPrime(-3)", "[1, 2] = [1, 2, 3]", "[1] = ?",
		},
		"2": {
			"?", "? < 1", "1 > ?", "? <= 1", "1 >= ?", "not " + unknown, unknown + " and t", unknown + " or f", unknown + " xor t",
			"t imp " + unknown, unknown + " imp f",
		},
	} {
		for _, condition := range conditions {
			if got := evaluate("ifu(" + condition + ", 1, 0, 2)"); got != want {
				t.Errorf("%s gives %s, want %s (0 false, 1 true, 2 unknown)", condition, got, want)
			}
		}
	}
}

func TestDrawsHaveTheirMeansAndVariances(t *testing.T) {
	const n = 200 * 200
	for expression, want := range map[string][2]float64{
		"random": {0.5, 1.0 / 12}, "random - random": {0, 1.0 / 6}, "randomSign": {0, 1}, "randInt(2)": {1, 0.5},
		"uniform(2, 8)": {5, 3}, "normal(3, 2)": {3, 4}, "exponential(3)": {3, 9}, "poisson(4)": {4, 4},
		"binomial(10, 0.25)": {2.5, 1.875}, "beta(2, 3)": {0.4, 0.04}, "gamma(2, 6)": {3, 1.5}, "chi(5)": {5, 10},
		"f(10, 20)": {20.0 / 18, 2 * 400 * 28 / (10 * 18 * 18 * 16.0)},
	} {
		text := edit("", fmt.Sprintf("rule : { %s } 1 { t }", expression), "(2,3)", "(200,200)")
		model, _, err := cdpp.Load(folder(text), "m.ma", cdpp.Options{})
		if err != nil {
			t.Fatal(err)
		}
		run := model.Start(1)
		if err := run.Advance(1000); err != nil {
			t.Fatal(err)
		}
		var mean, variance float64
		for cell := range n {
			d := run.Grid(0).Get(cell, 0) - want[0]
			mean, variance = mean+d/n, variance+d*d/n
		}
		if math.Abs(mean) > 4*math.Sqrt(want[1]/n) || math.Abs(variance/want[1]-1) > 0.06 {
			t.Errorf("%s has mean %.3f and variance %.3f, want %.3f", expression, want[0]+mean, variance, want)
		}
	}
}

func TestOrderWithinARule(t *testing.T) {
	o := try(folder(edit("neighborPorts : p stateVariables : a b stateValues : 3 0",
		"rule : { ~p := $b; ~out := $a; } { $a := $a + 1; $b := $a * 10; } { $a + 0.9 } { time = 0 } rule : { } 1 { t }",
		"(2,3)", "(1,1)")), cdpp.Options{})
	if got, want := strings.Join(o.rows, " "), "0,s,0:0,out,0 0,s,0:0,p,0 3,s,0:0,out,4 3,s,0:0,p,40"; got != want {
		t.Errorf("got %s (%v), want %s", got, o.err, want)
	}
}
