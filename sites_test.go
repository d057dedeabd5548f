package folkwork_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

const siteKinds = `
map: {file: map.tmj, types: {roof: {cost: {}, opaque: true}}}
senses: {smell: {law: inverse, fade: 1}, sound: {through: 0.5}}
sites:
  hut: {tile: roof, fields: {name: string, rent: number}}
  tea_garden: {}
kinds:
  cat: {body: {sight: 20, odour: 60, paths: %s}}
script: main.lua
until: 60
`

// tiled returns a map of 12 by 8 tiles, each of one pixel, that has some objects.
func tiled(objects ...string) string {
	return `{"type": "map", "orientation": "orthogonal", "width": 12, "height": 8, "tilewidth": 1, "tileheight": 1, "tilesets": [],
		"layers": [{"type": "objectgroup", "name": "sites", "objects": [` + "\n" + strings.Join(objects, ",\n") + `]}]}`
}

func object(class string, x, y, width, height float64, more string) string {
	return fmt.Sprintf(`{"id": %v, "type": %q, "x": %v, "y": %v, "width": %v, "height": %v%s}`, 1+int(x)+12*int(y), class, x, y, width, height, more)
}

// printed runs a scenario whole, and again with a save every half second.
func printed(t *testing.T, contents ...string) string {
	t.Helper()
	sc, err := folkwork.LoadFS(files(contents...), ".", folkwork.Settings{})
	if err != nil {
		return err.Error()
	}
	var outputs [2]string
	for i, slice := range []sim.Time{sc.Until(), sim.Second / 2} {
		for run := sc.Start(1); !run.Done(); run = resumed(t, run, folkwork.Patch{}) {
			run.OnPrint(func(line string) { outputs[i] += strings.ReplaceAll(line, "\t", " ") + "\n" })
			if err := run.RunUntil(run.Now() + slice); err != nil {
				return err.Error()
			}
		}
	}
	if outputs[0] != outputs[1] {
		t.Errorf("whole, it prints\n%s\nand with saves\n%s", outputs[0], outputs[1])
	}
	return outputs[0]
}

// The west hut has tiles 1 to 3 of rows 1 and 2, with its door at 2, 3. The east one has
// tiles 8 to 10, with its door at 9, 3.
var huts = tiled(
	object("Hut", 1, 1, 3, 2, `, "name": "west", "properties": [{"name": "Rent", "type": "int", "value": 4}]`),
	object("hut", 8.1, 0.9, 2.8, 2.2, `, "name": "east"`),
	object("Tea Garden", 0, 0, 12, 6, ""),
)

func TestBuildingsAreEnteredByTheDoor(t *testing.T) {
	for _, paths := range []string{"grid", "mesh"} {
		got := printed(t, "world.yaml", fmt.Sprintf(siteKinds, paths), "map.tmj", huts, "main.lua", `
			function setup()
				local west, east = unpack(all("hut"))
				print(west.name, west.rent, door(west)) print(bounds(east))
				local me = spawn("cat") place(me, 1, 2) start(me, "call")
			end
			local function report(me) print(now(), site_at(me).kind, indoors(me), #occupants(all("hut")[2]), position(me)) end
			cat.call = sequence {
				function(me) return walk(me, 9, 1) end, report,
				function(me) return walk(me, 10.5, 1.5) end, report,
				function(me) print(reachable(me, 2, 2)) return flee(me, 10.5, 0.5, 6) end,
				function(me) print(indoors(me)) end,
				next = false}`)
		// One tile to the threshold, one to the door, seven along, one in, and one on.
		if want := "west 4 2 3\n8 1 10 2\n11 hut true 1 9.5 1.5\n12 hut true 1 10.5 1.5\ntrue\nfalse\n"; got != want {
			t.Errorf("by %s paths it printed\n%s\nwant\n%s", paths, got, want)
		}
	}
}

