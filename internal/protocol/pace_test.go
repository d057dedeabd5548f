package protocol

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

func TestAWorldPlaysAtItsSpeedAndEndsAsARunDoes(t *testing.T) {
	v := viewing(t, "queue")
	v.ask("play", object{"speed": 0.01})
	began := *v.now
	v.idle(time.Minute)
	if got, want := v.run.Now().Seconds(), 0.01*(*v.now-began).Seconds(); math.Abs(got-want) > 0.01*want {
		t.Errorf("it has played to %v, want %v", got, want)
	}
	v.ask("play", object{"until": 100})
	for v.Tick() != rest {
	}
	if f := v.frame(); f.Time != 100 || f.Playing || f.Ended {
		t.Errorf("playing until 100 gives %+v", f)
	}
	v.ask("play")
	for v.Tick() != rest {
	}
	plain := plainRun(t, "queue", 1)
	if check(t, plain.Finish()); plain.Digest() != v.digest() || !v.frame().Ended {
		t.Errorf("it ends at %v, and a plain run at %v", v.run.Now(), plain.Now())
	}
}

func TestAStepIsOneEvent(t *testing.T) {
	v := viewing(t, "duel")
	for want := 1.0; want <= 10; want++ {
		if got := v.ask("step")["events"]; got != want {
			t.Fatalf("step %v leaves %v events", want, got)
		}
	}
}

func TestABusySessionAsksItsWatchersToWait(t *testing.T) {
	v := viewing(t, "clinic")
	for range 100 {
		if wait := v.frame().Wait; wait != 0 {
			t.Fatalf("a paused session asks for %d ms", wait)
		}
	}
	v.ask("play")
	v.frame()
	for range 100 {
		v.ask("panel")
	}
	if f := v.frame(); f.Wait < 1000 || f.Agents != nil {
		t.Errorf("after 100 ms of watching, a busy session asks for %d ms, and draws %v", f.Wait, f.Agents)
	}
}

func TestAnyMomentCanBeSoughtAndPlayedFrom(t *testing.T) {
	v, luck := viewing(t, "walkers"), chance.New(3)
	for range 40 {
		v.ask("play", object{"speed": 20})
		v.idle(time.Second)
		horizon := v.frame().Horizon
		to := sim.Seconds(horizon * (1 - luck.Float64()*luck.Float64()*luck.Float64()))
		if v.ask("seek", object{"time": to.Seconds()}); v.run.Now() != to {
			t.Fatalf("seeking %v arrives at %v", to, v.run.Now())
		} else if v.ask("pause"); replayed(t, "walkers", v.run).Digest() != v.digest() {
			t.Fatalf("at %v it differs from a replay of its input", to)
		}
		if luck.Float64() < 0.5 {
			v.ask("act", object{"input": 0})
			if inputs := v.run.Inputs(); inputs[len(inputs)-1].Time != to || v.frame().Horizon != to.Seconds() {
				t.Fatalf("input at %v leaves the future: %v", to, inputs)
			}
		}
	}
	if len(v.past.marks) < 3 || len(v.run.Inputs()) < 3 {
		t.Errorf("there are only %d marks and %d inputs", len(v.past.marks), len(v.run.Inputs()))
	}
	if v.ask("seek", object{"time": "9d"}); v.run.Now() != v.past.horizon {
		t.Errorf("seeking the future arrives at %v", v.run.Now())
	}
}

func TestTheSeriesHasTheMeasuresOfAPlainRun(t *testing.T) {
	v := viewing(t, "queue")
	v.ask("play", object{"speed": 60})
	v.idle(100 * time.Second)
	var series struct {
		Names   []string
		Samples [][]float64
	}
	v.into(&series, "series")
	if n := len(series.Samples); n < maxSamples/4 || n > maxSamples+1 || series.Names[0] != "served" {
		t.Fatalf("there are %d samples of %v", n, series.Names)
	}
	plain := plainRun(t, "queue", 1)
	for _, sample := range series.Samples {
		check(t, plain.RunUntil(sim.Seconds(sample[0])))
		if served, _, _ := plain.MeasureNumber(0); served != sample[1] {
			t.Fatalf("at %v the series has %v served, want %v", sample[0], sample[1], served)
		}
	}
}

