package viewtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/folkwork/folkwork/examples"
)

func TestEveryExamplePlaysWithNoError(t *testing.T) {
	for _, name := range examples.Names() {
		t.Run(name, func(t *testing.T) {
			p := view(t, name)
			p.set("#speed", fmt.Sprint(4*p.ask("scene")["speed"].(float64)))
			p.click("#play")
			p.await(`!/^[01] event/.test($("#progress").textContent)`)
			p.ask("pause")
			eval[bool](p, `[...document.querySelectorAll("#overlay-list input:not(:checked)")].forEach((box) => box.click()), true`)
			p.press("n")
			p.theme("dark")
			for _, tab := range eval[[]string](p, `[...document.querySelectorAll("nav [role=tab]:not([hidden])")].map((tab) => tab.id).reverse()`) {
				eval[bool](p, fmt.Sprintf(`$("#%s").click(), true`, tab))
				p.await(fmt.Sprintf(`$("#" + $("#%s").getAttribute("aria-controls")).textContent.trim() || %[1]q === "tab-world"`, tab))
			}
			p.await(`new Set(new Uint32Array($("#canvas").getContext("2d").getImageData(0, 0, 900, 600).data.buffer)).size > 20`)
			if said := eval[string](p, `$("#toast").textContent + ($("#trouble").hidden ? "" : $("#trouble").textContent)`); said != "" {
				t.Errorf("the page says %q", said)
			}
		})
	}
}

func TestClickingAnAgentAndScrubbingBack(t *testing.T) {
	p := view(t, "duel")
	p.set("#speed", "0")
	p.click("#play")
	p.awaitText("#progress", "ended")
	end := p.ask("digest")["digest"]
	p.clickAt("#canvas", 0.65, 0.5)
	p.awaitText("#inspector", "warrior 2")

	p.scrub(1.25)
	p.awaitText("#progress", "replaying")
	if got, want := p.ask("digest")["digest"], output(t, folk("run", "duel", "--until", "1.25"))["digest"]; got != want {
		t.Errorf("scrubbed back, the digest is %v, want %v", got, want)
	}
	p.click("#play")
	if p.awaitText("#progress", "ended"); p.ask("digest")["digest"] != end {
		t.Error("played again, it ends otherwise")
	}
}

func TestADodgedBlowReplaysFromTheLog(t *testing.T) {
	p := view(t, "duel", "--until", "1")
	p.awaitText("#time", "1.00 s")
	if hp := p.query("world.hero.hp"); hp == 5.0 {
		t.Fatal("no blow lands in the first second")
	}
	p.scrub(0.38)
	p.press("d")
	p.eventually("the dodge", func() bool { return p.query("world.hero.action") == "dodge" })
	p.ask("run", object{"until": 0.7})
	if p.awaitText("#events", "miss"); p.query("world.hero.hp") != 5.0 {
		t.Error("the blow has landed")
	}

	p.press(" ") // and dodge again, whenever that may be
	p.await(`$("#play").ariaLabel === "Pause"`)
	p.press("d")
	p.click("#tab-setup")
	log := p.download("#input-log", "duel.jsonl")
	p.awaitText(".command", "digest")
	command, digest, _ := strings.Cut(eval[string](p, `$(".command").textContent`), " # digest ")
	args := strings.Fields(strings.NewReplacer("SCENARIO", "duel", "duel.jsonl", log).Replace(command))
	if got := output(t, folk(args[1:]...))["digest"]; got != digest || got != p.ask("digest")["digest"] {
		t.Errorf("%s ends on %v, and the page on %s", command, got, digest)
	}
}

func TestTheFieldColoursItsDuelsByWinner(t *testing.T) {
	p := view(t, "duel", "--set", "hp=2")
	p.click("#tab-field")
	wins := output(t, folk("estimate", "duel", "--set", "hp=2", "--runs", "120"))["measures"].(object)["hero_wins"].(object)["mean"].(float64)
	p.await(fmt.Sprintf(`$(".tally").textContent === "hero%.0fvillain%.0f"`, 120*wins, 120*(1-wins)))
	p.await(`new Set([...$(".plots").children].map((plot) => plot.style.background)).size === 2`)
	title := eval[string](p, `$(".plots button").title`)
	p.click(".plots button")
	p.eventually("the first duel", func() bool { return strings.HasPrefix(title, fmt.Sprintf("Seed %.0f:", p.ask("state")["seed"])) })
}

