package folkwork_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/experiment"
)

// agrees expects each measure's 99.9% interval to hold its exact value, and to be
// narrow enough to mean something.
func agrees(t *testing.T, sc *folkwork.Scenario, runs int, exact map[string]float64) {
	t.Helper()
	study := experiment.Study{Measures: sc.Measures(), Seed: 1, Confidence: 0.999}
	study.Executor = experiment.Local(func(experiment.Params) (experiment.Runner, error) {
		run := sc.Start(0)
		return func(_ context.Context, seed uint64, measures []float64) error {
			run.Reset(seed)
			err := run.Finish()
			for i := 0; err == nil && i < len(measures); i++ {
				var x float64
				var present bool
				if x, present, err = run.MeasureNumber(i); present {
					measures[i] = x
				}
			}
			return err
		}, nil
	}, 0)
	e, err := study.Estimate(t.Context(), experiment.Until{Runs: runs})
	check(t, err)
	for name, want := range exact {
		m := e.Measures[slices.Index(sc.Measures(), name)]
		if t.Logf("%s: %.4f to %.4f, exactly %.4f", name, m.Low, m.High, want); want < m.Low || want > m.High || m.High-m.Low > 0.2*want {
			t.Errorf("%s is off, or too uncertain", name)
		}
	}
}

// The figures are those of a bare loop of three million fights.
func TestTheDuel(t *testing.T) {
	agrees(t, example(t, "duel", params{"cheat": 0.6}), 40_000, map[string]float64{"hero_wins": 0.761, "stages": 48.4})
	agrees(t, example(t, "duel", nil), 20_000, map[string]float64{"hero_wins": 0.5})
}

func TestTheQueueIsMM1AtAConstantRate(t *testing.T) {
	const lambda, mu = 0.7, 1.0
	const rho = lambda / mu
	agrees(t, example(t, "queue", params{"rush": 0, "arrivals": lambda, "service": mu, "closing": 30_000}), 24, map[string]float64{
		"served": lambda * 30_000, "utilisation": rho, "time_in_system": 1 / (mu - lambda),
		"mean_wait": rho / (mu - lambda), "mean_waiting": rho * rho / (1 - rho),
	})
}

func TestTheQueuesRushKeepsTheDaysTotal(t *testing.T) {
	agrees(t, example(t, "queue", params{"closing": 200}), 1000, map[string]float64{"served": 100})
}

// occupancy gives the chance of each number of patients in a clinic with c doctors,
// where each one who waits gives up at rate theta.
func occupancy(lambda, mu, theta float64, c int) []float64 {
	p, total := []float64{1}, 1.0
	for n := 1; n < 1000; n++ {
		p = append(p, p[n-1]*lambda/(float64(min(n, c))*mu+float64(max(n-c, 0))*theta))
		total += p[n]
	}
	for n := range p {
		p[n] /= total
	}
	return p
}

// erlangC gives the mean wait where nobody gives up.
func erlangC(lambda, mu float64, c int) (wait float64) {
	for _, p := range occupancy(lambda, mu, 0, c)[c:] {
		wait += p / (float64(c)*mu - lambda)
	}
	return wait
}

func clinic(t *testing.T, more params) *folkwork.Scenario {
	sc, err := example(t, "clinic", params{"servers": 3, "arrivals": 2.1, "service": 1, "patients": 20_000}).With(folkwork.Settings{Params: more})
	check(t, err)
	return sc
}

func TestTheClinicIsErlangC(t *testing.T) {
	agrees(t, clinic(t, nil), 24, map[string]float64{"mean_wait": erlangC(2.1, 1, 3), "utilisation": 0.7})
}

func TestTheClinicIsErlangAWithPatience(t *testing.T) {
	const lambda, theta, c = 3.3, 0.5, 3
	var served, waited float64
	reaches, wait := 1.0, 0.0 // for one who finds n there
	for n, p := range occupancy(lambda, 1, theta, c) {
		if ahead := float64(n - c); ahead >= 0 {
			reaches *= (c + ahead*theta) / (c + (ahead+1)*theta)
			wait += 1 / (c + (ahead+1)*theta)
		}
		served, waited = served+p*reaches, waited+p*reaches*wait
	}
	agrees(t, clinic(t, params{"arrivals": lambda, "patience": 1 / theta}), 16, map[string]float64{"gave_up": 1 - served, "mean_wait": waited / served})
}

func TestTheClinicsPrioritiesFollowCobham(t *testing.T) {
	const share, urgentLoad, load = 0.4, 0.4 * 0.7, 0.7
	base := erlangC(2.1, 1, 3) * (1 - load)
	agrees(t, clinic(t, params{"urgent": share}), 24, map[string]float64{
		"urgent_stay": 1 + base/(1-urgentLoad), "other_stay": 1 + base/(1-urgentLoad)/(1-load),
	})
}

// With pre-emption the urgent have the clinic to themselves, and the total is as it was.
func TestTheClinicsPreemption(t *testing.T) {
	const share = 0.4
	urgent, all := 1+erlangC(share*2.1, 1, 3), 1+erlangC(2.1, 1, 3)
	agrees(t, clinic(t, params{"urgent": share, "preempt": true}), 24, map[string]float64{
		"urgent_stay": urgent, "other_stay": (all - share*urgent) / (1 - share),
	})
}

