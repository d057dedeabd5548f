package bench

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/folkwork/folkwork"
)

// sensing starts a town of one agent to 25 tiles, with walls on a twentieth of them. Each
// agent walks, looks, smells and listens twice a second, and scans for contacts once.
func sensing(tb testing.TB, people, seconds int) *folkwork.Run {
	return written(tb, fmt.Sprintf(`
params: {people: %d}
map: {size: math.floor(5 * math.sqrt(params.people))}
senses: {smell: {range: 6}, sound: {through: 0.5, range: 8}}
beliefs: {rules: paper1, scan: 1, within: 3}
kinds: {walker: {fields: {sensed: number}, body: {speed: 1.4, sight: 8, cone: 180, odour: 8, noise: 4}, start: stroll}}
until: %d`, people, seconds), `
		local side = map_size()
		function setup()
			for _ = 1, side * side / 20 do set_terrain(random.integer(0, side - 1), random.integer(0, side - 1), "wall") end
			for _ = 1, params.people do place(spawn("walker"), random.tile("walker")) end
		end
		local function nearby(x) return math.max(0, math.min(side - 1, x + random.integer(-8, 8))) end
		walker.stroll = action {prepare = function() return random.exp(2) end, act = function(me)
			local x, y = tile(me)
			return walk(me, nearby(x), nearby(y))
		end}
		local function note(me) me.sensed = me.sensed + 1 end
		walker.on.appear, walker.on.smell, walker.on.noise = note, note, note`).Start(1)
}

// BenchmarkSensing gives the time of five simulated seconds, set-up included.
func BenchmarkSensing(b *testing.B) {
	var rounds []func() float64
	for _, people := range []int{1_000, 10_000} {
		run := sensing(b, people, 5)
		rounds = append(rounds, func() float64 {
			run.Reset(run.Seed() + 1)
			must(b, run.Finish())
			return 1
		})
	}
	compare(b, "run", []string{"1k", "10k"}, rounds)
}

func TestSensingAgentsTakeAtMost32KBEach(t *testing.T) {
	const people = 200
	before, run := liveBytes(), sensing(t, people, 150)
	must(t, run.Finish())
	each := (liveBytes() - before) / people
	ties, err := run.Query(`mean("walker", function(me) return #beliefs(me, "friendship") + #beliefs(me, "coworkers") end)`)
	must(t, err)
	if t.Logf("%.0f bytes each, with %.0f of 192 ties held", each, ties.Number()); each > 32_000 || ties.Number() < 150 {
		t.Fail()
	}
	runtime.KeepAlive(run)
}
