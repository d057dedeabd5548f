package protocol

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/society"
)

type tiesAnswer struct {
	Members, Omitted int
	Kinds            []string
	Nodes            []node
	Edges            [][4]float64
}

func withSociety(t *testing.T, people int) (party, *society.Society) {
	config, err := society.Preset("medieval", fmt.Sprint("people=", people))
	check(t, err)
	s, err := society.Generate(t.Context(), config, society.Options{Seed: 3})
	check(t, err)
	p := opened(t, "duel")
	p.OpenSociety(s)
	return p, s
}

// scripted returns a party to a scenario of two files.
func scripted(t *testing.T, yaml, lua string) party {
	p := newParty(t)
	p.ask("open", object{"files": object{"world.yaml": "format: 1\nscript: s.lua\n" + yaml, "s.lua": lua}})
	return p
}

func (p party) viewNames() string {
	var answer struct{ Views []struct{ Name string } }
	if p.into(&answer, "networks"); answer.Views == nil {
		p.t.Fatal("views is not a list")
	}
	return fmt.Sprint(answer.Views)
}

func TestNetworksListsWhatThereIs(t *testing.T) {
	alone, _ := withSociety(t, 50)
	for i, c := range []struct {
		party
		want string
	}{{newParty(t), "[]"}, {opened(t, "duel"), "[]"}, {alone, "[{society}]"}, {opened(t, "village"), "[{society} {links} {beliefs}]"}} {
		if got := c.viewNames(); got != c.want {
			t.Errorf("session %d has the views %s, want %s", i, got, c.want)
		}
	}
	alone.refused(NoWorld, "state")
	if alone.ask("open", object{"scenario": "duel"}); alone.viewNames() != "[]" {
		t.Error("the society outlasts the opening of a world")
	}
	alone.refused(Invalid, "ties", object{"view": "society"})
	alone.refused(Invalid, "life", object{"person": 1})
}

func TestTiesOfAWholeSociety(t *testing.T) {
	p, s := withSociety(t, 200)
	var got tiesAnswer
	p.into(&got, "ties", object{"view": "society", "limit": maxNodes})
	if got.Members != s.Len() || len(got.Nodes) != s.Len() || len(got.Edges) != s.TieCount() {
		t.Fatalf("%d nodes and %d edges, for %d people with %d ties", len(got.Nodes), len(got.Edges), s.Len(), s.TieCount())
	}
	for _, e := range got.Edges {
		from, to := got.Nodes[int(e[0])].Person, got.Nodes[int(e[1])].Person
		if !slices.ContainsFunc(s.Ties(from), func(t society.Tie) bool { return t.Other == to && t.Kind == got.Kinds[int(e[2])] }) {
			t.Fatalf("%d is not the %s of %d", to, got.Kinds[int(e[2])], from)
		}
	}
}

func TestTiesAroundOnePerson(t *testing.T) {
	p, s := withSociety(t, 400)
	id := slices.Collect(s.Living())[30]
	var got tiesAnswer
	p.into(&got, "ties", object{"view": "society", "around": id, "steps": 1})
	if want := len(s.Ties(id)); len(got.Nodes) != want+1 || got.Nodes[0].Person != id || got.Nodes[0].Ties != want {
		t.Errorf("%d nodes from %+v, for %d with %d ties", len(got.Nodes), got.Nodes[0], id, want)
	}
	p.into(&got, "ties", object{"view": "society", "around": id, "limit": 60, "kinds": []string{"friend"}})
	if len(got.Nodes) != 60 || slices.ContainsFunc(got.Edges, func(e [4]float64) bool { return got.Kinds[int(e[2])] != "friend" }) {
		t.Errorf("%d nodes, with the edges %v", len(got.Nodes), got.Edges)
	}
	if err := p.refused(Invalid, "ties", object{"view": "society", "kinds": []string{"freind"}}); !strings.Contains(err.Message, `"friend"`) {
		t.Error(err)
	}
	p.refused(Invalid, "ties", object{"view": "society", "around": 1<<32 + int64(id)})
}

func TestLinksKeepTheirDirection(t *testing.T) {
	p := scripted(t, `
kinds: {hen: {}, stone: {}}
networks: {pecks: {directed: true}, roosts: {}}
view: {kinds: {hen: {colour_by: me.id == 1 and "sore" or nil, colours: {sore: "#aa0000"}}}}`, `
		function setup()
			local a, b, c = spawn("hen"), spawn("hen"), spawn("hen")
			spawn("stone") spawn("hen")
			link(networks.pecks, c, a, 2)
			link(networks.roosts, b, a)
		end`)
	var got tiesAnswer
	p.into(&got, "ties", object{"view": "links"})
	var edges []string
	for _, e := range got.Edges {
		edges = append(edges, fmt.Sprint(got.Nodes[int(e[0])].ID, " ", got.Kinds[int(e[2])], " ", got.Nodes[int(e[1])].ID, " by ", e[3]))
	}
	if want := []string{"1 roosts 2 by 1", "3 pecks 1 by 2"}; !slices.Equal(edges, want) || len(got.Nodes) != 4 {
		t.Errorf("%d hens with the edges %q, want 4 with %q", len(got.Nodes), edges, want)
	}
	if got.Nodes[0].Colour != "#aa0000" || got.Nodes[0].State != "sore" || got.Nodes[1].Colour != "" {
		t.Errorf("the hens look like %+v", got.Nodes)
	}
}