func TestWallsStopSightAndMuffleTheRest(t *testing.T) {
	got := printed(t, "world.yaml", fmt.Sprintf(siteKinds, "grid"), "map.tmj", huts, "main.lua", `
		local function at(x, y) local c = spawn("cat") place(c, x, y) return c end
		function setup()
			local inside, caller = at(2, 1), at(5, 3)
			print(sees(inside, caller), sees(caller, inside), smell(inside, "cat"))
			print(hears(inside, 2, 0, 1.9), hears(inside, 2, 0, 2), hears(inside, 2, 4, 2.9), hears(inside, 2, 4, 3))
			print(#visible(at(1, 2), "cat"), site_at(5, 3).kind, site_at(5, 7))
		end`)
	// The smell goes three tiles to the door and two in. The wall halves a sound's reach.
	if want := "false false 12\nfalse true false true\n1 tea_garden nil\n"; got != want {
		t.Errorf("it printed\n%s\nwant\n%s", got, want)
	}
}

func TestAnLDtkMapMarksSites(t *testing.T) {
	const project = `{"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {"layers": [{"uid": 1, "identifier": "Things", "type": "Entities", "gridSize": 16}],
		"entities": [{"uid": 2, "identifier": "Hut"}], "tilesets": []},
		"levels": [{"identifier": "One", "pxWid": 192, "pxHei": 128, "layerInstances": [{"__identifier": "Things", "__type": "Entities",
		"__cWid": 12, "__cHei": 8, "__gridSize": 16, "layerDefUid": 1, "entityInstances": [
		{"__identifier": "Hut", "iid": "a", "defUid": 2, "__pivot": [0.5, 1], "px": [40, 48], "width": 48, "height": 32,
		"fieldInstances": [{"__identifier": "Door", "__type": "String", "__value": "North"}]}]}]}]}`
	yaml := strings.Replace(fmt.Sprintf(siteKinds, "grid"), "map.tmj", "map.ldtk", 1)
	got := printed(t, "world.yaml", yaml, "map.ldtk", project, "main.lua", `function setup() print(bounds(all("hut")[1])) print(door(all("hut")[1])) end`)
	if want := "1 1 3 2\n2 0\n"; got != want {
		t.Errorf("it printed\n%s\nwant\n%s", got, want)
	}
}

func TestSettlingGivesEachHouseholdAHomeThatItKeeps(t *testing.T) {
	got := printed(t, "world.yaml", `
script: main.lua
until: 1
society: {preset: medieval, people: 600, district: 300}
map: {town: true}
sites:
  house: {for: households, tile: wall}
  farm: {for: Fields, hosts: Archers, size: 6, fields: {name: string}}
kinds: {folk: {fields: {home: house, work: farm, clubs: list of farm}}}`, "main.lua", `
		local function check()
			local tenants = {}
			for _, v in ipairs(all("folk", function(v) return v.person.living end)) do
				tenants[v.home] = tenants[v.home] or v.person.household
				assert(tenants[v.home] == v.person.household, "two households share")
				assert((v.work and v.work.name) == (v.person.career == "farmer" and v.person.attends or nil), "the wrong work")
				assert(not v.work or distance(v.home, v.work) < map_size() / 2, "work in another district")
			end
		end
		function setup()
			spawn_people("folk") settle("folk") check()
			local before = {}
			for _, v in ipairs(all("folk")) do before[v] = v.home end
			pass_years(1) spawn_people("folk") settle("folk") check()
			print(mean("folk", function(v) return before[v] == v.home end) > 0.8, count("folk", function(v) return #v.clubs > 0 end) > 10)
		end`)
	if got != "true true\n" {
		t.Error(got)
	}
}

