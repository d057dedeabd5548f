package viewtest

import (
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// crowd writes a scenario in which 10,000 agents walk about all the time.
func crowd(b *testing.B) string {
	return write(b, b.TempDir(), "s.lua", `
		function setup()
		  for i = 1, 10000 do place(spawn("walker", {team = i % 4}), random.tile("walker")) end
		end
		local function near(x, side) return math.min(math.max(x + random.integer(-12, 12), 0), side - 1) end
		walker.stroll = action {act = function(me) return walk(me, near(me.x, 240), near(me.y, 160)) end}`,
		"world.yaml", `
format: 1
script: s.lua
map: {size: [240, 160]}
kinds: {walker: {fields: {team: number}, body: {speed: 1.4}, start: stroll}}
until: 40m
measures: {east: 'mean("walker", function(me) return me.x end)'}
view: {speed: 1, kinds: {walker: {colour_by: team}}}
`)
}

// BenchmarkPage gives the CPU time of all of the page's script, for each frame that it draws
// with 10,000 moving agents in view. It counts only the draws that follow a frame from the
// server, and so have had all of its agents to decode.
func BenchmarkPage(b *testing.B) {
	p := view(b, crowd(b))
	p.click("#play")
	p.awaitText("#legend", "2,500")
	eval[bool](p, `import("./mirror.js").then(({Mirror}) => import("./scenery.js").then(({Scenery}) => {
		const {take} = Mirror.prototype, {draw} = Scenery.prototype;
		let news = false;
		globalThis.drawn = 0;
		Mirror.prototype.take = function (frame) { news = frame.agents?.length > 9000 * 20 * 4 / 3; take.call(this, frame) };
		Scenery.prototype.draw = function () { drawn += news; news = false; draw.call(this) };
		return true;
	}))`)
	_, err := chromedp.Call(p.ctx, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	check(b, err)
	script := func() (seconds float64) {
		all, err := chromedp.Call(p.ctx, performance.GetMetrics, cdp.Empty{})
		check(b, err)
		for _, m := range all.Metrics {
			if m.Name == "ScriptDuration" {
				seconds = m.Value
			}
		}
		return seconds
	}
	p.await("drawn > 20")
	before, first := script(), eval[float64](p, "drawn")
	for b.Loop() {
		time.Sleep(10 * time.Second)
	}
	b.ReportMetric(1000*(script()-before)/(eval[float64](p, "drawn")-first), "script-ms/frame")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkWatching plays the crowd to its end as fast as it goes, with the page open on all of it,
// and compares the server's CPU time with that of folk run. The two run at once, so that the
// browser and whatever else the machine is doing weigh on both alike.
func BenchmarkWatching(b *testing.B) {
	dir := crowd(b)
	cpu := func(cmd *exec.Cmd) float64 {
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	var plainCPU, watchedCPU float64
	for b.Loop() {
		p, plain := view(b, dir), folk("run", dir)
		p.set("#speed", "0")
		p.click("#play")
		want := output(b, plain)["digest"]
		for p.ask("state")["done"] != true {
			time.Sleep(250 * time.Millisecond)
		}
		if p.ask("digest")["digest"] != want {
			b.Fatal("the watched run differs")
		}
		p.do(chromedp.Navigate("about:blank"))
		p.stop()
		plainCPU, watchedCPU = plainCPU+cpu(plain), watchedCPU+cpu(p.cmd)
	}
	b.ReportMetric(watchedCPU/plainCPU, "x-cpu")
	b.ReportMetric(0, "ns/op")
}
