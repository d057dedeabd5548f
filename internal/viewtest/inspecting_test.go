package viewtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// texts returns the text of all that a selector picks, folded away or not.
func (p tab) texts(selector string) []string {
	p.t.Helper()
	return eval[[]string](p, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((element) => element.textContent)`, selector))
}

// find chooses someone in the Networks tab, by keyboard.
func (p tab) find(text string) {
	p.t.Helper()
	p.click(".finder input")
	p.press(text)
	p.await(`$(".finder-list:not([aria-busy]) a")?.checkVisibility()`)
	p.press(kb.ArrowDown + kb.Enter)
}

// awaitInk waits until a settled network has been drawn with some of a colour.
func (p tab) awaitInk(graph, variable string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`$(%q)?.dataset.settled === "true" && ((canvas, ink) => {
		const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
		return data.some((alpha, i) => i %% 4 === 3 && alpha > 100 && ink.every((x, c) => Math.abs(data[i - 3 + c] - parseInt(x, 16)) < 6));
	})($(%[1]q).firstChild, getComputedStyle(document.body).getPropertyValue(%q).match(/\w\w/g))`, graph, variable))
}

func TestTheInspectorTellsWhatFolkWhyDoes(t *testing.T) {
	p := view(t, "duel", "--until", "2")
	p.awaitText("#time", "2.00 s")
	p.click("#tab-inspector")
	p.awaitText(".inspector-fields", "the hero")
	eval[bool](p, `$(".inspector-fields [data-agent]").focus(), true`)
	p.press(kb.Enter)
	p.awaitText("#inspector h2", "hero")
	p.awaitText(".inspector-stages [aria-current=step]", fmt.Sprint(p.query("world.hero.stage")))
	p.awaitText(".inspector-fields", fmt.Sprintf("hp\n%.4g", p.query("world.hero.hp")))

	var want []string
	var hit float64
	for _, step := range output(t, folk("why", "duel", "hero", "2"))["chain"].([]any) {
		want = append(want, strings.ReplaceAll(step.(object)["text"].(string), `"`, ""))
		if step.(object)["type"] == "message" {
			hit = step.(object)["time"].(float64)
		}
	}
	p.eventually(fmt.Sprint("the chain ", want), func() bool { return slices.Equal(p.texts(".chain p"), want) })
	p.await(`document.querySelectorAll(".timeline-cut").length === 1`)

	p.click(fmt.Sprintf(`.chain [data-seek="%v"]`, hit))
	p.eventually("the moment of the hit", func() bool { return p.ask("state")["time"] == hit })
	p.awaitText(".chain li", "is interrupted")
	p.click(`.chain [data-agent="2"]`)
	p.awaitText("#inspector h2", "villain")
}

func TestTheInspectorFollowsAnAgentToItsEnd(t *testing.T) {
	dir := write(t, t.TempDir(), "world.yaml", "format: 1\nscript: s.lua\nuntil: 9\nkinds: {hen: {}}\nworld: {fields: {hen: hen}}", "s.lua", `
		hen.scratch, hen.peck = action {act = 2}, action {act = 2}
		hen.planner = htn {goal = "dine", tasks = {dine = {{"scratch", {"peck", "corn"}}}}}
		function hen.on.fox(me) remove(me) end
		function setup() world.hen = spawn("hen") after(5, world.hen, "fox") end`)
	p := view(t, dir, "--until", "1")
	p.awaitText("#time", "1.00 s")
	p.click("#tab-inspector")
	p.click(".inspector-fields [data-agent]")
	p.awaitText(".inspector-plan", "Then peck (corn)")
	p.awaitText(".chain", "makes the plan scratch > peck")
	p.set("#speed", "0")
	p.click("#play")
	p.awaitText(".inspector-head", "gone")
	p.awaitText(".chain", "The hen gets fox from the world, after a delay of 5s, and is gone.")
}

