package folkwork_test

import (
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
)

// outcome runs a scenario to its end, and returns what it printed and then its error.
func outcome(yaml, script string) string {
	var out strings.Builder
	sc, err := folkwork.LoadFS(files("world.yaml", yaml+"\nscript: main.lua\nuntil: 3", "main.lua", script), ".", folkwork.Settings{})
	if err == nil {
		run := sc.Start(1)
		run.OnPrint(func(line string) { out.WriteString(line + "\n") })
		err = run.Finish()
	}
	if err != nil {
		out.WriteString(err.Error())
	}
	return out.String()
}

func TestSensesFollowTheirSettingsAndRefuseBadOnes(t *testing.T) {
	const (
		hares = "\nmap: {size: 9}\nkinds: {hare: {body: {odour: 12}}}"
		sniff = `function setup() local me = spawn("hare") place(me, 0, 0) place(spawn("hare"), 3, 0) place(spawn("hare"), 0, 0)
			print("smelt", smell(me, "hare")) smell(me, "har") end`
	)
	for yaml, want := range map[string]string{
		"senses: {smell: {law: inverse, fade: 4}}" + hares:  "smelt\t4\n", // 12/(4·3) + 12/(4·1)
		"senses: {smell: {range: 2}}" + hares:               "smelt\t12\n",
		"senses: {}" + hares:                                `no body has the scent "har"; did you mean "hare"`,
		"senses: {smell: {law: invers}}" + hares:            `did you mean "inverse"`,
		"senses: {smell: {fade: 0.5}}" + hares:              "world.yaml:1:24:",
		"senses: {sound: {through: 2}}" + hares:             "world.yaml:1:27:",
		"senses: {sound: {range: 1e9}}" + hares:             "world.yaml:1:25:",
		"senses: {sound: {speech: 3}}" + hares:              "expected true or false",
		"senses: {sound: {tiles: {floor: 1}}}" + hares:      `no opaque type of tile "floor"`,
		"senses: {sound: {speech: true}}":                   "senses need a map",
		"kinds: {hare: {body: {cone: 0}}}\nmap: {size: 9}":  "world.yaml:1:29:",
		"kinds: {hare: {body: {noise: x}}}\nmap: {size: 9}": `no number field "x"`,
	} {
		if got := outcome(yaml, sniff); !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s\nwant %q", yaml, got, want)
		}
	}
}

// Queries answer from an index, and single questions from the bodies themselves.
func TestACrowdSensesWhatEachPairDoes(t *testing.T) {
	got := outcome(`
map: {size: 24, areas: [{outline: [[5.2, 5.1], [14.3, 7.7], [9.1, 12.2]]}]}
senses: {sound: {through: 0.5}}
world: {fields: {seen: number, heard: number}}
kinds: {ant: {body: {speed: 3, sight: 7, cone: 100, noise: 2, look: 0.3}, start: roam}}`, `
		function setup()
			for _ = 1, 50 do set_terrain(random.integer(0, 23), random.integer(0, 23), "wall") end
			for _ = 1, 40 do place(spawn("ant"), random.tile("ant")) end
		end
		ant.roam = action {prepare = function() return random.exp(2) end, act = function(me) return walk(me, random.tile("ant")) end}
		function ant.on.look(me)
			local seen = count("ant", function(other) return other ~= me and sees(me, other) end)
			local heard = count("ant", function(other) return other ~= me and hears(me, other, loudness(other)) end)
			assert(seen == #visible(me) and heard == #audible(me))
			world.seen, world.heard = world.seen + seen, world.heard + heard
			if now() == 3 and me.id == 1 then print(world.seen > 200 and world.heard > 200) end
		end`)
	if got != "true\n" {
		t.Error(got)
	}
}
