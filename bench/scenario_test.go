package bench

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/sim"
)

func must(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

func example(tb testing.TB, name string, params map[string]any) *folkwork.Scenario {
	sc, err := folkwork.LoadFS(examples.FS, name, folkwork.Settings{Params: params})
	must(tb, err)
	return sc
}

func written(tb testing.TB, yaml, lua string) *folkwork.Scenario {
	files := fstest.MapFS{"world.yaml": {Data: []byte("script: main.lua\n" + yaml)}, "main.lua": {Data: []byte(lua)}}
	sc, err := folkwork.LoadFS(files, ".", folkwork.Settings{})
	must(tb, err)
	return sc
}

func liveBytes() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// Each sleeper has four fields, and an event pending for when it wakes.
func TestAMillionSleepingAgentsTake300BytesEach(t *testing.T) {
	sc := written(t, "kinds: {sleeper: {fields: {a: number, b: number, c: bool, d: sleeper}, start: sleep}}", `
		function setup() for _ = 1, 1e6 do spawn("sleeper") end end
		sleeper.sleep = action {act = function() return days(1) + random.exp(1) end}`)
	before, run := liveBytes(), sc.Start(1)
	must(t, run.RunUntil(sim.Hour))
	each := (liveBytes() - before) / 1e6
	if t.Logf("%.0f bytes each", each); each > 300 || run.Events() != 1e6 {
		t.Errorf("after %d events", run.Events())
	}
}

func TestAMillionPeopleWithTenMillionLinksFitInAGigabyte(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(30)) // as folk has it
	run := example(t, "epidemic", map[string]any{"people": 1e6, "degree": 20}).Start(1)
	must(t, run.RunUntil(sim.Second))
	links, err := run.Query("networks.contacts.links")
	must(t, err)
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	if t.Logf("%.0f links in %.0f MB, with at most %d MB taken from the system", links.Number(), liveBytes()/1e6, m.Sys/1e6); m.Sys > 1e9 || links.Number() < 9.9e6 {
		t.Fail()
	}
	runtime.KeepAlive(run)
}

// BenchmarkCrowds gives the time of ten simulated seconds of walking and seeing, set-up
// included, at one agent to 25 tiles.
func BenchmarkCrowds(b *testing.B) {
	var rounds []func() float64
	for _, people := range []int{10_000, 100_000} {
		run := written(b, fmt.Sprintf(`
params: {people: %d}
map: {size: math.floor(5 * math.sqrt(params.people))}
kinds: {walker: {fields: {met: number}, body: {speed: 1.4, sight: 5}, start: stroll}}
until: 10`, people), `
			local side = map_size()
			function setup() for _ = 1, params.people do place(spawn("walker"), random.tile("walker")) end end
			local function nearby(x) return math.max(0, math.min(side - 1, x + random.integer(-8, 8))) end
			walker.stroll = action {prepare = function() return random.exp(2) end, act = function(me)
				local x, y = tile(me)
				return walk(me, nearby(x), nearby(y))
			end}
			function walker.on.appear(me) me.met = me.met + 1 end`).Start(0)
		rounds = append(rounds, func() float64 {
			run.Reset(run.Seed() + 1)
			must(b, run.Finish())
			return 1
		})
	}
	compare(b, "run", []string{"10k", "100k"}, rounds)
}