func TestWinningAnAuction(t *testing.T) {
	p := view(t, "auction", "--until", "55")
	p.awaitText("#time", "55.00 s")
	p.click("[data-table=products] input")
	p.press("uct 4")
	p.await(`$("[data-table=products] [aria-current=true]")?.textContent.includes("product 4")`)
	p.await(fmt.Sprintf(`$("[data-table=auctions] [aria-current=true]")?.dataset.key === "#%v"`, p.query("world.products[4].open[1].id")))
	p.set("[data-input=Bid] input", "9.5")
	p.click("[data-input=Bid] button")
	p.awaitText("[data-table=bids]", "you\t9.5")
	p.set("#speed", "0")
	p.click("#play")
	p.awaitText("#status", "your money\n0.5\nyour goods\n0.5")
	p.awaitText("[data-table=auctions]", "sold\t9.5\tyou")
}

func TestEditingAScriptIntoAnErrorAndBack(t *testing.T) {
	const script = "world.tick = action {prepare = 1,\n  act = function(me) me.n = me.n + 1 end}\n"
	dir := write(t, t.TempDir(), "s.lua", script,
		"world.yaml", "format: 1\nscript: s.lua\nworld: {fields: {n: number}, start: tick}\nuntil: 10\nview: {status: {n: world.n}}\n")
	p := view(t, dir, "--until", "3.5")
	p.awaitText("#status", "3")
	write(t, dir, "s.lua", strings.Replace(script, "+ 1", "+", 1))
	p.awaitText("#trouble", "s.lua:2")
	p.awaitText("#trouble", "me.n = me.n + end")
	write(t, dir, "s.lua", strings.Replace(script, "+ 1", "+ 100", 1))
	p.awaitText("#toast", "carried over at 3.5s")
	p.await(`$("#trouble").hidden`)
	p.scrub(5.5)
	p.awaitText("#status", "203")
}

func TestAUsersTextStaysText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	dir := write(t, t.TempDir(), "s.lua", `
		function setup() place(spawn("person", {name = params.name}), 1, 1) end
		person.talk = action {act = function(me) say(me, me.name) emit(me.name, me.name) print(me.name) return 9 end}
		function person.on.greet() end`,
		"world.yaml", strings.ReplaceAll(`
format: 1
name: "@"
about: "@"
script: s.lua
params: {name: {default: "@", about: "@"}}
map: {size: 3}
kinds: {person: {fields: {name: string}, start: talk}}
view:
  clock: params.name
  status: {"@": params.name}
  kinds: {person: {colour_by: name}}
  tables: {"@": {rows: all("person"), columns: {"@": row}}}
  inputs: [{label: "@", click: person, to: clicked, message: greet}]
`, "@", markup))
	p := view(t, dir)
	p.click("#step")
	for _, selector := range []string{"h1", "#about", "#time", "#status", "#legend", "#tables td", "#events"} {
		p.awaitText(selector, markup)
	}
	p.click("#canvas")
	p.awaitText("#offers", markup)
	p.awaitText("#inspector h2", markup)
	p.click("#tab-setup")
	if p.awaitText("#setup", markup); eval[bool](p, `$("img[src=x]") !== null`) {
		t.Error("the text has become an element")
	}
}

func TestSettingUpStudyingSavingAndLoading(t *testing.T) {
	p := view(t, "duel")
	p.click("#tab-setup")
	p.set("#setup [aria-label=cheat]", "0.5")
	p.eventually("the new param", func() bool { return p.query("world.hero.speed") == 12.5 })
	p.click("#step")
	p.awaitText("#progress", "1 event")
	save, digest := p.download("#save", "duel.folk"), p.ask("digest")["digest"]
	p.set("#seed", "9")
	p.awaitText("#progress", "0 events · seed 9")
	p.do(chromedp.SetUploadFiles("#load-file", []string{save}))
	if p.awaitText("#progress", "1 event · seed 1"); p.ask("digest")["digest"] != digest {
		t.Error("the loaded run differs from the saved one")
	}

	p.click("#tab-study")
	p.click("#estimate button")
	mean := output(t, folk("estimate", "duel", "--set", "cheat=0.5", "--runs", "200"))["measures"].(object)["hero_wins"].(object)["mean"]
	p.awaitText("#outcome figcaption", fmt.Sprint(mean, " ("))
	p.set("#tune [name=param]", "cheat")
	p.set("#tune [name=step]", "0.5")
	p.set("#tune [name=target]", "0.55")
	p.click("#tune > button")
	p.awaitText("#outcome", "The least that meets the goal is cheat = 0.5")
}
