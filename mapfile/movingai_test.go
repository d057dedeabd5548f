package mapfile_test

import (
	"math"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/terrain"
)

// checkMovingAI answers every so-many of the benchmark's queries.
func checkMovingAI(t *testing.T, every int) {
	fsys := shared(t, "movingai")
	var searcher nav.Searcher
	for _, c := range []struct {
		name                         string
		width, height, open, queries int
	}{
		{"arena.map", 49, 49, 2054, 160},
		{"brc202d.map.gz", 530, 481, 43151, 2519},
		{"Aftershock.map.gz", 512, 512, 166076, 1810},
		{"AR0011SR.map.gz", 512, 512, 120458, 1280},
		{"maze512-8-0.map.gz", 512, 512, 232931, 6090},
		{"16room_000.map.gz", 512, 512, 231854, 1860},
		{"random512-20-0.map.gz", 512, 512, 209281, 1780},
		{"Berlin_0_512.map.gz", 512, 512, 196667, 1870},
	} {
		m := must(must(mapfile.Load(fsys, c.name)).Levels[0].Terrain(mapfile.Rules{}))
		queries := must(mapfile.LoadQueries(fsys, strings.Replace(c.name, ".map", ".map.scen", 1)))
		costs, open := m.Costs(terrain.Ground), 0.0
		for _, cost := range costs {
			open += cost
		}
		if m.Width() != c.width || m.Height() != c.height || int(open) != c.open || len(queries) != c.queries {
			t.Fatalf("%v: got %d x %d, %v open, %d queries", c, m.Width(), m.Height(), open, len(queries))
		}
		grid := must(nav.NewGrid(nav.GridSpec{Width: m.Width(), Height: m.Height(), Costs: costs}))
		for i := 0; i < len(queries); i += every {
			q := queries[i]
			path, cost, _ := searcher.Path(nil, grid, q.From, q.To)
			if math.Abs(cost-q.Length) > 0.01 || !grid.Walkable(q.From, path) {
				t.Errorf("%s: %+v: got %v by %v", c.name, q, cost, path)
			}
		}
		checkMesh(t, c.name, grid, queries, 25*every)
	}
}

func checkMesh(t *testing.T, name string, grid *nav.Grid, queries []mapfile.Query, every int) {
	var searcher nav.Searcher
	var meshTotal, gridTotal float64
	mesh := must(grid.Mesh(0))
	for i := 0; i < len(queries); i += every {
		q := queries[i]
		from := terrain.Centre(q.From)
		path, cost, ok := searcher.MeshPath(nil, mesh, from, terrain.Centre(q.To))
		if !ok || cost > q.Length+0.01 {
			t.Errorf("%s: %+v: the mesh gives %v, %v", name, q, cost, ok)
		}
		for _, to := range path {
			for p := range terrain.Crossings(from, to) {
				if !grid.Open(p) {
					t.Errorf("%s: %+v: the mesh path enters %v", name, q, p)
				}
			}
			from = to
		}
		meshTotal, gridTotal = meshTotal+cost, gridTotal+q.Length
	}
	t.Logf("%s: mesh paths are %.1f%% shorter", name, 100*(1-meshTotal/gridTotal))
}

func TestMovingAISample(t *testing.T) { checkMovingAI(t, 20) }

func TestQueryErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"version 1\n0 a 1 1 0 0 0 0\n":       "q:2: a query has 9 fields",
		"version 1\n\n0 a 1 1 0 0.5 0 0 1\n": `q:3: "0.5" is not a whole number`,
		"version 1\n":                        "q: the file has no queries",
		"0 a b 1 1 0 0 0 0 far\n":            `q:1: the length "far"`,
	} {
		_, err := mapfile.LoadQueries(folder("q", text), "q")
		wantError(t, err, want)
	}
}