func TestFindingALifeAndAFamily(t *testing.T) {
	p, s := withSociety(t, 200)
	parents, err := s.Find("age > 40, married")
	check(t, err)
	want, _ := s.Person(parents[0])
	var found struct {
		Found int
		Nodes []node
	}
	if p.into(&found, "find_members", object{"view": "society", "text": "age > 40, married"}); found.Found != len(parents) {
		t.Errorf("the query finds %d, want %d", found.Found, len(parents))
	}
	p.into(&found, "find_members", object{"view": "society", "text": strings.ToUpper(want.Name)})
	if !slices.ContainsFunc(found.Nodes, func(n node) bool { return n.Person == want.ID }) {
		t.Errorf("%s is not among %v", want.Name, found.Nodes)
	}
	p.refused(Invalid, "find_members", object{"view": "society", "text": "aeg > 40"})

	var life struct {
		Story society.Story
		Ties  []struct{ Other society.ID }
	}
	if p.into(&life, "life", object{"person": want.ID}); life.Story.String() != s.Story(want.ID).String() || life.Ties[0].Other != want.Partner {
		t.Errorf("the life is %+v", life)
	}
	type box struct{ Person society.ID }
	var family struct{ Boxes []box }
	p.into(&family, "family", object{"person": want.ID})
	for _, id := range append(want.Children, want.ID, want.Partner) {
		if !slices.Contains(family.Boxes, box{id}) {
			t.Errorf("the tree lacks %d", id)
		}
	}
	p.refused(Invalid, "family", object{"person": 1 << 30})
}

func TestWrongBeliefsAreMarked(t *testing.T) {
	p := scripted(t, `
kinds: {folk: {fields: {shop: number}}, stone: {}}
networks: [friendship]
beliefs: {kinds: folk, rules: {layers: {friendship: {}, coworkers: {}, romance: {}}, hearsay: {trust: 1}}}
view: {truth: {coworkers: a.shop == b.shop}}`, `
		function setup()
			local a, b, c, d = spawn("folk"), spawn("folk", {shop = 1}), spawn("folk", {shop = 1}), spawn("folk", {shop = 2})
			spawn("stone")
			link(networks.friendship, b, c)
			believe(a, "friendship", b, c, 9)
			believe(a, "friendship", c, b, -8)
			believe(a, "friendship", d, b, -7)
			believe(b, "friendship", c, d, 5)
			tell(b, a, "friendship", c, d)
			believe(a, "coworkers", b, c, 2)
			believe(a, "coworkers", b, d, 1)
			believe(a, "romance", b, d, 1)
		end`)
	for layer, want := range map[string]string{
		"friendship": "2-3 false, 3-2 true, 4-2 false, 3-4 true from folk 2, 2 true ties",
		"coworkers":  "2-3 false, 2-4 true, 2 true ties",
		"romance":    "2-4 false, 0 true ties",
	} {
		var answer struct {
			Nodes   []node
			Beliefs []heldBelief
			Truth   [][2]int
		}
		p.into(&answer, "beliefs", object{"agent": 1, "layer": layer})
		got := ""
		for _, b := range answer.Beliefs {
			got += fmt.Sprintf("%d-%d %v", answer.Nodes[b.From].ID, answer.Nodes[b.To].ID, b.Wrong)
			for _, teller := range b.Tellers {
				got += " from " + teller.Name
			}
			got += ", "
		}
		if got += fmt.Sprint(len(answer.Truth), " true ties"); got != want || (answer.Truth == nil) != (layer == "romance") {
			t.Errorf("%s:\n got %s\nwant %s", layer, got, want)
		}
	}
	if few := p.ask("beliefs", object{"agent": 1, "limit": 3}); few["omitted"] != 2.0 {
		t.Errorf("among three people: %v", few)
	}
	p.refused(Invalid, "beliefs", object{"agent": 5})
	p.refused(Invalid, "beliefs", object{"agent": 1, "layer": "envy"})
}

func BenchmarkASocietyOf100000(b *testing.B) {
	config, err := society.Preset("modern", "people=100000")
	if err != nil {
		b.Fatal(err)
	}
	s, err := society.Generate(b.Context(), config, society.Options{Seed: 1})
	if err != nil {
		b.Fatal(err)
	}
	c := NewSession(Options{}).Client()
	c.OpenSociety(s)
	for _, request := range [][2]string{
		{"500", `{"op": "ties", "view": "society"}`},
		{"5000", `{"op": "ties", "view": "society", "limit": 5000}`},
		{"name", `{"op": "find_members", "view": "society", "text": "ada"}`},
	} {
		b.Run(request[0], func(b *testing.B) {
			for b.Loop() {
				if answer := c.Handle([]byte(request[1])); !bytes.Contains(answer[:20], []byte(`"result"`)) {
					b.Fatal(string(answer))
				}
			}
		})
	}
}
