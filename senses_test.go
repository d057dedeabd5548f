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
