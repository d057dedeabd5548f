package census

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork/society"
)

// awkward are names that a careless export would let be taken for something else.
var awkward = []string{`=SUM(A1) O'Hara`, `Bo "the, Bold"`, `<script>&amp; x');--`, `007`}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func village(t *testing.T) *society.Society {
	yaml := `
preset: medieval
people: 80
town: <Ash> & "Elm"
attributes: {luck: "uniform(0, 1)", motto: text}
interests: {heritage: 1, faith: 1, sport: 1, '<b>"x"': 1, b: 1, c: 1, d: 1}
clubs: {}
careers: {=hand: {at: Fields}}
characters:
`
	for _, name := range awkward {
		quoted := string(must(json.Marshal(name)))
		yaml += "  - {given_name: " + quoted + ", family_name: X, motto: " + quoted + "}\n"
	}
	config := must(society.ReadConfig(fstest.MapFS{"v.yaml": {Data: []byte(yaml)}}, "v.yaml"))
	return must(society.Generate(t.Context(), config, society.Options{Seed: 1}))
}

func export(t *testing.T, s *society.Society, name string) []string {
	return must(Write(t.Context(), filepath.Join(t.TempDir(), name), s))
}

func TestSQLite(t *testing.T) {
	s := village(t)
	db := must(sql.Open("sqlite", export(t, s, "v.db")[0]))
	defer db.Close()
	ask := func(query string, args ...any) (answer any) {
		must(0, db.QueryRow(query, args...).Scan(&answer))
		return answer
	}
	for i, name := range awkward {
		if got := ask("SELECT motto FROM people WHERE id = ? AND given_name = motto", i+1); got != name {
			t.Errorf("%q became %#v", name, got)
		}
	}
	for query, want := range map[string]int{
		"SELECT count(*) FROM people WHERE living":                                                                      80,
		"SELECT count(*) FROM people":                                                                                   len(slices.Collect(s.All())),
		"SELECT count(*) FROM knows":                                                                                    2 * s.TieCount(),
		"SELECT count(*) FROM couples WHERE wedding NOT NULL AND ended IS NULL":                                         s.Summary().Marriages,
		"SELECT count(*) FROM history WHERE kind = 'town' AND ended IS NULL":                                            80,
		"SELECT count(*) FROM history WHERE place NOT IN (SELECT id FROM places)":                                       0,
		"SELECT count(*) FROM knows JOIN people ON id = person WHERE kind = 'parent' AND other NOT IN (mother, father)": 0,
	} {
		if got := ask(query); got != int64(want) {
			t.Errorf("%s gives %v, want %d", query, got, want)
		}
	}
}

func TestCSV(t *testing.T) {
	s := village(t)
	paths := export(t, s, "v.csv")
	read := func(path string) [][]string {
		return must(csv.NewReader(bytes.NewReader(must(os.ReadFile(path)))).ReadAll())
	}
	people := read(paths[0])
	for i, name := range awkward {
		if name[0] == '=' {
			name = "'" + name
		}
		if got := people[i+1][slices.Index(people[0], "given_name")]; got != name {
			t.Errorf("%q became %q", name, got)
		}
	}
	if len(paths) != 5 || filepath.Base(paths[1]) != "v.ties.csv" || len(read(paths[1])) != 1+s.TieCount() {
		t.Errorf("wrote %v", paths)
	}
}

func TestJSON(t *testing.T) {
	s := village(t)
	var got struct {
		Town                                   string
		People, Ties, Couples, History, Places []map[string]any
	}
	must(0, json.Unmarshal(must(os.ReadFile(export(t, s, "v.json")[0])), &got))
	for i, name := range awkward {
		if got.People[i]["given_name"] != name {
			t.Errorf("%q became %#v", name, got.People[i]["given_name"])
		}
	}
	if got.Town != s.Town() || len(got.Ties) != s.TieCount() || len(got.Places) != len(s.Places()) || got.People[0]["mother"] != nil {
		t.Errorf("%s has %d ties and %d places", got.Town, len(got.Ties), len(got.Places))
	}
}

