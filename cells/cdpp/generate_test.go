package cdpp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// A term is an expression as text, and as a function that computes every operand
// for one cell. A condition gives 1, 0 or NaN.
type term struct {
	text string
	eval func(*twinCell) float64
}

type twinRule struct {
	when, delay term
	assignments []twinStep
	outputs     []twinStep
}

type twinStep struct {
	target int
	term
}

// A plan is a generated model.
type plan struct {
	size              []int
	wrapped, inertial bool
	offsets           [][]int
	initial           []float64
	// The zone's rules are for the last row, and the input's for cell 1.
	local, zone, input []twinRule
	events             map[int]float64

	text, mapFile, eventFile string
}

var (
	twinPorts     = []string{"out", "p"}
	twinVariables = []string{"a", "b"}
)

type generator struct {
	*rand.Rand
	*plan
	// Terms are reused, so that the compiler has repeats to share.
	numbers, conditions []term
	forInput            bool
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func tuple(coords []int) string {
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(coords), "[]"), " ", ",") + ")"
}

func generate(seed uint64) *plan {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), plan: &plan{events: map[int]float64{}}}
	g.size = pick(g, []int{5, 5}, []int{5, 6}, []int{9, 11}, []int{5, 5, 5})
	g.wrapped, g.inertial = g.IntN(2) == 0, g.IntN(3) == 0
	g.offsets = [][]int{make([]int, len(g.size))}
	for range 1 + g.IntN(5) {
		var offset []int
		for range g.size {
			offset = append(offset, pick(g, -2, -1, -1, 0, 0, 1, 1, 2))
		}
		if !slices.ContainsFunc(g.offsets, func(o []int) bool { return slices.Equal(o, offset) }) {
			g.offsets = append(g.offsets, offset)
		}
	}
	for range g.cells() {
		v := pick(g, 0, 0, 0, 1, 1, 1, 2, 3, 0.5, math.NaN())
		g.initial, g.mapFile = append(g.initial, v), g.mapFile+strings.Replace(fmt.Sprintln(v), "NaN", "?", 1)
	}
	for _, time := range g.Perm(12)[:3] {
		g.events[time] = float64(g.IntN(4))
		g.eventFile += fmt.Sprintf("00:00:00:%03d in %v\n", time, g.events[time])
	}
	g.text = g.header() + g.section("local", &g.local) + g.section("zone", &g.zone)
	g.forInput = true
	g.text += g.section("input", &g.input)
	return g.plan
}

func (g *generator) header() string {
	var b strings.Builder
	fmt.Fprintf(&b, "[top]\ncomponents : s\nin : in\nout : said\nlink : in in@s\nlink : said@s said\n"+
		"[s]\ntype : cell\ndim : %s\ndelay : %s\nborder : %s\ndefaultDelayTime : 1\nin : in\nout : said\n"+
		"initialValue : 0\ninitialMapValue : m.map\nneighborPorts : p\nstateVariables : a b\nstateValues : 0 1\n",
		tuple(g.size), map[bool]string{true: "inertial", false: "transport"}[g.inertial],
		map[bool]string{true: "wrapped", false: "nowrapped"}[g.wrapped])
	for _, offset := range g.offsets {
		fmt.Fprintf(&b, "neighbors : s%s\n", tuple(offset))
	}
	for cell := range g.cells() {
		fmt.Fprintf(&b, "link : say@s%s said\n", tuple(g.coords(cell)))
	}
	fmt.Fprintf(&b, "link : in in@s%s\nportInTransition : in@s%[1]s input\nlocalTransition : local\nzone : zone { %s..%s }\n",
		tuple(g.coords(1)), tuple(g.coords(g.cells()-g.cells()/g.size[0])), tuple(g.coords(g.cells()-1)))
	return b.String()
}

func (g *generator) section(name string, rules *[]twinRule) string {
	text := "[" + name + "]\n"
	for left := 1 + g.IntN(4); left >= 0; left-- {
		r := twinRule{when: g.condition(3), delay: g.delay()}
		if left == 0 {
			r.when = term{"t", func(*twinCell) float64 { return 1 }}
		}
		text += "rule : { "
		for range g.IntN(3) + g.IntN(2) {
			s := twinStep{g.IntN(2), g.number(3)}
			r.outputs, text = append(r.outputs, s), text+fmt.Sprintf("~%s := %s; ", twinPorts[s.target], s.text)
		}
		text += "} { "
		for range g.IntN(3) {
			s := twinStep{g.IntN(2), g.number(2)}
			r.assignments, text = append(r.assignments, s), text+fmt.Sprintf("$%s := %s; ", twinVariables[s.target], s.text)
		}
		text += fmt.Sprintf("} { %s } { %s }\n", r.delay.text, r.when.text)
		*rules = append(*rules, r)
	}
	return text
}

func literal(v float64) term {
	return term{strings.Replace(fmt.Sprint(v), "NaN", "?", 1), func(*twinCell) float64 { return float64(float32(v)) }}
}

func (g *generator) delay() term {
	if g.IntN(4) > 0 {
		return literal(pick(g, 0, 1, 1, 2, 2, 2.75, 3, 3, 5))
	}
	return choice(g.condition(1), literal(1), literal(4), literal(2))
}

func choice(when, yes, no, unknown term) term {
	return term{fmt.Sprintf("ifu(%s, %s, %s, %s)", when.text, yes.text, no.text, unknown.text), func(c *twinCell) float64 {
		w, y, n, u := when.eval(c), yes.eval(c), no.eval(c), unknown.eval(c)
		switch w {
		case 1:
			return y
		case 0:
			return n
		}
		return u
	}}
}

