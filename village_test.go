package folkwork_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/sim"
)

func ask(t testing.TB, run *folkwork.Run, expression string) sim.Value {
	t.Helper()
	v, err := run.Query(expression)
	check(t, err)
	return v
}

func measured(t testing.TB, run *folkwork.Run, name string) float64 {
	t.Helper()
	x, _, err := run.MeasureNumber(slices.Index(run.Scenario().Measures(), name))
	check(t, err)
	return x
}

// misplaced counts the villagers who are in two sites, or in a site that does not list them.
const misplaced = `(function()
	local found, wrong = {}, 0
	for _, site in ipairs(all("site")) do
		for _, v in ipairs(occupants(site, "villager")) do
			if found[v] then wrong = wrong + 1 end
			found[v] = site
		end
	end
	return wrong + count("villager", function(v) return found[v] ~= site_at(v) or v.purse < 0 end)
end)()`

const whereabouts = `(function()
	local list = {}
	for _, v in ipairs(all("villager")) do table.insert(list, {v.id, v.x, v.y, v.age, v.action}) end
	return list
end)()`

// staysSound follows a village to its end. Money must be conserved, and nobody may be in two
// places, outrun the fastest pace, stay a day in one stage, or stay two on one spot.
func staysSound(t *testing.T, run *folkwork.Run, step sim.Time) {
	const fastest = 0.22 // tiles a second
	type sighting struct {
		x, y  float64
		moved sim.Time
	}
	began, last := map[int64]sim.Time{}, map[int64]sighting{}
	run.Watch(func(r sim.Record) {
		if r.What == sim.Began {
			began[r.Agent.ID()] = r.Time
		}
	})
	money := measured(t, run, "money")
	for !run.Done() {
		check(t, run.Advance(step))
		if now := measured(t, run, "money"); now != money {
			t.Fatalf("seed %d: %v pence have become %v by %v", run.Seed(), money, now, run.Now())
		} else if n := ask(t, run, misplaced).Number(); n > 0 {
			t.Fatalf("seed %d: %v are misplaced at %v", run.Seed(), n, run.Now())
		}
		for _, row := range ask(t, run, whereabouts).Table().All() {
			cell := func(i float64) sim.Value { return row.Table().Get(sim.Number(i)) }
			id, here := int64(cell(1).Number()), sighting{cell(2).Number(), cell(3).Number(), run.Now()}
			before, known := last[id]
			gone := math.Hypot(here.x-before.x, here.y-before.y)
			if known && gone == 0 {
				here.moved = before.moved
			}
			if last[id] = here; known && gone > fastest*step.Seconds()+1e-6 {
				t.Fatalf("seed %d: villager %d has gone %v tiles in %v", run.Seed(), id, gone, step)
			} else if run.Now()-began[id] > sim.Day || run.Now()-here.moved > 2*sim.Day {
				t.Fatalf("seed %d: villager %d is stuck in %v at %v", run.Seed(), id, cell(5), run.Now())
			}
		}
	}
}

func TestTheVillageStaysSound(t *testing.T) {
	for name, c := range map[string]struct {
		params params
		step   sim.Time
	}{
		"a week":            {params{"people": 80}, 47 * sim.Minute},
		"closely watched":   {params{"people": 40, "days": 1, "fires": 2}, 45 * sim.Second},
		"over generations":  {params{"people": 60, "years": 9, "days": 6}, 3 * sim.Hour},
		"burning to ashes":  {params{"people": 20, "fires": 20, "watchmen": 0, "town": 3}, sim.Hour},
		"in three parishes": {params{"people": 800, "days": 0.6, "wolves": 1}, 3 * sim.Hour},
		"on a drawn map":    {params{"people": 90, "days": 2, "map": "examples/village/hamlet.tmj"}, sim.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			staysSound(t, example(t, "village", c.params).Start(1), c.step)
		})
	}
}

func TestTheTownFollowsTheYears(t *testing.T) {
	run := example(t, "village", params{"people": 120, "years": 10, "days": 2.5, "fires": 0}).Start(1)
	check(t, run.Finish())
	for _, truth := range []string{
		`society.year == 1345`,
		`count("villager") == #find_people("local")`,
		`count("villager", function(v) return v.born > 0 and v.age < 10 end) > 10`,
		`count("villager", function(v) return v.age ~= v.person.age or not v.person.living end) == 0`,
		`count("villager", function(v) return v.life_stage == "working" and not v.work end) == 0`,
		`count("villager", function(v) return v.marital_status == "married" and v.partner and v.partner.home ~= v.home end) == 0`,
		`count("villager", function(v) return degree(networks.kin, v) ~= #related(v, "family", "local") end) == 0`,
	} {
		if !ask(t, run, truth).Bool() {
			t.Errorf("after twenty years, this is false: %s", truth)
		}
	}
}

