package folkwork_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A beast is an animal of the hunt, at one moment.
type beast struct {
	id, quarry        int64
	kind, state, role string
	at                terrain.Vec
	seesPrey          bool
	outOfHearing      int // of its allies
}

// A frame is all of them, in id order, and a film has one for each tenth of a second.
type (
	frame []beast
	film  []frame
)

const beasts = `(function()
	local list = {}
	for _, a in ipairs(all("animal")) do
		local sees_prey = is(a, "wolf") and #visible(a, "grazer") > 0
		local quarry = a.action == "hunting" and a.quarry.id or 0
		local unheard = #allies(a) - #allies(a, true)
		table.insert(list, {a.id, quarry, a.kind, a.action or "", role(a) or "", a.x, a.y, sees_prey, unheard})
	end
	return list
end)()`

// scene is the hunt on one of its small maps. Nothing else about it changes.
func scene(t *testing.T, name string, cooperate bool) *folkwork.Scenario {
	return example(t, "hunt", params{"map": "examples/hunt/" + name + ".txt", "cooperate": cooperate})
}

func shoot(t *testing.T, run *folkwork.Run, until sim.Time) (f film) {
	for run.Now() < until {
		check(t, run.Advance(100*sim.Millisecond))
		var now frame
		for _, row := range ask(t, run, beasts).Table().All() {
			cell := func(i float64) sim.Value { return row.Table().Get(sim.Number(i)) }
			now = append(now, beast{
				int64(cell(1).Number()), int64(cell(2).Number()), cell(3).Text(), cell(4).Text(), cell(5).Text(),
				terrain.Vec{X: cell(6).Number(), Y: cell(7).Number()}, cell(8).Bool(), int(cell(9).Number()),
			})
		}
		f = append(f, now)
	}
	return f
}

func (f frame) where(keep func(beast) bool) frame {
	return slices.DeleteFunc(slices.Clone(f), func(b beast) bool { return !keep(b) })
}

func (f frame) of(kind string) frame  { return f.where(func(b beast) bool { return b.kind == kind }) }
func (f frame) in(state string) frame { return f.where(func(b beast) bool { return b.state == state }) }
func (f frame) playing(role string) frame {
	return f.where(func(b beast) bool { return b.role == role })
}

// from returns the film from the first frame that shows something, which one must.
func (f film) from(t *testing.T, what string, shows func(frame) bool) film {
	t.Helper()
	i := slices.IndexFunc(f, shows)
	if i < 0 {
		t.Fatalf("it never happens that %s", what)
	}
	return f[i:]
}

func deerBolts(f frame) bool { return len(f.of("deer").in("escaping")) > 0 }

