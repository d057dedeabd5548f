package routine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/routine"
	"github.com/folkwork/folkwork/sim"
)

func hours(from, to int64) []belief.Hours {
	return []belief.Hours{{From: from * belief.Hour, To: to * belief.Hour}}
}

// follow has one agent keep a routine, and calls f as each action starts. Actions last for as
// long as the routine gives them, up to a bound.
func follow(r routine.Routine, until, longest sim.Time, f func(now sim.Time, action string)) error {
	var m sim.Model
	person := m.Kind("person")
	for _, h := range r.Habits {
		person.Action(sim.Action{Name: h.Action, Act: func(me sim.Agent) sim.Time {
			now := me.World().Now()
			f(now, h.Action)
			return min(sim.Seconds(me.Args()[0].Number())-now, longest)
		}})
	}
	person.Planner = r.Planner()
	m.Setup = func(w *sim.World) { w.Spawn(person) }
	return sim.New(&m, 1).Run(until)
}

func Example() {
	day := routine.Routine{Habits: []routine.Habit{
		{Action: "sleep", Hours: hours(22, 6)},
		{Action: "work", Hours: hours(9, 17), Days: []time.Weekday{time.Monday}},
		{Action: "idle"},
	}}
	_ = follow(day, 31*sim.Hour, sim.Forever, func(now sim.Time, action string) { fmt.Println(int64(now/sim.Hour), action) })
	// Output:
	// 0 sleep
	// 6 idle
	// 9 work
	// 17 idle
	// 22 sleep
	// 30 idle
}

// The twin asks, for each hour of the week, which is the first duty that holds.
func TestDutiesAgreeWithAnHourlyTable(t *testing.T) {
	for seed := range uint64(200) {
		s := chance.New(seed)
		hour, late := []sim.Time{sim.Hour, 50 * sim.Second}[s.IntN(2)], s.IntN(3)
		r := routine.Routine{Calendar: belief.Calendar{Day: int64(24 * hour)}, Late: func(sim.Agent) sim.Time { return sim.Time(late) * hour }}
		var table [7 * 24]string
		for i := range 1 + s.IntN(5) {
			from, length := s.IntN(24), 1+s.IntN(23)
			h := routine.Habit{Action: fmt.Sprint("duty ", i), Hours: hours(int64(from), int64((from+length)%24))}
			for _, day := range s.Sample(nil, 7, 1+s.IntN(7)) {
				h.Days = append(h.Days, time.Weekday((day+1)%7))
				for n := range length {
					if slot := &table[(24*day+from+n+late)%len(table)]; *slot == "" {
						*slot = h.Action
					}
				}
			}
			r.Habits = append(r.Habits, h)
		}
		r.Habits = append(r.Habits, routine.Habit{Action: "idle"})
		var got [len(table)]string
		if err := follow(r, sim.Time(len(table))*hour-1, sim.Forever, func(now sim.Time, action string) {
			for i := int(now / hour); i < len(got); i++ {
				if got[i] = action; action == "idle" {
					got[i] = ""
				}
			}
		}); err != nil || got != table {
			t.Fatalf("seed %d: %v\n got %q\nwant %q", seed, err, got, table)
		}
	}
}

func TestPastimesAreDrawnByWeightAndGiveWayToDuties(t *testing.T) {
	weight := func(w float64) func(sim.Agent) float64 { return func(sim.Agent) float64 { return w } }
	never := func(sim.Agent) ([]sim.Value, bool) { return nil, false }
	r := routine.Routine{Habits: []routine.Habit{
		{Action: "sleep", Hours: hours(0, 12)}, {Action: "barred", When: never},
		{Action: "sing", Weight: weight(1)}, {Action: "sulk", Weight: weight(-1)}, {Action: "dance", Weight: weight(3)},
		{Action: "idle"}, {Action: "late", Weight: weight(9)},
	}}
	counts := map[string]float64{}
	if err := follow(r, 10*sim.Day-1, sim.Minute, func(_ sim.Time, action string) { counts[action]++ }); err != nil {
		t.Fatal(err)
	}
	if share := counts["dance"] / 7200; len(counts) != 3 || counts["sleep"] != 7200 || math.Abs(share-0.75) > 0.02 {
		t.Errorf("the counts are %v", counts)
	}
}

func TestANeedRisesAtItsRateAndOutlastsASave(t *testing.T) {
	var m sim.Model
	person := m.Kind("person")
	rate := person.Field("rate", sim.Type{Form: sim.NumberForm}, sim.Number(2))
	hunger := routine.AddNeed(&m, routine.Need{Name: "hunger", Kind: person, Rise: 8 * sim.Hour, Rate: rate})
	w := sim.New(&m, 1)
	var levels []float64
	step := func(wait sim.Time, f func()) {
		t.Helper()
		err := w.Advance(wait)
		if err == nil {
			err = w.Do(f)
		}
		snapshot, _ := w.Snapshot()
		if err == nil {
			w, _, err = sim.Restore(&m, snapshot)
		}
		if err != nil {
			t.Fatal(err)
		}
		level, left := hunger.Level(w.Nth(person, 0))
		if levels = append(levels, level); left != sim.Seconds((1-level)*4*3600) {
			t.Errorf("at %v, %v is left", level, left)
		}
	}
	relieve := func(amount float64) func() { return func() { hunger.Relieve(w.Nth(person, 0), amount) } }
	step(sim.Day, func() { w.Spawn(person) })
	step(sim.Hour, func() {})
	step(9*sim.Hour, relieve(0.5))
	step(0, relieve(-0.25))
	step(0, relieve(7))
	step(2*sim.Hour, func() { w.Nth(person, 0).Remove(); w.Spawn(person) })
	if want := []float64{0, 0.25, 0.5, 0.75, 0, 0}; !slices.Equal(levels, want) {
		t.Errorf("the levels are %v, not %v", levels, want)
	}
}