func TestWalkingThroughALargeSociety(t *testing.T) {
	p := view(t, "medieval", "--set", "people=3000")
	p.awaitText(".networks-foot", "500 of 3,000")
	p.awaitInk(".graph", "--muted")

	const query = "age > 50, married"
	elder := p.ask("find_members", object{"view": "society", "text": query})["nodes"].([]any)[0].(object)
	life := p.ask("life", object{"person": elder["id"]})
	ties := life["ties"].([]any)
	p.find(query)
	p.awaitText(".life-portrait", life["story"].(object)["portrait"].(string))
	p.click("[data-layout=forces]")
	p.click(`[data-size="100"]`)
	p.awaitText(".networks-foot", "100 of 3,000")
	p.awaitText(".graph[data-settled=true] .graph-caption", elder["name"].(string))

	p.click("[data-layout=person]")
	p.awaitText(".networks-foot", fmt.Sprint(len(ties)+1, " of 3,000, around ", elder["name"]))
	p.click(`[data-kind="society spouse"]`)
	p.awaitText(".networks-foot", fmt.Sprint(len(ties), " of 3,000"))
	p.click(`[data-kind="society spouse"]`)
	p.awaitText(".networks-foot", fmt.Sprint(len(ties)+1, " of 3,000"))

	// The spouse sits straight above.
	spouse := ties[0].(object)["name"].(string)
	eval[bool](p, `$(".graph").focus(), new Promise((done) => requestAnimationFrame(() => done(true)))`)
	p.press(kb.ArrowUp + kb.ArrowUp)
	p.awaitText(".graph-caption", spouse)
	p.press(kb.Enter)
	p.awaitText(".networks-foot", "around "+spouse)

	p.click("[data-layout=family]")
	p.click(fmt.Sprintf(`.family [data-person="%v"]`, elder["id"]))
	p.awaitText(".networks-foot", fmt.Sprint("the family of ", elder["name"]))
}

func TestWrongBeliefsAreMarkedAndNamesStayText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	dir := write(t, t.TempDir(), "world.yaml", `
format: 1
script: s.lua
kinds: {folk: {fields: {name: string}}}
networks: [friendship]
beliefs: {rules: {layers: {friendship: {}}, hearsay: {trust: 1}}}`, "s.lua", `
		folk.fume = action {}
		function folk.on.tale(me) start(me, "fume", sender().name) end
		function folk.on.gossip(me, other, about) tell(me, other, "friendship", me, about) send(other, "tale") end
		function setup()
			local ada, bea, liar = spawn("folk", {name = "Ada"}), spawn("folk", {name = "Bea"}), spawn("folk", {name = "`+markup+`"})
			link(networks.friendship, ada, bea)
			believe(ada, "friendship", ada, bea, 5)
			believe(liar, "friendship", liar, bea, 5)
			after(1, liar, "gossip", ada, bea)
		end`)
	p := view(t, dir)
	p.click("#tab-networks")
	p.awaitText(".networks-foot", "all 3, with 1 tie")
	p.click("[data-view=beliefs]")
	p.awaitText(".networks-aside", "1 belief of friendship among these people, 0 of them wrong")

	p.ask("run", object{"until": 2})
	p.awaitText(".beliefs [data-wrong=true]", markup+" → Bea")
	p.awaitText(".beliefs [data-wrong=true]", "told by "+markup)
	p.awaitInk(".minds .graph", "--bad")
	p.theme("dark")
	p.await(`document.documentElement.dataset.theme === "dark"`)
	p.awaitInk(".minds .graph", "--bad")

	p.find("img")
	p.awaitText(".minds figcaption", markup)
	p.find("ada")
	p.click("#tab-world")
	p.awaitText(".inspector-action", markup)
	if p.awaitText(".chain", "gets tale from "+markup); eval[bool](p, `$("img[src=x]") !== null`) {
		t.Error("the text has become an element")
	}
}
