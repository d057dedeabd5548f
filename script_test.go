package folkwork_test

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

func files(contents ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(contents); i += 2 {
		fsys[contents[i]] = &fstest.MapFile{Data: []byte(contents[i+1])}
	}
	return fsys
}

// Each file in testdata/scenarios is a scenario with what it should print. It must
// print the same when it is saved and resumed at every half second.
func TestScenariosPrintWhatTheyShould(t *testing.T) {
	paths, _ := filepath.Glob("testdata/scenarios/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			check(t, err)
			fsys := files()
			for _, f := range archive.Files {
				fsys[f.Name] = &fstest.MapFile{Data: f.Data}
			}
			sc, err := folkwork.LoadFS(fsys, ".", folkwork.Settings{})
			check(t, err)
			check(t, sc.Doubts())
			var digests []string
			for _, slice := range []sim.Time{sim.Forever, sim.Second / 2} {
				var got strings.Builder
				for run := sc.Start(1); !run.Done(); run = resumed(t, run, folkwork.Patch{}) {
					run.OnPrint(func(line string) { got.WriteString(strings.ReplaceAll(line, "\t", " ") + "\n") })
					if check(t, run.RunUntil(min(sc.Until(), run.Now()+slice))); run.Done() {
						digests = append(digests, run.Digest())
					}
				}
				if want := string(fsys["prints"].Data); got.String() != want {
					t.Fatalf("in slices of %v it printed\n%s\nwant\n%s", slice, &got, want)
				}
			}
			if len(digests) != 2 || digests[0] != digests[1] {
				t.Errorf("the digests are %v", digests)
			}
		})
	}
}

const oneKind = `format: 1
script: main.lua
params: {size: 3}
kinds:
  bee:
    fields: {age: number, mood: [calm, cross], bag: list, note: string, friend: bee}
    start: fly
world:
  fields: {queen: bee}
resources: {door: 1}
limits: {steps: 4e7, memory: 4, instant: 20000, events: 200000}
`

// Each script's fault is on its third line.
func TestRunawayAndMistakenScriptsFailClearly(t *testing.T) {
	for want, stage := range map[string]string{
		"steps":                              "while true do end",
		"main.lua:3:":                        "while true do pcall(function() while true do end end) end",
		"called from":                        "local function f() return 1 + f() end return f()",
		"memory":                             "local s = 'x' while true do s = s .. s end",
		"too much memory":                    "local t = {1} while true do for i = 1, #t do t[#t + 1] = i end end",
		" memory":                            "me.note = me.note .. me.note .. 'x' return 1",
		"MB":                                 "me.bag = {me.bag, me.bag, 1} return 1",
		" MB":                                "while true do spawn('bee') end",
		"not NaN":                            "return 0 / 0",
		"not -1":                             "return -1",
		`not the string "soon"`:              "return 'soon'",
		"#1 to 'after'":                      "after(-1, me, 'buzz')",
		"the rate":                           "return random.exp(-1)",
		"agent 1, which has been removed":    "remove(me) return me.age",
		"attempt to index":                   "return me.friend.age",
		"bee.age: expected number":           "me.age = 'old'",
		`did you mean "cross"`:               "me.mood = 'cro' .. 'sss'",
		`bee has no field "agee"`:            "return me['age' .. 'e']",
		"a function cannot be stored":        "me.bag = {print}",
		"contains itself":                    "local t = {} t[1] = t me.bag = t",
		"a list of 0 has no place 5":         "me.bag[5] = 1",
		"which it does not hold":             "release(me, resources.door)",
		"only queue from a stage of its own": "request(spawn('bee'), resources.door)",
		"belongs at the top level":           "action {}",
		"lasting state lives in fields":      "table.insert(bee, 1)",
		"make that a step of its own":        "request(me, resources.door) return 10",
		"there is no filter here":            "mean('bee', 'age', 'mood', 'calm')",
		"needs a map":                        "return walk(me, 1, 1)",
	} {
		err := runScript("function setup() spawn('bee') end function bee.on.buzz() end\nbee.fly = action {act = function(me)\n" + stage + "\nend}")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "main.lua:3:") {
			t.Errorf("%s\ngot %v\nwant %q on line 3", stage, err, want)
		}
	}
}

func TestLoopsOfEventsAndMisplacedWordsFailClearly(t *testing.T) {
	const hatch = "function setup() spawn('bee') end\n"
	for want, script := range map[string]string{
		"main.lua:2:11: time has stopped":     hatch + "bee.fly = action {act = function() end}",
		"main.lua:3:":                         hatch + "bee.fly = action {act = function(me) send(me, 'echo') return 1 end}\nfunction bee.on.echo(me) send(me, 'echo') end",
		"give the scenario an until:":         hatch + "bee.fly = action {act = 1}",
		"spawn cannot be used at the top":     "bee.fly = action {} spawn('bee')",
		"random.exp cannot be used at the":    "bee.fly = action {} local x = random.exp(1)",
		"math.random cannot be used at the":   "bee.fly = action {} local x = math.random()",
		"world.queen cannot be used at the":   "bee.fly = action {} local x = world.queen",
		"write the word action":               "bee.fly = action {} bee.sting = {act = print}",
		`there is no step "nowhere"`:          "bee.fly = sequence {{1, failed = 'nowhere'}}",
		`main.lua:2:55: bee has no action "x`: hatch + "bee.fly = action {act = 1, next = function(me)        return 'x' .. me.age end}",
	} {
		if err := runScript(script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %q", script, err, want)
		}
	}
}

func runScript(script string) error {
	sc, err := folkwork.LoadFS(files("world.yaml", oneKind, "main.lua", script), ".", folkwork.Settings{})
	if err != nil {
		return err
	}
	return sc.Start(1).Finish()
}

func TestAQueryCanOnlyRead(t *testing.T) {
	script := `function setup() world.queen = spawn("bee", {bag = {1, 2}}) end
		bee.fly = action {}
		function age(me) me.age = 1 end`
	sc, err := folkwork.LoadFS(files("world.yaml", oneKind, "main.lua", script), ".", folkwork.Settings{})
	check(t, err)
	run := sc.Start(1)
	if v, err := run.Query("{world.queen.bag, params.size}"); err != nil || v.String() != "{{1, 2}, 3}" {
		t.Fatal(v, err)
	}
	before := run.Digest()
	for _, query := range []string{
		"age(world.queen)", "table.insert(world.queen.bag, 1)", "table.sort(world.queen.bag)", "random.exp(1)", "math.random()",
		"random.stream('s').chance(0.5)", "spawn('bee')", "remove(world.queen)", "interrupt(world.queen)", "try_request(world.queen, resources.door)",
	} {
		if _, err := run.Query(query); err == nil || !strings.Contains(err.Error(), "may only read") {
			t.Errorf("%s: %v", query, err)
		}
	}
	if _, err := run.Query("resources.door.utilisation"); err != nil || run.Digest() != before || run.Finish() != nil {
		t.Error("the queries changed the run:", err)
	}
}

func TestASteadyStageAllocatesNothing(t *testing.T) {
	for name, p := range map[string]params{"duel": {"hp": 1e9}, "walkers": nil} {
		run := example(t, name, p).Start(1)
		check(t, run.RunUntil(10*sim.Hour))
		if n := testing.AllocsPerRun(20, func() { check(t, run.RunUntil(run.Now()+sim.Minute)) }); n != 0 {
			t.Errorf("a minute of %s allocates %v times", name, n)
		}
	}
}
