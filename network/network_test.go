package network_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/network"
	"github.com/folkwork/folkwork/sim"
)

func Example() {
	m := new(sim.Model)
	person, friends := m.Kind("person"), network.Add(m, "friends", false)
	g, _ := network.Read("friends.csv", strings.NewReader("a,b,weight\nAda,Bo,2\nCy,Ada,0.5\nDi,,\n"))

	w := sim.New(m, 1)
	people := make([]sim.Agent, g.Nodes)
	for i := range people {
		people[i] = w.Spawn(person)
	}
	friends.In(w).Lay(g, people)
	fmt.Println(g.Names)
	for friend, weight := range friends.In(w).Neighbours(people[0]) {
		fmt.Println(friend, weight)
	}
	// Output:
	// [Ada Bo Cy Di]
	// person 2 2
	// person 3 0.5
}

func TestLinksAgreeWithAMapOfPairs(t *testing.T) {
	for _, directed := range []bool{false, true} {
		r, m := chance.New(1), new(sim.Model)
		kind, net := m.Kind("node"), network.Add(m, "net", directed)
		w, twin := sim.New(m, 1), map[[2]int64]float64{}
		for range 12 {
			w.Spawn(kind)
		}
		pair := func(a, b sim.Agent) [2]int64 {
			if !directed && a.ID() > b.ID() {
				a, b = b, a
			}
			return [2]int64{a.ID(), b.ID()}
		}
		for round := range 4000 {
			links, a, b := net.In(w), w.Nth(kind, r.IntN(12)), w.Nth(kind, r.IntN(12))
			switch {
			case a == b:
				a.Remove()
				a = w.Spawn(kind)
			case r.Chance(0.7):
				twin[pair(a, b)] = float64(1 + r.IntN(2))
				links.Link(a, b, twin[pair(a, b)])
			default:
				links.Unlink(a, b)
				delete(twin, pair(a, b))
			}
			var want, got [2]string
			for other := range w.Agents(kind) {
				for i, p := range [][2]int64{pair(a, other), pair(other, a)} {
					if weight, ok := twin[p]; ok {
						want[i] += fmt.Sprint(other, weight)
					}
				}
			}
			for other, weight := range links.Neighbours(a) {
				got[0] += fmt.Sprint(other, weight)
			}
			for other, weight := range links.Followers(a) {
				got[1] += fmt.Sprint(other, weight)
			}
			if got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
			if round%50 == 0 {
				snapshot, _ := w.Snapshot()
				restored, _, err := sim.Restore(m, snapshot)
				if err != nil || restored.Digest() != w.Digest() || net.In(restored).Count() != links.Count() {
					t.Fatal("the restored network differs:", err)
				}
				w = restored
			}
		}
	}
}

// neighbourhoods checks that a graph has no loop or repeated link.
func neighbourhoods(t *testing.T, g *network.Graph, err error) [][]int32 {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	around := make([][]int32, g.Nodes)
	for _, e := range g.Edges {
		if e[0] == e[1] || slices.Contains(around[e[0]], e[1]) {
			t.Fatalf("bad link %v", e)
		}
		around[e[0]], around[e[1]] = append(around[e[0]], e[1]), append(around[e[1]], e[0])
	}
	return around
}

func TestDegreesFollowTheory(t *testing.T) {
	s := chance.New(2)
	const n = 50_000
	random, err := network.Random(n, 3, &s)
	scaleFree, err2 := network.ScaleFree(n, 2, &s)
	for name, c := range map[string]struct {
		around [][]int32
		share  func(k float64) float64
	}{
		"random":     {neighbourhoods(t, random, err), func(k float64) float64 { return math.Exp(-3) * math.Pow(3, k) / math.Gamma(k+1) }},
		"scale-free": {neighbourhoods(t, scaleFree, err2), func(k float64) float64 { return 12 / (k * (k + 1) * (k + 2)) }},
	} {
		counts := map[int]float64{}
		for _, others := range c.around {
			counts[len(others)]++
		}
		for k := 2; k < 9; k++ {
			if want := n * c.share(float64(k)); math.Abs(counts[k]-want) > 4*math.Sqrt(want) {
				t.Errorf("%s: %v nodes of degree %d, want %.0f", name, counts[k], k, want)
			}
		}
	}
	complete, err := network.Complete(30)
	if neighbourhoods(t, complete, err); len(complete.Edges) != 30*29/2 {
		t.Errorf("a complete graph of 30 has %d links", len(complete.Edges))
	}
}

func TestGroupsAreLinkedOnlyWithin(t *testing.T) {
	s, group := chance.New(3), make([]int, 3000)
	for i := range group {
		group[i] = i%3*7 - 7 // none, 0 and 7
	}
	for degree, want := range map[float64]float64{6: 6000, math.Inf(1): 999_000} {
		g, err := network.Groups(group, degree, &s)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range g.Edges {
			if group[e[0]] != group[e[1]] || group[e[0]] < 0 {
				t.Fatalf("%d and %d are linked", e[0], e[1])
			}
		}
		if math.Abs(float64(len(g.Edges))-want) > 4*math.Sqrt(6000) {
			t.Errorf("a mean degree of %v gives %d links, want %v", degree, len(g.Edges), want)
		}
	}
}

func TestASmallWorldClustersAsTheorySays(t *testing.T) {
	s := chance.New(3)
	g, err := network.SmallWorld(20_000, 6, 0.2, &s)
	around := neighbourhoods(t, g, err)
	var closed, triples float64
	for _, others := range around {
		for i, a := range others {
			for _, b := range others[:i] {
				if triples++; slices.Contains(around[a], b) {
					closed++
				}
			}
		}
	}
	if want := 0.6 * math.Pow(0.8, 3); math.Abs(closed/triples-want) > 0.02 {
		t.Errorf("clustering is %.3f, want %.3f", closed/triples, want)
	}
}

func TestEdgeListsAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"from,to,weight\n7,8,2", ",source,target,weight\n0,7,8,2", `"","a","b","weight"` + "\n\"1\",7,8,2", "weight;x;y\n2;7;8", "To,Weight,From\n8,2,7",
	} {
		if g, err := network.Read("f", strings.NewReader(text)); err != nil || fmt.Sprint(g.Names, g.Edges, g.Weights) != "[7 8] [[0 1]] [2]" {
			t.Errorf("%q: %v, %v", text, g, err)
		}
	}
	if g, err := network.Read("f", strings.NewReader("1 2\n2 3\n")); err != nil || len(g.Edges) != 2 {
		t.Errorf("numbers with no header: %v, %v", g, err)
	}
	if _, err := network.Read("f", strings.NewReader("Ada,Bo\nBo,Cy\n")); err == nil {
		t.Error("names with no header lost a link in silence")
	}
}
