package protocol

import (
	"reflect"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/why"
	"github.com/folkwork/folkwork/sim"
)

func (p party) why(agent int64) (e why.Explanation) {
	p.t.Helper()
	p.into(&e, "why", object{"agent": agent})
	return e
}

// traced explains an agent by a run that has been traced from its start.
func traced(t *testing.T, run *folkwork.Run, until sim.Time, agent int64) why.Explanation {
	tracer := why.Follow(run)
	tracer.Keep = func(a sim.Agent) bool { return a.ID() == agent }
	check(t, run.RunUntil(until))
	return tracer.Explain(agent)
}

func sameChain(t *testing.T, got, want why.Explanation) {
	t.Helper()
	if !reflect.DeepEqual(got, want) || len(want.Chain) == 0 {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func (p party) markNow() {
	m, err := p.inside.Mark()
	check(p.t, err)
	p.past.marks = append(p.past.marks, m)
}

func TestWhyFollowsAPlayedRun(t *testing.T) {
	p := opened(t, "duel")
	if first := p.why(1); first.Chain[0].Text != `The hero starts "fight".` {
		t.Errorf("before any event: %+v", first)
	}
	for i := range 12 {
		p.ask("advance", object{"by": 0.25})
		if i%4 == 1 {
			p.ask("apply", object{"to": "hero", "message": "dodge"})
		}
		for agent := range int64(2) {
			sameChain(t, p.why(agent+1), traced(t, plainRun(t, "duel", 1, p.run.Inputs()...), p.run.Now(), agent+1))
		}
	}
	p.refused(Invalid, "why", object{"agent": 3})
}

func TestWhyGoesBackAsFarAsItMust(t *testing.T) {
	p := opened(t, "clinic")
	for range 8 {
		p.ask("advance", object{"by": "4h"})
		p.markNow()
	}
	var patient int64
	for a := range p.world.Agents(nil) {
		patient = a.ID()
	}
	if p.ask("timeline", object{"agent": patient}); p.shadow.began == 0 {
		t.Error("a patient's stages take a replay of the whole run")
	}
	if soFar, _ := p.ask("why", object{"agent": 0, "within": 0.001})["so_far"].(object); soFar["partial"] != true {
		t.Errorf("before going further back, the world's chain is %v", soFar)
	}
	for _, agent := range []int64{patient, 0, 7, 3000} {
		slices := 0
		for p.ask("why", object{"agent": agent, "within": 0.001})["progress"] != nil {
			slices++
		}
		if agent == 7 && slices < 10 {
			t.Errorf("the whole run is replayed in %d slices", slices)
		}
		sameChain(t, p.why(agent), traced(t, plainRun(t, "clinic", 1), p.run.Now(), agent))
	}
}

func TestWhyReachesBehindASaveUnlessItIsPatched(t *testing.T) {
	p := opened(t, "duel")
	p.ask("advance", object{"by": 2})
	want, save := p.why(1), p.ask("save")["save"]
	p.ask("load", object{"save": save})
	sameChain(t, p.why(1), want)

	p.ask("load", object{"save": save, "params": object{"speed": 3}})
	if got := p.why(1); !got.Partial || len(got.Chain) != 1 || got.Chain[0].Time != 2 {
		t.Errorf("under a patch: %+v", got)
	}
}

func TestWhyOfAFailedRun(t *testing.T) {
	p := scripted(t, "kinds: {hen: {}}", `
		hen.lay = action {act = function() error("no eggs") end}
		function hen.on.dawn(me) start(me, "lay") end
		function setup() after(3, spawn("hen"), "dawn") end`)
	p.refused(RunFailed, "advance", object{"by": 5})
	if got := p.why(1); !strings.Contains(got.Chain[1].Text, `gets "dawn"`) {
		t.Errorf("%+v", got)
	}
}

func TestTimelineIsTheKernels(t *testing.T) {
	run, want := plainRun(t, "duel", 1), sim.Timeline{}
	run.Watch(want.Record)
	check(t, run.RunUntil(3*sim.Second))
	p := opened(t, "duel")
	p.ask("advance", object{"by": 3})
	var got struct {
		Stages []struct {
			Stage       string
			Start       float64
			End         *float64
			Interrupted bool
		}
	}
	if p.into(&got, "timeline", object{"agent": 2}); len(got.Stages) != len(want[2]) {
		t.Fatalf("%d stages, want %d", len(got.Stages), len(want[2]))
	}
	for i, s := range want[2] {
		g := got.Stages[i]
		if g.Stage != s.Stage || g.Start != s.Start.Seconds() || g.Interrupted != s.Interrupted || (g.End == nil) != (s.End == sim.Forever) {
			t.Errorf("stage %d is %+v, want %+v", i, g, s)
		}
	}
}

func TestLookingChangesNoRun(t *testing.T) {
	for _, name := range examples.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			watched, plain := opened(t, name), opened(t, name)
			slice := object{"by": min(plain.built.Until.Seconds()/40, 1800)}
			if plain.built.Until == sim.Forever {
				slice["by"] = 1
			}
			for range 3 {
				watched.ask("advance", slice)
				plain.ask("advance", slice)
				var views struct{ Views []struct{ Name string } }
				watched.into(&views, "networks")
				for _, view := range views.Views {
					watched.ask("ties", object{"view": view.Name})
				}
				for i, n := 0, watched.world.Count(nil); i < n; i += 1 + n/30 {
					agent := object{"agent": watched.world.Nth(nil, i).ID()}
					watched.ask("why", agent)
					watched.ask("timeline", agent)
					if watched.ask("inspect", agent)["mind"] == true {
						watched.ask("beliefs", agent)
					}
				}
			}
			if watched.digest() != plain.digest() {
				t.Error("the digests differ")
			}
		})
	}
}