func apart(a, b terrain.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// widestGap is the widest angle round a point, in degrees, with none of the frame in it.
func (f frame) widestGap(centre terrain.Vec) (widest float64) {
	var bearings []float64
	for _, b := range f {
		bearings = append(bearings, math.Atan2(b.at.Y-centre.Y, b.at.X-centre.X)*180/math.Pi)
	}
	slices.Sort(bearings)
	for i, next := range append(bearings[1:], bearings[0]+360) {
		widest = max(widest, next-bearings[i])
	}
	return widest
}

const takes = 10 // seeds, for each scene

// eachTake films a scene under each seed.
func eachTake(t *testing.T, sc *folkwork.Scenario, until sim.Time, expect func(*testing.T, film)) {
	for seed := range uint64(takes) {
		t.Run("", func(t *testing.T) { expect(t, shoot(t, sc.Start(seed+1), until)) })
	}
}

// firstHuntPays expects the deer of a scene to be caught by some time under most seeds if
// the wolves cooperate, and under few if they do not.
func firstHuntPays(t *testing.T, name string, by sim.Time) {
	caught := map[bool]float64{}
	for _, cooperate := range []bool{true, false} {
		sc := scene(t, name, cooperate)
		for seed := range uint64(2 * takes) {
			run := sc.Start(seed + 1)
			check(t, run.RunUntil(by))
			caught[cooperate] += measured(t, run, "catches") / (2 * takes)
		}
	}
	if t.Logf("caught: %.2f together, and %.2f alone", caught[true], caught[false]); caught[true] < 0.55 || caught[false] > 0.25 {
		t.Fail()
	}
}

// Figure 10 of the paper on social context.
func TestHuntersBlockTheExitsWhileOneGoesIn(t *testing.T) {
	t.Parallel()
	gaps := []terrain.Vec{{X: 18, Y: 4.5}, {X: 11.5, Y: 11}, {X: 18, Y: 16.5}}
	eachTake(t, scene(t, "exits", true), 20*sim.Second, func(t *testing.T, f film) {
		wolves := f.from(t, "the chaser is in the pen", func(f frame) bool {
			return slices.ContainsFunc(f.playing("chase"), func(b beast) bool { return b.at.X > 12 })
		})[0].of("wolf")
		for _, gap := range gaps {
			if !slices.ContainsFunc(wolves.playing("block"), func(b beast) bool { return apart(b.at, gap) < 2 }) {
				t.Errorf("nobody blocks the gap at %v: %v", gap, wolves)
			}
		}
	})
	firstHuntPays(t, "exits", 21*sim.Second)
}

// Figure 11.
func TestHuntersDivideTheGroundAndGoBackForEachOther(t *testing.T) {
	t.Parallel()
	den := terrain.Vec{X: 23, Y: 23}
	eachTake(t, scene(t, "search", true), 40*sim.Second, func(t *testing.T, f film) {
		found := f.from(t, "a wolf sees the deer", func(f frame) bool {
			return slices.ContainsFunc(f, func(b beast) bool { return b.seesPrey })
		})
		wolves, deer := found[0].of("wolf"), found[0].of("deer")[0]
		if len(wolves.playing("search")) != 4 || wolves.widestGap(den) > 135 {
			t.Errorf("each should be searching its own quarter: %v", wolves)
		}
		finder := slices.IndexFunc(wolves, func(b beast) bool { return b.seesPrey })
		if wolves[finder].outOfHearing == 0 {
			t.Fatal("the finder can call all of its allies from where it is")
		}
		told := found.from(t, "they have met", func(f frame) bool { return f.of("wolf")[finder].outOfHearing == 0 })
		if before, after := wolves[finder].at, told[0].of("wolf")[finder].at; apart(after, deer.at) < apart(before, deer.at)+2 ||
			apart(after, den) > apart(before, den)-2 {
			t.Errorf("the finder should have turned back, and went from %v to %v", before, after)
		}
		attack := found.from(t, "the deer bolts", deerBolts)[0]
		if hunters := attack.in("hunting"); len(hunters) != 4 || hunters.widestGap(attack.of("deer")[0].at) > 180 {
			t.Errorf("the deer should know nothing until all four are round it: %v", attack)
		}
	})
}

// Figure 12. The wolf and the tigers are held still, as they are in the figure.
func TestAPathDependsOnWhoIsAbout(t *testing.T) {
	t.Parallel()
	wolf, pasture := terrain.Vec{X: 20.5, Y: 14.5}, terrain.Vec{X: 37.5, Y: 13.5}
	cross := func(present ...string) (detour, nearest float64) {
		run := example(t, "hunt", params{"map": "testdata/crossing.txt"}).Start(1)
		for _, row := range ask(t, run, `all("hunter")`).Table().All() {
			if a := row.Agent(); slices.Contains(present, a.Kind().Name()) {
				check(t, run.Drive(a.ID()))
			} else {
				check(t, run.Remove(a.ID()))
			}
		}
		f := shoot(t, run, 40*sim.Second)
		start, walked, nearest := f[0].of("deer")[0].at, 0.0, math.Inf(1)
		end := f.from(t, "the deer arrives", func(f frame) bool { return apart(f.of("deer")[0].at, pasture) < 2 })
		for i := range len(f) - len(end) {
			here, next := f[i].of("deer")[0].at, f[i+1].of("deer")[0].at
			walked, nearest = walked+apart(here, next), min(nearest, apart(here, wolf))
		}
		detour = walked / apart(start, end[0].of("deer")[0].at)
		t.Logf("with %v, the way is %.2f times the straight one, and passes %.1f from the wolf's place", present, detour, nearest)
		return detour, nearest
	}
	if detour, _ := cross(); detour > 1.01 {
		t.Error("with no danger, it should take the shortest way")
	}
	if detour, nearest := cross("wolf"); detour < 1.3 || nearest < 7 {
		t.Error("it should go well round the wolf")
	}
	if detour, nearest := cross("wolf", "tiger"); detour > 1.15 || nearest > 5 {
		t.Error("with the wolf's enemies near, it should risk the short way")
	}
}

// Figure 13.
func TestHuntersFlankInTheOpen(t *testing.T) {
	t.Parallel()
	eachTake(t, scene(t, "open", true), 22*sim.Second, func(t *testing.T, f film) {
		if gap := f[0].of("wolf").widestGap(f[0].of("deer")[0].at); gap < 340 {
			t.Fatal("the wolves should start on one side")
		}
		attack := f.from(t, "the deer bolts", deerBolts)[0]
		if len(attack.playing("flank")) != 3 || attack.of("wolf").widestGap(attack.of("deer")[0].at) > 150 {
			t.Errorf("three should flank, and leave no side open: %v", attack)
		}
	})
	firstHuntPays(t, "open", 24*sim.Second)
}

func TestHuntersSplitUpOverWeakPrey(t *testing.T) {
	t.Parallel()
	eachTake(t, scene(t, "hares", true), 10*sim.Second, func(t *testing.T, f film) {
		wolves := f.from(t, "all four chase", func(f frame) bool { return len(f.playing("chase")) == 4 })[0].of("wolf")
		quarries := map[int64]bool{}
		for _, b := range wolves {
			quarries[b.quarry] = true
		}
		if len(quarries) != 3 {
			t.Errorf("each hare should have a hunter: %v", wolves)
		}
	})
}

func TestPreyFleeTogetherFromOneHunterAndScatterFromMany(t *testing.T) {
	t.Parallel()
	spread := func(role string, wolves int) (mean float64) {
		sc := scene(t, "herd", false)
		for seed := range uint64(takes) {
			run := sc.Start(seed + 1)
			for _, b := range shoot(t, run, 1)[0].of("wolf")[wolves:] {
				check(t, run.Remove(b.id))
			}
			f := shoot(t, run, 16*sim.Second).from(t, "all three "+role, func(f frame) bool { return len(f.playing(role)) == 3 })
			deer := f[15].of("deer")
			mean += max(apart(deer[0].at, deer[1].at), apart(deer[1].at, deer[2].at), apart(deer[2].at, deer[0].at)) / takes
		}
		return mean
	}
	together, scattered := spread("flee", 1), spread("scatter", 4)
	if t.Logf("the herd is %.1f tiles across, against %.1f", together, scattered); together > 6 || scattered < 2*together {
		t.Fail()
	}
}

// huntStudy estimates the hunt's measures over some seeds, alone and beside each of its controls.
func huntStudy(t *testing.T, seeds int, atLeast float64) {
	scenarios := []*folkwork.Scenario{
		example(t, "hunt", nil), example(t, "hunt", params{"cooperate": false}), example(t, "hunt", params{"beliefs": "shuffled"}),
	}
	study := experiment.Study{Seed: 1, Measures: []string{
		"together", "alone", "shuffled", "any alone", "together less the multiple of alone", "together less shuffled",
	}}
	study.Executor = experiment.Local(func(experiment.Params) (experiment.Runner, error) {
		return func(_ context.Context, seed uint64, m []float64) (err error) {
			for i, sc := range scenarios {
				run := sc.Start(seed)
				if err := run.Finish(); err != nil {
					return err
				} else if m[i], _, err = run.MeasureNumber(slices.Index(sc.Measures(), "catches")); err != nil {
					return err
				}
			}
			m[3], m[4], m[5] = min(m[1], 1), m[0]-atLeast*m[1], m[0]-m[2]
			return nil
		}, nil
	}, 0)
	e, err := study.Estimate(t.Context(), experiment.Until{Runs: seeds})
	check(t, err)
	for i, above := range []float64{0, 0, 0, 0.2, 0, 0} {
		s := e.Measures[i]
		if t.Logf("%s: %.3f, from %.3f to %.3f", s.Name, s.Mean, s.Low, s.High); s.Low <= above {
			t.Errorf("%s is not surely above %v", s.Name, above)
		}
	}
}

func TestCooperationAndTrueBeliefsPayInTheHunt(t *testing.T) {
	t.Parallel()
	huntStudy(t, 20, 1)
}