func TestGraphML(t *testing.T) {
	s := village(t)
	var got struct {
		Nodes []struct {
			ID   string   `xml:"id,attr"`
			Data []string `xml:"data"`
		} `xml:"graph>node"`
		Edges []struct {
			Source string `xml:"source,attr"`
			Target string `xml:"target,attr"`
		} `xml:"graph>edge"`
	}
	must(0, xml.Unmarshal(must(os.ReadFile(export(t, s, "v.graphml")[0])), &got))
	nodes := map[string]bool{}
	for i, node := range got.Nodes {
		if nodes[node.ID] = true; i < len(awkward) && node.Data[1] != awkward[i] {
			t.Errorf("%q became %q", awkward[i], node.Data[1])
		}
	}
	for _, edge := range got.Edges {
		if !nodes[edge.Source] || !nodes[edge.Target] {
			t.Fatalf("the edge %v dangles", edge)
		}
	}
	if len(nodes) != 80 || len(got.Edges) != s.TieCount() {
		t.Errorf("%d nodes and %d edges", len(nodes), len(got.Edges))
	}
}

func TestAnInterruptedExportLeavesNothing(t *testing.T) {
	s, dir := village(t), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"v.db", "v.csv", "v.json", "v.graphml"} {
		if _, err := Write(ctx, filepath.Join(dir, name), s); err == nil || len(must(os.ReadDir(dir))) > 0 {
			t.Errorf("%s: %v, leaving %v", name, err, must(os.ReadDir(dir)))
		}
	}
}

func TestTreesShowTheFamilyWithoutOverlaps(t *testing.T) {
	remarrying := must(society.Preset("modern", "people=150", "couples.divorce=0.1", "births.scale=1.6"))
	for _, s := range []*society.Society{village(t), must(society.Generate(t.Context(), remarrying, society.Options{}))} {
		for id := range s.All() {
			var svg bytes.Buffer
			must(0, WriteTree(&svg, s, id))
			var picture struct {
				Boxes []struct {
					Title string `xml:"title"`
					Rect  struct {
						X int `xml:"x,attr"`
						Y int `xml:"y,attr"`
					} `xml:"rect"`
				} `xml:"g>g>g"`
			}
			must(0, xml.Unmarshal(svg.Bytes(), &picture))
			titles := ""
			for i, a := range picture.Boxes {
				titles += a.Title
				for _, b := range picture.Boxes[:i] {
					if max(a.Rect.X-b.Rect.X, b.Rect.X-a.Rect.X) < boxWidth && max(a.Rect.Y-b.Rect.Y, b.Rect.Y-a.Rect.Y) < boxHeight {
						t.Fatalf("in the tree of %d, %s covers %s", id, a.Title, b.Title)
					}
				}
			}
			p := describe(s, id)
			for _, kin := range append(p.Children, id, p.Partner, p.Mother, describe(s, p.Father).Mother) {
				if !strings.Contains(titles, describe(s, kin).Name) {
					t.Fatalf("the tree of %d lacks %d", id, kin)
				}
			}
		}
	}
}

func TestReportJudgesEachFigure(t *testing.T) {
	sum := village(t).Summary()
	sum.Clustering, sum.Assortativity, sum.Heritages[0].Value = 0.3, 0.9, "<script>"
	var page bytes.Buffer
	must(0, WriteReport(&page, sum))
	row := func(name string) string {
		_, rest, _ := strings.Cut(page.String(), name+"</th>")
		row, _, _ := strings.Cut(rest, "</tr>")
		return row
	}
	if !strings.Contains(row("Clustering"), ">within<") || !strings.Contains(row("assortativity"), ">outside<") || !strings.Contains(row("People"), "78 to 82") {
		t.Errorf("the figures are misjudged:\n%s", &page)
	}
	for _, bad := range []string{"<script", "<Ash>", "NaN", "ZgotmplZ"} {
		if strings.Contains(page.String(), bad) {
			t.Errorf("the page holds %q", bad)
		}
	}
	must(0, WriteReport(&page, society.Summary{}))
}
