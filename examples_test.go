package folkwork_test

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

type params = map[string]any

func every(gap sim.Time, n int, to, message string) (inputs []folkwork.Input) {
	for i := range n {
		inputs = append(inputs, folkwork.Input{Time: sim.Time(i+1) * gap, To: to, Message: message})
	}
	return inputs
}

// pinned has at least one run of every example. A digest may change only with a
// change that is meant to alter runs.
var pinned = []pinnedRun{
	{"duel", nil, nil, "05860cb91d71f88b2696fe7bde1fc078"},
	{"duel", params{"cheat": 0.6, "hp": 30}, every(700*sim.Millisecond, 40, "hero", "dodge"), "59efaee74c49820430dbc5388f89ffb4"},
	{"queue", nil, nil, "b62d8215aeb95d0cbd6d0bf8878b474c"},
	{"walkers", nil, every(7300*sim.Millisecond, 50, "walker", "shout"), "36ea764ca3b9d67837f4e9a81d4594ed"},
	{"clinic", params{"patients": 1000}, nil, "468e37b61489f9bda77ac10f1305f9ae"},
	{"clinic", params{"patients": 4000, "patience": 200, "urgent": 0.3, "preempt": true, "night": 1}, nil, "a7053b09b11f54b3c72b579071dba572"},
	{"auction", params{"reserve": 4, "raise": 0.05}, []folkwork.Input{{Time: 45 * sim.Second, To: "player", Message: "bid", Args: []any{1, 5.6}}}, "113833eabd923f59323d453eceb8b7b3"},
	{"epidemic", nil, nil, "f710c3a736be5aba97440c68b0be4178"},
}

type pinnedRun struct {
	example string
	params  params
	inputs  []folkwork.Input
	digest  string
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func example(t testing.TB, name string, p params) *folkwork.Scenario {
	t.Helper()
	sc, err := folkwork.LoadFS(examples.FS, name, folkwork.Settings{Params: p})
	check(t, err)
	check(t, sc.Doubts())
	return sc
}

func resumed(t *testing.T, run *folkwork.Run, patch folkwork.Patch) *folkwork.Run {
	t.Helper()
	var save bytes.Buffer
	check(t, run.Save(&save))
	next, err := folkwork.Resume(&save, patch)
	check(t, err)
	return next
}

func TestEveryExampleIsPinned(t *testing.T) {
	for _, name := range examples.Names() {
		if !slices.ContainsFunc(pinned, func(p pinnedRun) bool { return p.example == name }) {
			t.Errorf("%s has no pinned digest", name)
		}
		if _, err := examples.FS.ReadFile(name + "/README.md"); err != nil {
			t.Error(err)
		}
	}
}

func TestPinnedDigests(t *testing.T) {
	for _, p := range pinned {
		t.Run(p.example, func(t *testing.T) {
			t.Parallel()
			p.holds(t)
		})
	}
}

// holds takes a run to its end by every road, and expects the same digest.
func (p pinnedRun) holds(t *testing.T) {
	const seed = 7
	sc, r := example(t, p.example, p.params), chance.New(1)
	feed := func(run *folkwork.Run) *folkwork.Run {
		for _, in := range p.inputs {
			check(t, run.Send(in))
		}
		return run
	}
	plain := feed(sc.Start(seed))
	check(t, plain.Finish())
	if plain.Digest() != p.digest {
		t.Errorf("the digest is %s, and %s is pinned", plain.Digest(), p.digest)
	}
	same := func(how string, run *folkwork.Run) {
		t.Helper()
		check(t, run.Finish())
		if run.Digest() != plain.Digest() || run.Events() != plain.Events() || !run.Done() {
			t.Errorf("%s, the run differs: %d events by %v, against %d by %v", how, run.Events(), run.Now(), plain.Events(), plain.Now())
		}
	}
	// moments returns about n uneven times within the run, some of them whole seconds.
	moments := func(n int) (times []sim.Time) {
		for now := sim.Time(0); now < plain.Now(); now += sim.Time(r.Exp(float64(n) / float64(plain.Now()+1000))) {
			times = append(times, now-now%[]sim.Time{1, sim.Second}[r.IntN(2)])
		}
		return slices.Sorted(slices.Values(times))
	}

	watched := feed(sc.Start(seed))
	trace, story := store.Trace(io.Discard), store.Story(io.Discard)
	watched.Watch(func(r sim.Record) { trace(r); story(r) })
	watched.Record(func(folkwork.Sample) error { return nil })
	same("traced and recorded", watched)

	sliced := feed(sc.Start(seed))
	for _, moment := range moments(50) {
		check(t, sliced.Advance(moment-sliced.Now()))
		for i := range sc.Measures() {
			_, err := sliced.Measure(i)
			check(t, err)
		}
	}
	same("in uneven slices, and measured after each", sliced)

	broken := feed(sc.Start(seed))
	for _, moment := range moments(12) {
		check(t, broken.RunUntil(moment))
		broken = resumed(t, broken, folkwork.Patch{})
	}
	same("saved and resumed", broken)

	reused := sc.Start(seed + 1)
	check(t, reused.Finish())
	reused.Reset(seed)
	same("after a reset", feed(reused))

	played := sc.Start(seed)
	for _, in := range p.inputs {
		if check(t, played.Advance(in.Time-played.Now())); played.Now() == in.Time {
			check(t, played.Send(in))
		}
	}
	same("with its input sent as it played", played)
}