// Each link gets at most one try that matters, so an outbreak is the part of the
// graph that the first person reaches over links that are each open with the chance.
func TestTheEpidemicAgreesWithEnumeration(t *testing.T) {
	const chance = 0.4
	for name, links := range map[string][][2]int{
		"path":    {{0, 1}, {1, 2}, {2, 3}},
		"bow tie": {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 2}},
		"wheel":   {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {2, 3}, {3, 4}, {4, 1}, {5, 6}},
	} {
		var exact float64
		for open := range 1 << len(links) {
			reached, weight := map[int]bool{1: true}, 1.0
			for i := range links {
				weight *= []float64{1 - chance, chance}[open>>i&1]
				for j, l := range links {
					if open>>j&1 == 1 && reached[l[0]] != reached[l[1]] {
						reached[l[0]], reached[l[1]] = true, true
					}
				}
			}
			exact += weight * float64(len(reached))
		}
		path, text := filepath.Join(t.TempDir(), name+".csv"), "from,to\n"
		for _, l := range links {
			text += fmt.Sprintf("%d,%d\n", l[0], l[1])
		}
		check(t, os.WriteFile(path, []byte(text), 0o666))
		sc, err := example(t, "epidemic", params{"chance": chance, "first": 1}).With(folkwork.Settings{Data: map[string]string{"contacts": path}})
		check(t, err)
		agrees(t, sc, 20_000, map[string]float64{"infected": exact})
	}
}

func TestALargeOutbreakSolvesTheFinalSizeEquation(t *testing.T) {
	const people, reproduction = 40_000, 8 * 0.25
	size := 0.5
	for range 200 {
		size = 1 - math.Exp(-reproduction*size)
	}
	run, outbreaks := example(t, "epidemic", params{"people": people}).Start(0), 0
	for seed := range uint64(5) {
		run.Reset(seed)
		check(t, run.Finish())
		infected, _, err := run.MeasureNumber(0)
		if check(t, err); infected > 500 {
			if outbreaks++; math.Abs(infected/people-size) > 0.012 {
				t.Errorf("seed %d: %.4f fell ill, want %.4f", seed, infected/people, size)
			}
		}
	}
	if outbreaks == 0 {
		t.Error("no outbreak took hold")
	}
}

func TestAuctionsConserveMoneyAndGoods(t *testing.T) {
	run := example(t, "auction", params{"bidders": 30, "auctions": 3, "reserve": 9.9, "raise": 0.01}).Start(0)
	for seed := range uint64(40) {
		run.Reset(seed)
		check(t, run.Send(folkwork.Input{Time: 59e6, To: "player", Message: "bid", Args: []any{1, 9}}))
		check(t, run.Finish())
		v, err := run.Query(`string.format("%.9f %.9f %d %d", sum("buyer", "money") + world.clerk.takings,
			sum("buyer", "goods") + count("auction", "state", "unsold") / 3, count("buyer", function(b) return b.money < 0 end), world.player.money)`)
		if check(t, err); v.Text() != "310.000000000 5.000000000 0 1" {
			t.Errorf("seed %d: money, goods, debtors and the player's purse are %s", seed, v)
		}
	}
}

// The figures are those of an independent bare loop.
func TestTheAuctionSite(t *testing.T) {
	agrees(t, example(t, "auction", params{"bidders": 100, "auctions": 4}), 150, map[string]float64{"winners": 12.3, "fair": 0.9})
}

// The ranges hold the middle 90% of runs of an independent implementation. The median
// of ours must lie within them.
func TestTheModellingExamplesLandInRange(t *testing.T) {
	for _, c := range []struct {
		example, size string
		runs          int
		ranges        [][2]float64
	}{
		{"schelling", "small", 9, [][2]float64{{0.996, 1}}},
		{"schelling", "large", 1, [][2]float64{{0.998, 1}}},
		{"flocking", "small", 9, [][2]float64{{2.6, 3.2}}},
		{"flocking", "large", 5, [][2]float64{{26.2, 33.3}}},
		{"wolfsheep", "small", 15, [][2]float64{{56, 116}, {24, 62}}},
		{"wolfsheep", "large", 3, [][2]float64{{1033, 1616}, {2155, 3034}}},
	} {
		run, values := example(t, c.example, params{"size": c.size}).Start(0), make([][]float64, len(c.ranges))
		for seed := range uint64(c.runs) {
			run.Reset(seed)
			check(t, run.Finish())
			for i := range values {
				x, _, err := run.MeasureNumber(i)
				check(t, err)
				values[i] = append(values[i], x)
			}
		}
		for i, r := range c.ranges {
			if median := slices.Sorted(slices.Values(values[i]))[c.runs/2]; median < r[0] || median > r[1] {
				t.Errorf("%s, %s: %s is %v, outside %v", c.example, c.size, run.Scenario().Measures()[i], median, r)
			}
		}
	}
}
