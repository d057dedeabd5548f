package folkwork_test

import (
	"bytes"
	"slices"
	"sync"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/examples"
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
	{"duel", nil, nil, "da206ba2248c5c39287b6446cfcdc372"},
	{"duel", params{"cheat": 0.6, "hp": 30}, every(700*sim.Millisecond, 40, "hero", "dodge"), "0c8a6d1ed8c2c7d46d238bef22dc174b"},
	{"queue", nil, nil, "3abe49fde08dbf1f2a4fc5bdc0f9d4a1"},
	{"walkers", nil, every(7300*sim.Millisecond, 50, "walker", "shout"), "69a730a5b590b6af98383eb3a373ee43"},
	{"clinic", params{"patients": 1000}, nil, "c8acd721c899e2249ffcd9698875ead6"},
	{"clinic", params{"patients": 4000, "patience": 200, "urgent": 0.3, "preempt": true, "night": 1}, nil, "5b0888fac066abb014fbe147bf7be778"},
	{"auction", params{"reserve": 4, "raise": 0.05}, []folkwork.Input{{Time: 45 * sim.Second, To: "player", Message: "bid", Args: []any{1, 5.6}}}, "16432f8124c9a532609b2da3755d6d78"},
	{"hole", params{"falls": 8}, nil, "9f7c44f32cd3f92304ec2fbe377fea0c"},
	{"schelling", nil, nil, "32ab5d7d9f73894d70cd5d54435f0da9"},
	{"flocking", nil, nil, "d3e159715cab54c87d3faef1105da1c7"},
	{"wolfsheep", nil, nil, "5cdef330049dd293f0d081f8a409c1e4"},
	{"epidemic", nil, nil, "5a1072a0506e21211e817e4f285663e1"},
	{"comfort", params{"agent": "monster", "drive": 0.5, "spread": "all_round"}, nil, "d4e6e191ebbd4880a4356e7a393a78fa"},
	{"wildfire", params{"pace": 1.3}, nil, "4f9c6400a912d3c521b8fe838320b1ae"},
	{"town", nil, nil, "0a0eb78deedcf8235533ff751c57548c"},
	{"hunt", nil, nil, "6e7cf14e86e89625828c3fb312bbe048"},
	{"village", params{"people": 70, "days": 2.3, "years": 0.5, "watchmen": 1}, every(5*sim.Hour, 4, "player", "plant"), "c00deb096dceacdd5634c7d2f1a0ab4b"},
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

// Under the race detector, this shows that runs only read what they share.
func TestConcurrentRunsShareAScenario(t *testing.T) {
	for _, p := range pinned {
		sc := example(t, p.example, p.params)
		var digests [3]string
		var runs sync.WaitGroup
		for i := range digests {
			runs.Go(func() {
				run := sc.Start(1)
				if err := run.RunUntil(min(sc.Until()/20, 3*sim.Hour)); err != nil {
					t.Error(err)
				}
				digests[i] = run.Digest()
			})
		}
		if runs.Wait(); digests[0] != digests[1] || digests[0] != digests[2] {
			t.Errorf("%s ends on %v", p.example, digests)
		}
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
	if testing.Short() {
		return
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
	watched.Watch(func(sim.Record) {})
	watched.Record(func(folkwork.Sample) error { return nil })
	same("watched and recorded", watched)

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