func TestTheStrangerPlays(t *testing.T) {
	run := example(t, "village", params{"people": 80, "fires": 0, "source": "nobody"}).Start(1)
	var chronicle strings.Builder
	run.OnPrint(func(line string) { chronicle.WriteString(line + "\n") })
	do := func(wait sim.Time, message string, args ...any) {
		t.Helper()
		check(t, run.Send(folkwork.Input{Time: run.Now(), To: "player", Message: message, Args: args}))
		check(t, run.Advance(wait))
	}
	check(t, run.Advance(12*sim.Hour))
	const talkative = `select(2, most(all("villager", function(v) return v.age > 20 and not v.watchman end), "extraversion"))`
	who := map[string]any{"agent": ask(t, run, talkative+".id").Number()}
	do(sim.Hour, "talk", who)
	do(sim.Hour, "plant", who)
	if said := ask(t, run, "answer("+talkative+")").Text(); !strings.Contains(said, "the stranger told me") {
		t.Errorf("after the rumour is planted, the answer is %q", said)
	}

	check(t, run.Advance(5*sim.Day+2*sim.Hour-run.Now()))
	do(sim.Hour, "go", ask(t, run, `all("market")[1].x`).Number(), ask(t, run, `all("market")[1].y`).Number())
	for ask(t, run, "not on_sale() and select(2, calendar()) < 12").Bool() {
		check(t, run.Advance(20*sim.Second))
	}
	do(sim.Second, "bid", 1000)
	do(sim.Hour, "bid", 90)
	if purse := ask(t, run, "world.player.purse").Number(); purse != 10 {
		t.Errorf("after bids of 1,000 and of 90 from a purse of 100, it holds %v", purse)
	}
	do(sim.Day, "torch")
	if fires, reach := ask(t, run, "world.fires").Number(), measured(t, run, "rumour_reach"); fires != 1 || reach < 2.0/80 {
		t.Errorf("there were %v fires, and the rumour reached %v", fires, reach)
	}
	for _, want := range []string{"The stranger speaks with", "I am ", "The stranger starts a tale", "The stranger pays", "Fire takes hold"} {
		if !strings.Contains(chronicle.String(), want) {
			t.Errorf("the chronicle lacks %q:\n%s", want, &chronicle)
		}
	}
}

// paired returns the mean of a difference over some seeds, less twice its standard error.
func paired(seeds uint64, difference func(seed uint64) float64) (mean, atLeast float64) {
	var sum, squares float64
	for seed := range seeds {
		d := difference(seed + 1)
		sum, squares = sum+d, squares+d*d
	}
	n := float64(seeds)
	return sum / n, sum/n - 2*math.Sqrt((squares-sum*sum/n)/(n-1)/n)
}

// eachPartMatters makes the paired experiments on a village of some size.
func eachPartMatters(t *testing.T, people int, beliefSeeds, rumourSeeds, fireSeeds uint64) {
	expect := func(t *testing.T, what string, seeds uint64, difference func(seed uint64) float64) {
		mean, atLeast := paired(seeds, difference)
		if t.Logf("%s: %.4f, and at least %.4f", what, mean, atLeast); atLeast <= 0 {
			t.Errorf("%s is not surely above zero", what)
		}
	}
	between := func(t *testing.T, measure string, more, less params) func(uint64) float64 {
		more["people"], less["people"] = people, people
		a, b := example(t, "village", more), example(t, "village", less)
		return func(seed uint64) float64 {
			first, second := a.Start(seed), b.Start(seed)
			check(t, first.Finish())
			check(t, second.Finish())
			return measured(t, first, measure) - measured(t, second, measure)
		}
	}
	t.Run("beliefs", func(t *testing.T) {
		t.Parallel()
		sc, recall := example(t, "village", params{"people": people}), map[uint64]float64{}
		expect(t, "the gain in quality from the first day to the seventh", beliefSeeds, func(seed uint64) float64 {
			run := sc.Start(seed)
			check(t, run.RunUntil(sim.Day))
			quality, known := measured(t, run, "belief_quality"), measured(t, run, "belief_recall")
			check(t, run.Finish())
			recall[seed] = measured(t, run, "belief_recall") - known
			return measured(t, run, "belief_quality") - quality
		})
		expect(t, "the gain in recall", beliefSeeds, func(seed uint64) float64 { return recall[seed] })
	})
	t.Run("rumour", func(t *testing.T) {
		t.Parallel()
		expect(t, "an extravert's reach in three days less an introvert's", rumourSeeds,
			between(t, "rumour_reach", params{"days": 3, "source": "extravert"}, params{"days": 3, "source": "introvert"}))
	})
	t.Run("watchmen", func(t *testing.T) {
		t.Parallel()
		expect(t, "the deaths in a fire with no watchmen less those with four", fireSeeds,
			between(t, "fire_deaths", params{"days": 1, "watchmen": 0}, params{"days": 1, "watchmen": 4}))
	})
}

func TestEachPartMattersInASmallVillage(t *testing.T) { eachPartMatters(t, 100, 6, 16, 10) }

func TestTheVillageIsShort(t *testing.T) {
	entries, err := examples.FS.ReadDir("village")
	check(t, err)
	lines := 0
	for _, e := range entries {
		if text, _ := examples.FS.ReadFile("village/" + e.Name()); strings.HasSuffix(e.Name(), ".lua") {
			lines += strings.Count(string(text), "\n")
		}
	}
	if t.Log(lines, "lines"); lines == 0 || lines >= 1000 {
		t.Errorf("the village has %d lines of Lua", lines)
	}
}
