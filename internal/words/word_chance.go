package words

import (
	"math"
	"strings"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// A draw is the work of a word of chance, on whichever stream.
type draw func(s *Session, r *chance.Stream, args arguments) lua.Value

// chanceWords lists the words that draw from a named stream, or for nil from the
// running agent's.
func chanceWords(name *string) []word {
	var words []word
	add := func(usage, doc string, f draw) *word {
		words = append(words, word{usage: "random." + usage, doc: doc, effect: draws, run: func(s *Session, args arguments) lua.Value {
			if name == nil {
				return f(s, s.world.Random(), args)
			} else if class, _ := lua.Arg(args, 0).AsHandle(); class != nil && class.Name == "stream" { // called with a colon
				args = args[1:]
			}
			return f(s, s.world.Stream("script "+*name), args)
		}})
		return &words[len(words)-1]
	}
	exp := add("exp(rate)", "An exponential draw, with mean 1/rate. A rate of 0 gives `math.huge`.", of1((*chance.Stream).Exp))
	if name == nil {
		exp.fast.Number1 = func(t *lua.Thread, rate float64) float64 {
			s := sessionOf(t)
			if s.allowed&draws == 0 {
				s.refuse(draws, "random.exp")
			}
			return s.world.Random().Exp(rate)
		}
	}
	flip := add("chance(p)", "True with chance p.", func(s *Session, r *chance.Stream, args arguments) lua.Value {
		return lua.Bool(r.Chance(s.t.CheckNumber(args, 0)))
	})
	if name == nil {
		flip.fast.Bool1 = func(t *lua.Thread, p float64) bool {
			s := sessionOf(t)
			if s.allowed&draws == 0 {
				s.refuse(draws, "random.chance")
			}
			return s.world.Random().Chance(p)
		}
	}
	add("uniform(low?, high?)", "A number from low up to high; by default from 0 up to 1.", func(s *Session, r *chance.Stream, args arguments) lua.Value {
		if len(args) == 0 {
			return lua.Number(r.Float64())
		}
		return lua.Number(r.Uniform(s.t.CheckNumber(args, 0), s.t.CheckNumber(args, 1)))
	})
	add("integer(low, high)", "A whole number from low to high, both included.", func(s *Session, r *chance.Stream, args arguments) lua.Value {
		return integer(r.Integer(s.wholeArg(args, 0), s.wholeArg(args, 1)))
	})
	add("normal(mean, sd, low?, high?)", "A normal draw, clipped to low and high.", func(s *Session, r *chance.Stream, args arguments) lua.Value {
		t := s.t
		return lua.Number(r.ClippedNormal(t.CheckNumber(args, 0), t.CheckNumber(args, 1), t.OptNumber(args, 2, math.Inf(-1)), t.OptNumber(args, 3, math.Inf(1))))
	})
	add("lognormal(mu, sigma)", "A draw whose logarithm is normal with that mean and sd.", of2((*chance.Stream).LogNormal))
	add("gamma(shape, scale)", "A gamma draw, with mean shape × scale.", of2((*chance.Stream).Gamma))
	add("beta(a, b)", "A beta draw, from 0 to 1.", of2((*chance.Stream).Beta))
	add("weibull(shape, scale)", "A Weibull draw.", of2((*chance.Stream).Weibull))
	add("triangular(low, mode, high)", "A triangular draw.", func(s *Session, r *chance.Stream, args arguments) lua.Value {
		return lua.Number(r.Triangular(s.t.CheckNumber(args, 0), s.t.CheckNumber(args, 1), s.t.CheckNumber(args, 2)))
	})
	add("poisson(mean)", "A Poisson count.", of1((*chance.Stream).Poisson))
	add("geometric(p)", "The number of trials up to and including the first success.", of1((*chance.Stream).Geometric))
	add("binomial(n, p)", "The successes in n trials.", func(s *Session, r *chance.Stream, args arguments) lua.Value {
		return integer(r.Binomial(int(s.wholeArg(args, 0)), s.t.CheckNumber(args, 1)))
	})
	add("empirical(numbers)", "A draw from the distribution of a list of observations, with straight lines between them.", drawEmpirical)
	choice := add("choice(list_or_kind)", "One item of a list, or one agent of a kind. It is nil if there is none.", drawChoice)
	if name == nil {
		choice.shortcut = always(quickChoice)
	}
	add("weighted(weights)", "A key of a table, with a chance in proportion to its value.", drawWeighted)
	add("sample(list_or_kind, n)", "A list of n different items or agents, or all of them if there are fewer.", drawSample)
	add("shuffle(list)", "Shuffles a list in place, and returns it.", shuffle)
	add("arrival(schedule_or_function, bound?, last?)", "The time until the next arrival at a varying rate: a `schedule`, or a function of time that never exceeds the bound, up to a last time. It is `math.huge` if no more will come.", drawArrival)
	if name != nil {
		return words
	}
	return append(words, word{
		usage: "random.stream(name)",
		doc:   "A source with all of the above that depends only on the seed and its name, so that runs with different params share it.",
		run:   func(s *Session, args arguments) lua.Value { return s.namedStream(s.t.CheckString(args, 0)) },
	}, word{
		usage: "schedule{{time, rate}, …, linear, period}", effect: declares,
		doc: "A rate that holds from each time to the next, or slides if `linear` is true. It repeats with a `period`; otherwise the last rate holds.",
		run: defineSchedule,
	})
}

func of1[N int | float64](f func(*chance.Stream, float64) N) draw {
	return func(s *Session, r *chance.Stream, args arguments) lua.Value {
		return lua.Number(float64(f(r, s.t.CheckNumber(args, 0))))
	}
}

func of2(f func(*chance.Stream, float64, float64) float64) draw {
	return func(s *Session, r *chance.Stream, args arguments) lua.Value {
		return lua.Number(f(r, s.t.CheckNumber(args, 0), s.t.CheckNumber(args, 1)))
	}
}

func (s *Session) wholeArg(args arguments, i int) int64 {
	n := s.t.CheckNumber(args, i)
	if n != math.Floor(n) || math.Abs(n) > 1<<53 {
		s.t.ArgErrorf(i, "whole number expected, got %s", describe(args[i]))
	}
	return int64(n)
}

func (s *Session) namedStream(name string) lua.Value {
	if stream, ok := s.streams[name]; ok {
		return stream
	} else if s.streams == nil || len(s.streams) > 1000 {
		s.streams = map[string]lua.Value{}
	}
	s.t.Charge(10_000)
	var names []string
	functions := lua.NewTable(0, 0)
	for _, w := range chanceWords(&name) {
		names = append(names, strings.TrimPrefix(w.name(), "random."))
		functions.SetField(names[len(names)-1], s.bind(w))
	}
	s.streams[name] = lua.Handle(&lua.Class{Name: "stream", Get: func(t *lua.Thread, _, key lua.Value) lua.Value {
		fn := functions.Get(key)
		if fn.IsNil() {
			t.Errorf("a stream has no %q%s", key.String(), problem.Hint(key.String(), names))
		}
		return fn
	}}, 0)
	return s.streams[name]
}

// A population is a list or a kind, to draw from.
type population struct {
	size int
	list lua.Value
	kind *kind
}

func (s *Session) populationArg(args arguments, i int) population {
	if k := s.findKind(lua.Arg(args, i)); k != nil {
		return population{size: s.world.Count(k.Kind), kind: k}
	}
	list := s.t.CheckContainer(args, i)
	return population{size: s.t.Len(list), list: list}
}

func (p population) item(s *Session, i int) lua.Value {
	if p.kind != nil {
		return s.agentValue(s.world.Nth(p.kind.Kind, i))
	}
	return s.t.Index(p.list, integer(i+1))
}

func drawChoice(s *Session, r *chance.Stream, args arguments) lua.Value {
	if p := s.populationArg(args, 0); p.size > 0 {
		return p.item(s, r.IntN(p.size))
	}
	return lua.Value{}
}

func drawSample(s *Session, r *chance.Stream, args arguments) lua.Value {
	p := s.populationArg(args, 0)
	n := int(min(s.wholeArg(args, 1), int64(p.size)))
	picks := r.Sample(nil, p.size, n)
	s.t.Charge(entrySteps * n)
	list, add := s.list(n)
	for _, i := range picks {
		add(p.item(s, i))
	}
	return list
}

func shuffle(s *Session, r *chance.Stream, args arguments) lua.Value {
	list := s.t.CheckContainer(args, 0)
	n := s.t.Len(list)
	s.t.Charge(entrySteps * n)
	r.Shuffle(n, func(i, j int) {
		a, b := s.t.Index(list, integer(i+1)), s.t.Index(list, integer(j+1))
		s.t.SetIndex(list, integer(i+1), b)
		s.t.SetIndex(list, integer(j+1), a)
	})
	return list
}

func drawWeighted(s *Session, r *chance.Stream, args arguments) lua.Value {
	table := s.t.CheckContainer(args, 0)
	keys, weights := make([]lua.Value, 0, 16), make([]float64, 0, 16)
	for key, value := s.t.Next(table, lua.Value{}); !key.IsNil(); key, value = s.t.Next(table, key) {
		keys, weights = append(keys, key), append(weights, s.numberIn(value, "a weight"))
	}
	s.t.Charge(entrySteps * len(keys))
	return keys[r.Weighted(weights)]
}

func drawEmpirical(s *Session, r *chance.Stream, args arguments) lua.Value {
	list := s.t.CheckContainer(args, 0)
	table, _ := list.AsTable()
	e := s.empiricals[table]
	if e == nil {
		var observations []float64
		s.each(list, func(_ int, item lua.Value) { observations = append(observations, s.numberIn(item, "an observation")) })
		var err error
		e, err = chance.NewEmpirical(observations)
		if s.check(err); table != nil && table.Frozen() {
			s.empiricals[table] = e
		}
	}
	return lua.Number(e.Smooth(r))
}

func defineSchedule(s *Session, args arguments) lua.Value {
	table := s.t.CheckTable(args, 0)
	s.only(table, []string{"linear", "period"}, table.Len(), s.t.Place())
	plan := chance.Schedule{Linear: table.Field("linear").Truthy()}
	if period := table.Field("period"); !period.IsNil() {
		plan.Period = s.numberIn(period, "the period")
	}
	s.each(args[0], func(_ int, pair lua.Value) {
		if pair.TypeName() != "table" {
			s.t.Errorf("a schedule is a list of {time, rate} pairs")
		}
		plan.Times = append(plan.Times, s.numberIn(s.t.Index(pair, integer(1)), "a time"))
		plan.Rates = append(plan.Rates, s.numberIn(s.t.Index(pair, integer(2)), "a rate"))
	})
	arrivals, err := chance.NewArrivals(plan)
	s.check(err)
	s.objects = append(s.objects, arrivals)
	return lua.Handle(&lua.Class{Name: "schedule", Tag: len(s.objects) - 1}, 0)
}

func drawArrival(s *Session, r *chance.Stream, args arguments) lua.Value {
	now := s.world.Now().Seconds()
	if rate := lua.Arg(args, 0); isFunction(rate) {
		horizon := s.t.OptNumber(args, 2, (sim.Forever - 1).Seconds())
		return lua.Number(r.Thin(now, max(now, horizon), s.t.CheckNumber(args, 1), func(t float64) float64 {
			s.t.Charge(eventSteps)
			return s.numberIn(s.t.Call1(rate, lua.Number(t)), "a rate")
		}) - now)
	}
	arrivals, _ := thingArg[*chance.Arrivals](s, args, 0, "schedule or function")
	return lua.Number(arrivals.Next(r, now) - now)
}