const (
	counterYAML = "format: 1\nscript: s.lua\nparams: {by: 1}\nworld: {fields: {n: number}, start: tick}\n"
	counterLua  = "world.tick = action {prepare = 1,\n  act = function(me) me.n = me.n + params.by end}\n"
)

func TestEditsReachTheRunningWorld(t *testing.T) {
	dir := t.TempDir()
	v := newViewer(t, onDisk(t, dir, "world.yaml", counterYAML, "s.lua", counterLua))
	edit := func(files ...string) readFrame {
		onDisk(t, dir, files...)
		v.idle(time.Second)
		return v.frame()
	}
	expect := func(by, want float64) {
		t.Helper()
		if v.ask("advance", object{"by": by}); v.ask("query", object{"expression": "world.n"})["value"] != want {
			t.Fatalf("at %v the count is %v, want %v", v.run.Now(), v.ask("query", object{"expression": "world.n"}), want)
		}
	}
	expect(2.5, 2)

	f := edit("s.lua", strings.Replace(counterLua, "me.n +", "me.n + +", 1))
	if f.Problem == nil || f.Problem.Problems[0].Line != 2 {
		t.Fatalf("a slip gives %+v", f.Problem)
	}
	expect(1, 3) // by the old files
	if f = edit("s.lua", counterLua); f.Problem != nil || f.Start != 0 {
		t.Fatalf("undoing it gives %+v", f)
	}

	if f = edit("s.lua", `local by = require "more"`+"\n"+strings.Replace(counterLua, "params.by", "by", 1)); f.Problem == nil {
		t.Fatal("a missing module is no problem")
	} else if f = edit("more.lua", "return 10"); f.Problem != nil || !f.Fresh || f.Time != 3.5 {
		t.Fatalf("adding it gives %+v", f)
	}
	expect(1, 13)

	edit("more.lua", "return 'ten'")
	v.ask("play", object{"speed": 1, "until": 5.5})
	if f = edit(); f.Failure == nil || f.Time != 5 {
		t.Fatalf("a fault in running gives %+v", f)
	}
	edit("s.lua", counterLua)
	if f = edit(); f.Failure != nil || f.Time != 5.5 {
		t.Fatalf("mending it gives %+v", f)
	}
	expect(0, 14)

	v.ask("reload", object{"params": object{"by": 100}})
	expect(1, 114)
	if f = edit("world.yaml", strings.Replace(counterYAML, "n: ", "sum: ", 1), "s.lua", strings.ReplaceAll(counterLua, ".n", ".sum")); f.Problem == nil {
		t.Fatal("a field is dropped unasked")
	}
	changes := v.ask("reload", object{"allow_loss": true})["changes"].([]any)
	if !slices.ContainsFunc(changes, func(c any) bool { return strings.Contains(c.(string), "dropped") }) || v.frame().Problem != nil {
		t.Errorf("allowing the loss gives %v", changes)
	}
}

func TestAPlayingWorldWithNothingPendingGoesOnAtInput(t *testing.T) {
	v := newViewer(t, onDisk(t, t.TempDir(), "world.yaml", "format: 1\nscript: s.lua", "s.lua",
		`function world.on.knock(me) after(3, me, "open") end function world.on.open() end`))
	v.ask("play", object{"speed": 10})
	v.idle(time.Second)
	v.ask("apply", object{"message": "knock"})
	if v.idle(5 * time.Second); v.run.Now() != 3*sim.Second || !v.frame().Ended {
		t.Errorf("it has got to %v", v.run.Now())
	}
}
