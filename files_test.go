package folkwork_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork"
)

// scattered names each sort of file that a scenario can, in folders, with spaces and accents.
var scattered = map[string]string{
	"world.yaml": `format: 1
script: lua/début.lua
params: {cases: {type: path, default: données/cas été.csv}}
map: {file: maps/île.tmx, layers: {height: {file: maps/height.csv}}}
cells: {flood: {file: models/flood.ma}}
data: {cases: {file: params.cases, columns: [count]}, quests: données/quests.json}
networks: {owes: {file: données/owes.csv}}
society: {config: people/town.yaml}
kinds: {person: {fields: {name: string}}}
world: {fields: {seen: string}}
until: 2
`,
	"lua/début.lua": `local join = require "lib/join.lua"
function setup() load_links(networks.owes, "person", "name") after(1, world, "look") end
function world.on.look()
  world.seen = join(data.cases[1].count, data.quests["café"], count("person", "name", "Zoë"), person_by_id(1).name,
    layers.height:sum(), layers.flood:sum(), terrain(1, 0))
end
`,
	"lib/join.lua":        "return function(...) return table.concat({...}, ' ') end\n",
	"données/cas été.csv": "day,COUNT\n1,2.5\n",
	"données/quests.json": `{"cafe\u0301": 7}` + "\n",
	"données/owes.csv":    "from,to\nZoë,Al\n",
	"données/cast.csv":    "name,age\nRené Noël,40\n",
	"people/town.yaml":    "people: 5\nhistory: 0\nimport: ../données/cast.csv\n",
	"maps/île.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../sets/été.tsx"></tileset><layer><data encoding="csv">0,1</data></layer></map>
`,
	"sets/été.tsx":    `<tileset tilewidth="8" tileheight="8"><tile id="0" class="wall"></tile></tileset>` + "\n",
	"maps/height.csv": "1,3\n",
	"models/flood.ma": `[top]
components : s
[s]
type : cell
dim : (1,2)
neighbors : (0,0)
initialValue : 0
initialCellsValue : values/spring.val
localTransition : r
[r]
rule : {(0,0)} 1 {t}
`,
	"models/values/spring.val": "(0,1) = 6\n",
}

func gzipped(text string) string {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, _ = z.Write([]byte(text))
	_ = z.Close()
	return packed.String()
}

func TestAScenarioIsTheSameHoweverItsFilesAreSaved(t *testing.T) {
	same := func(text string) string { return text }
	for how, change := range map[string]struct{ name, text func(string) string }{
		"clean":            {same, same},
		"capitals":         {strings.ToUpper, same},
		"decomposed names": {norm.NFD.String, same},
		"decomposed text":  {same, norm.NFD.String},
		"gzipped":          {same, gzipped},
		"no last newline":  {same, strings.TrimSpace},
		"from Windows": {strings.ToUpper, func(text string) string {
			return "\ufeff" + strings.NewReplacer("\n", "\r\n", "</", "</", "lib/join.lua", `lib\\Join.LUA`, "/", `\`).Replace(text)
		}},
		"UTF-16": {same, func(text string) string {
			wide := []byte{0xff, 0xfe}
			for _, unit := range utf16.Encode([]rune(text)) {
				wide = append(wide, byte(unit), byte(unit>>8))
			}
			return string(wide)
		}},
	} {
		t.Run(how, func(t *testing.T) {
			dir, inMemory := filepath.Join(t.TempDir(), "mon île #1"), map[string][]byte{}
			for name, text := range scattered {
				path, data := filepath.Join(dir, change.name(name)), []byte(change.text(text))
				check(t, os.MkdirAll(filepath.Dir(path), 0o777))
				check(t, os.WriteFile(path, data, 0o666))
				inMemory[strings.ReplaceAll(change.name(name), "/", `\`)] = data
			}
			sc, err := folkwork.Load(dir, folkwork.Settings{})
			check(t, err)
			bundle, err := sc.Bundle()
			check(t, err)
			var save bytes.Buffer
			check(t, sc.Start(1).Save(&save))
			check(t, os.RemoveAll(dir))

			worker, err := folkwork.Unbundle(bundle)
			check(t, err)
			hosted, err := folkwork.LoadFiles(inMemory, folkwork.Settings{})
			check(t, err)
			later, err := folkwork.Resume(strings.NewReader(gzipped(save.String())), folkwork.Patch{})
			check(t, err)
			for i, run := range []*folkwork.Run{sc.Start(1), worker.Start(1), hosted.Start(1), later} {
				check(t, run.Finish())
				if seen, err := run.Query("world.seen"); fmt.Sprint(seen) != `"2.5 7 1 René Noël 4 6 wall"` {
					t.Errorf("run %d has seen %v, %v", i, seen, err)
				}
			}
		})
	}
}

func TestAMapThatTheUserGivesFindsItsTilesetInAnySpelling(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"game/world.yaml": "{format: 1, params: {map: {type: path, default: ''}}, map: {file: params.map}}",
		"maps/île.tmx":    strings.Replace(scattered["maps/île.tmx"], "../sets/", `..\sets\`, 1),
		"Sets/ÉTÉ.TSX":    scattered["sets/été.tsx"],
	} {
		check(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	game := filepath.Join(dir, "game")
	sc, err := folkwork.Load(game, folkwork.Settings{Params: params{"map": filepath.Join(dir, "maps/île.tmx")}})
	check(t, err)
	check(t, os.RemoveAll(filepath.Join(dir, "Sets")))
	for _, patch := range []folkwork.Patch{{}, {Scenario: game}} {
		if tile, err := resumed(t, sc.Start(1), patch).Query("terrain(1, 0)"); fmt.Sprint(tile) != `"wall"` {
			t.Errorf("with the patch %q, the tile is %v, %v", patch.Scenario, tile, err)
		}
	}
}

func TestAnEmptyNameIsNoScript(t *testing.T) {
	sc, err := folkwork.LoadFS(files("world.yaml", `{format: 1, script: ""}`), ".", folkwork.Settings{})
	check(t, err)
	check(t, sc.Start(1).Finish())
}
