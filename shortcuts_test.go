package folkwork_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
)

const meadow = `format: 1
script: main.lua
map: {size: 4, layers: {grass: 1}}
kinds:
  animal:
    fields: {age: {type: number, default: 2}, mood: [calm, cross], fed: bool}
    start: live
  hare: {extend: animal, fields: {speed: {type: number, default: 3}}}
  fox: {extend: animal, fields: {size: string}}
  stone: {fields: {mood: number}}
until: 6
`

const meadowScript = `
local grass, worth, tempers = layers.grass, {hare = {coins = 2}, fox = {coins = "3"}}, {calm = 1}
animal.size, hare.size = 5, false
function animal.cry(me, n) return me.age + (n or 0) end
function fox.cry(me) remove(me) return 1, 2 end
function animal.on.poke(me, ...) print("poked", me, ...) end
local function unknown(...) return select(1, ...) end
local function pair() return 1, 2 end
local function nothing() end
function setup()
  for i = 1, 12 do
    local me = spawn(({"hare", "fox", "animal", "stone"})[i %% 4 + 1])
    if i < 12 then place(me, i %% 2, 1) end
  end
end
local function try(me, other)
  %s
end
animal.live = action {
  prepare = function(me) return %s end,
  act = function(me) print(pcall(try, me, by_id(random.integer(1, 13)) or me)) return 1 end,
  recover = 1,
}
`

// The compiler has quicker ways for what it can see at a glance: fields, kinds, methods,
// formulas and the commonest words. Each script here has a twin in which a call hides
// whatever is in «marks», and the two must print the same, and end in the same world.
func TestWhatTheCompilerForeseesChangesNothing(t *testing.T) {
	statements := []string{
		`print(worth[«other».kind].coins + 1)`, `print(tempers[«me».mood], «other».mood == "calm", «other».mood ~= "odd")`,
		`if «me».fed then «me».fed = false else «me».fed = true end`, `«other».mood = "cross"`, `«other».mood = 1`,
		`«me».age = «other».age + 1`, `«me».age = «other».speed`, `«other».age = "old"`, `print(«other».age > 2)`,
		`print(«other».size, «me».kind)`, `print(«other»:cry(1))`, `if random.chance(0.3) then return «me»:cry() end`,
		`«place»(me, «random.step»(other))`, `«place»(other, me)`, `«place»(me, 1.5, 2)`, `«place»(me, pair())`,
		`«place»(me, 0 / 0, 1)`, `«place»(me, "1", 2)`, `«place»(me, nothing())`, `print(«offset»(me, other))`,
		`print(«random.choice»(«on_tile»(other, "hare")))`, `print(«random.choice»(hare), «random.choice»({}))`,
		`«grass»:set(other, «grass»:get(me) + 1)`, `«grass»:set(me, 1 / 0)`, `print(«grass»:get(pair()))`,
		`«send»(other, "poke", me.age)`, `«send»(other, "poke", nil)`, `«send»(other, "poke", pair())`, `«send»(other, "poke")`,
		`print(«interrupt»(other), «alive»(other), «alive»(nothing()))`, `if other ~= me and random.chance(0.2) then «remove»(other) end`,
		`«other».fed = me.age > 2`, `print(«count_around»(other, me.age / 2, "animal", "age", random.choice({2, 3, "2"})))`,
		`print(«random.chance»("0.5"), «random.chance»(0.5) and 1 or 2)`,
	}
	lengths := []string{`0.5 + «random.exp»(«me».age)`, `«math.max»(«me».age, 3) / 4`, `«math.random»() * «me».age`, `1`, `«me».speed`, `2 - «me».age`}
	marked, r := regexp.MustCompile(`«(.*?)»`), chance.New(1)
	for trial := range 150 {
		body := []string{statements[trial%len(statements)]}
		for range 3 {
			body = append(body, statements[r.IntN(len(statements))])
		}
		script := fmt.Sprintf(meadowScript, "do "+strings.Join(body, " end do ")+" end", lengths[r.IntN(len(lengths))])
		plain, hidden := outcomeOf(t, marked.ReplaceAllString(script, "$1")), outcomeOf(t, marked.ReplaceAllString(script, "unknown($1)"))
		if plain != hidden {
			t.Fatalf("%s\ngives\n%s\nand its twin\n%s", script, plain, hidden)
		}
	}
}

// outcomeOf returns what a script prints, with errors cut down to their lines, and its digest.
func outcomeOf(t *testing.T, script string) string {
	sc, err := folkwork.LoadFS(files("world.yaml", meadow, "main.lua", script), ".", folkwork.Settings{})
	check(t, err)
	var printed strings.Builder
	run := sc.Start(1)
	run.OnPrint(func(line string) { fmt.Fprintln(&printed, line) })
	if err := run.Finish(); err != nil {
		fmt.Fprintln(&printed, err.Error()[:len("main.lua:00:")])
	} else {
		fmt.Fprintln(&printed, run.Digest())
	}
	return regexp.MustCompile(`(main.lua:\d+:).*`).ReplaceAllString(printed.String(), "$1")
}