func TestFaultsInSitesRoutinesAndNeedsNameTheirPlace(t *testing.T) {
	const folk = "society: {preset: medieval, people: 30}\nmap: {town: true}\n"
	for _, c := range []struct{ yaml, script, want string }{
		{folk + "sites: {inn: {for: Iin}}", "", `world.yaml:3:20: the society has no places of the type "Iin"; did you mean "Inn"`},
		{folk + "sites: {inn: {for: Inn, tile: wal}}", "", `did you mean "wall"`},
		{folk + "sites: {inn: {for: Inn, size: [0, 3]}}", "", "world.yaml:3:32:"},
		{folk + "sites: {inn: {}}", "", "the town has nothing to lay out"},
		{folk + "objects: {inn: {for: Inn}}", "", `unknown key "for"`},
		{"society: {preset: medieval, seed: run}\nmap: {town: true}\nsites: {inn: {for: Inn}}", "", "needs a fixed seed"},
		{"map: {town: true}\nsites: {inn: {for: Inn}}", "", "this needs a society"},
		{"map: {town: {road: wall}}\nsites: {well: {count: 1}}", "", "nobody could walk"},
		{"map: {town: true}\nsites: {well: {count: 1}}", `function setup() door(spawn("well")) end`, "is not a site of the map"},
		{"kinds: {cat: {needs: {sleep: 0}}}", "", "world.yaml:1:30:"},
		{"kinds: {cat: {needs: {sleep: {rise: 2h, rate: lazy}}}}", "", `no number field "lazy"`},
		{"kinds: {cat: {needs: {sleep: 2h}}}", `function cat.tired(me) return need(me, "slep") end`, `main.lua:1:40: no kind has the need "slep"; did you mean "sleep"`},
		{"kinds: {cat: {}}", `cat.nap = action {act = 1} cat.planner = routine {{"nep"}}`, `did you mean "nap"`},
		{"kinds: {cat: {}}", `cat.nap = action {act = 1} cat.planner = routine {{"nap", hours = "9-25"}}`, "is not a range of hours"},
		{"kinds: {cat: {}}", `cat.nap = action {act = 1} cat.planner = routine {{"nap", days = "mon, tusday"}}`, `did you mean "tuesday"`},
		{"kinds: {cat: {}}", `cat.nap = action {act = 1} cat.planner = routine {{"nap", hour = "9-10"}}`, `did you mean "hours"`},
	} {
		if got := outcome(c.yaml, c.script); !strings.Contains(got, c.want) {
			t.Errorf("%s\n%s\ngot %s\nwant %s", c.yaml, c.script, got, c.want)
		}
	}
	for objects, want := range map[string]string{
		object("hut", 0, 0, 12, 8, ""): "no open tile beside it", object("hut", 40, 0, 2, 2, ""): "is off the map",
		object("hut", 1, 1, 2, 2, `, "properties": [{"name": "door", "value": "up"}]`): "north, south, east or west",
	} {
		got := printed(t, "world.yaml", fmt.Sprintf(siteKinds, "grid"), "map.tmj", tiled(objects), "main.lua", "")
		if !strings.Contains(got, want) || !strings.Contains(got, "map.tmj:3") {
			t.Errorf("%s\ngot %s\nwant %s", objects, got, want)
		}
	}
}

func TestALayerIsFilledAndSearchedBySite(t *testing.T) {
	yaml := strings.Replace(fmt.Sprintf(siteKinds, "grid"), "map: {", "map: {layers: {dust: 0}, ", 1)
	got := printed(t, "world.yaml", yaml, "map.tmj", huts, "main.lua", `
		function setup()
			local dust, west, east = layers.dust, unpack(all("hut"))
			dust:fill(2, west)
			dust:fill(function(x, y) return x - y end, east)
			print(dust:sum(), #dust:find(2), #dust:find(2, east), #dust:find(0))
			for _, at in ipairs(dust:find(8, east)) do print(unpack(at)) end
		end`)
	// The east hut holds 7, 8, 9 and then 6, 7, 8.
	if want := "57 6 0 84\n9 1\n10 2\n"; got != want {
		t.Errorf("it printed\n%s\nwant\n%s", got, want)
	}
}

// A pursuer plans afresh every few steps, in doorways too.
func TestPursuersGetThroughDoors(t *testing.T) {
	for _, paths := range []string{"grid", "mesh"} {
		got := printed(t, "world.yaml", fmt.Sprintf(siteKinds, paths), "map.tmj", huts, "main.lua", `
			function setup()
				local sites = {all("tea_garden")[1], unpack(all("hut"))}
				for _ = 1, 200 do
					local me, mouse = spawn("cat"), spawn("cat")
					place(me, random.spot(random.choice(sites)))
					place(mouse, random.spot(random.choice(sites)))
					start(me, "chase", mouse)
				end
			end
			cat.chase = action {
				act = function(me, mouse) return pursue(me, mouse, random.uniform(0.1, 2), 40) end,
				next = function(me, outcome) if outcome ~= "done" then print(outcome, position(me)) end return false end}`)
		if got != "" {
			t.Errorf("by %s paths, these never arrived:\n%s", paths, got)
		}
	}
}