func combine(format string, a, b term, f func(x, y float64) float64) term {
	return term{fmt.Sprintf(format, a.text, b.text), func(c *twinCell) float64 {
		x := a.eval(c)
		return f(x, b.eval(c))
	}}
}

func apply(format string, a term, f func(*twinCell, float64) float64) term {
	return term{fmt.Sprintf(format, a.text), func(c *twinCell) float64 { return f(c, a.eval(c)) }}
}

func (g *generator) leaf() term {
	i, port := g.IntN(len(g.offsets)), g.IntN(2)
	switch g.IntN(10) {
	case 0, 1:
		return literal(pick(g, 0, 1, 1, 2, 3, -1, 0.1, 0.5, math.NaN()))
	case 2:
		return term{"$" + twinVariables[port], func(c *twinCell) float64 { return c.variables[port] }}
	case 3:
		v := pick(g, 0, 1, 2)
		return term{fmt.Sprintf("stateCount(%d, ~p)", v), func(c *twinCell) float64 { return c.count(1, float64(v)) }}
	case 4:
		return pick(g,
			term{"trueCount", func(c *twinCell) float64 { return c.count(0, 1) }},
			term{"undefCount", func(c *twinCell) float64 { return c.count(0, math.NaN()) }},
			term{"time", func(c *twinCell) float64 { return float64(c.twin.now) }},
			term{"cellPos(1)", func(c *twinCell) float64 { return float64(c.twin.coords(c.index)[1]) }})
	case 5:
		if g.forInput {
			return term{"portValue(thisPort)", func(c *twinCell) float64 { return c.twin.events[c.twin.now] }}
		}
	}
	return term{tuple(g.offsets[i]) + []string{"", "~p"}[port], func(c *twinCell) float64 { return c.seen[i][port] }}
}

func (g *generator) number(depth int) term {
	if depth == 0 || g.IntN(4) == 0 {
		return g.leaf()
	}
	if len(g.numbers) > 0 && g.IntN(4) == 0 {
		return pick(g, g.numbers...)
	}
	a, b := g.number(depth-1), g.number(depth-1)
	made := pick(g,
		combine("(%s + %s)", a, b, func(x, y float64) float64 { return x + y }),
		combine("(%s - %s)", a, b, func(x, y float64) float64 { return x - y }),
		combine("remainder(%s * %s, 7)", a, b, func(x, y float64) float64 { return math.Mod(x*y, 7) }),
		combine("min(%s / %s, 9)", a, b, func(x, y float64) float64 {
			if equal(y, 0) {
				return math.NaN()
			}
			return math.Min(x/y, 9)
		}),
		combine("max(%s, %s)", a, b, math.Max),
		combine("[%s, %s]!1", a, b, func(_, y float64) float64 { return y }),
		apply("trunc(%s)", a, func(_ *twinCell, x float64) float64 { return math.Floor(x) }),
		apply("stateCount(abs(%s))", a, func(c *twinCell, x float64) float64 { return c.count(0, math.Abs(x)) }),
		apply("send(say, %s)", a, func(c *twinCell, x float64) float64 { c.say("say", x); return 0 }),
		choice(g.condition(depth-1), a, b, g.leaf()),
	)
	g.numbers = append(g.numbers, made)
	return made
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// ordering follows CD++'s table for undefined operands.
func ordering(bothUndefined bool, holds func(x, y float64) bool) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x) && math.IsNaN(y):
			return truth(bothUndefined)
		case math.IsNaN(x) || math.IsNaN(y):
			return math.NaN()
		}
		return truth(holds(x, y))
	}
}

func kleeneAnd(x, y float64) float64 {
	if x == 0 || y == 0 {
		return 0
	}
	return x * y
}

func (g *generator) condition(depth int) term {
	if len(g.conditions) > 0 && g.IntN(5) == 0 {
		return pick(g, g.conditions...)
	}
	var made term
	if depth == 0 || g.IntN(3) == 0 {
		a, b := g.number(min(depth, 1)), g.number(min(depth, 1))
		made = pick(g,
			combine("%s = %s", a, b, func(x, y float64) float64 { return truth(equal(x, y)) }),
			combine("%s != %s", a, b, func(x, y float64) float64 { return truth(!equal(x, y)) }),
			combine("%s < %s", a, b, ordering(false, func(x, y float64) bool { return x < y })),
			combine("%s > %s", a, b, ordering(false, func(x, y float64) bool { return x > y })),
			combine("%s <= %s", a, b, ordering(true, func(x, y float64) bool { return x < y || equal(x, y) })),
			combine("%s >= %s", a, b, ordering(true, func(x, y float64) bool { return x > y || equal(x, y) })),
			apply("odd(abs(%s))", a, func(_ *twinCell, x float64) float64 { return truth(math.Mod(math.Abs(x), 2) == 1) }),
		)
	} else {
		// Only the right side needs brackets, if all five operators bind alike from the left.
		a, b := g.condition(depth-1), g.condition(depth-1)
		made = pick(g,
			combine("%s and (%s)", a, b, kleeneAnd),
			combine("%s and not (%s)", a, b, func(x, y float64) float64 { return kleeneAnd(x, 1-y) }),
			combine("%s or (%s)", a, b, func(x, y float64) float64 { return 1 - kleeneAnd(1-x, 1-y) }),
			combine("%s imp (%s)", a, b, func(x, y float64) float64 { return 1 - kleeneAnd(x, 1-y) }),
			combine("%s xor (%s)", a, b, func(x, y float64) float64 { return math.Abs(x - y) }),
			combine("%s eqv (%s)", a, b, func(x, y float64) float64 { return truth(equal(x, y)) }),
		)
	}
	g.conditions = append(g.conditions, made)
	return made
}
