package tactics_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// A field is a ground drawn in rows, with # for a wall.
type field []string

func open(side int) field { return slices.Repeat(field{strings.Repeat(".", side)}, side) }

func (f field) Cost(tile image.Point) float64 {
	if !tile.In(image.Rect(0, 0, len(f[0]), len(f))) || f[tile.Y][tile.X] == '#' {
		return 0
	}
	return 1
}

func (f field) Clear(a, b terrain.Vec) bool {
	for share := 0.0; share <= 1; share += 1.0 / 512 {
		if f.Cost(image.Pt(int(math.Floor(a.X+share*(b.X-a.X))), int(math.Floor(a.Y+share*(b.Y-a.Y))))) == 0 {
			return false
		}
	}
	return true
}

func at(x, y int) terrain.Vec { return terrain.Centre(image.Pt(x, y)) }

func apart(a, b terrain.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func equal(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is %v, and should be %v", what, got, want)
	}
}

func TestAnInfluenceMapByHand(t *testing.T) {
	m := tactics.Influence{Reach: 10, Marks: []tactics.Mark{
		{Stance: tactics.Aggressor, At: at(0, 0), Weight: tactics.Weigh(tactics.Aggressor, 1, 3)}, // 1.5
		{Stance: tactics.Prey, At: at(8, 0), Weight: tactics.Weigh(tactics.Prey, 1, 3)},           // 0.5
		{Stance: tactics.Protector, At: at(12, 0), Weight: 1},
	}}
	equal(t, "the danger beyond the protector's reach", m.Danger(at(1, 0)), 1.5*0.9)
	equal(t, "the danger within it", m.Danger(at(4, 0)), 1.5*0.6-0.2)
	equal(t, "the danger beside the protector", m.Danger(at(9, 0)), 0)
	equal(t, "the worth", m.At(at(4, 0)), 0.5*0.6-(1.5*0.6-0.2))
}

func TestGroundGoesStaleAndNewsFreshensIt(t *testing.T) {
	var mine, theirs tactics.Seen
	mine.See(at(1, 1), 10)
	mine.See(at(4, 1), 30)
	theirs.See(at(2, 2), 25)
	theirs.See(at(4, 1), 5)
	equal(t, "a zone seen 30 s ago", mine.Staleness(at(0, 0), 40, 60), 0.5)
	equal(t, "one never seen", mine.Staleness(at(9, 9), 40, 60), 1)
	mine.Merge(theirs)
	equal(t, "one that the other saw later", mine.Staleness(at(0, 0), 40, 60), 0.25)
	equal(t, "one that the other saw earlier", mine.Staleness(at(4, 1), 40, 60), 1.0/6)
	for i := range 2 * tactics.MaxVisits {
		mine.See(at(3*i, 30), 50)
	}
	if len(mine) != tactics.MaxVisits || mine.Staleness(at(4, 1), 50, 60) != 1 {
		t.Errorf("a full memory has %d zones, or has kept an old one", len(mine))
	}
}

func TestPaceFollowsThePapersTable(t *testing.T) {
	const verySlow, slow, normal, fast, veryFast = 0.2, 0.4, 0.6, 0.8, 1
	rules := tactics.PaceRules()
	for energy, row := range [][]float64{{verySlow, slow, normal}, {slow, normal, fast}, {normal, fast, veryFast}} {
		for aggression, want := range row {
			got, _ := rules.Infer(float64(energy)/2, float64(aggression)/2)
			equal(t, "the pace", got, want)
		}
	}
	between, _ := rules.Infer(0.75, 1)
	equal(t, "the pace between two levels", between, (fast+veryFast)/2)
}

func TestVigourDrainsRecoversAndFollowsWhatIsPerceived(t *testing.T) {
	s := tactics.Stamina{Sprint: 10, Rest: 20, Rouse: 2, Calm: 4}
	run := s.After(tactics.Vigour{Energy: 1}, 4, 1, 1)
	equal(t, "energy after a sprint", run.Energy, 0.6)
	equal(t, "aggression after two half-lives", run.Aggression, 0.75)
	rested := s.After(run, 4, 0, 0)
	equal(t, "energy after a rest", rested.Energy, 0.8)
	equal(t, "aggression after one", rested.Aggression, 0.375)
}

func TestASafePathGoesRoundARisk(t *testing.T) {
	s := chance.New(1)
	for range 50 {
		f := open(30)
		for range 12 {
			x, y := 3+s.IntN(20), 2+s.IntN(26)
			f[y] = f[y][:x] + "####" + f[y][x+4:]
		}
		from, to, lair := at(0, 15), at(29, 15), at(15, 15)
		turns, found := tactics.NewMesh(f).SafePath(from, to, func(v terrain.Vec) float64 { return 50 * max(0, 1-apart(v, lair)/8) })
		if !found || turns[len(turns)-1] != to {
			t.Fatalf("the way is %v", turns)
		}
		for _, turn := range turns {
			middle := terrain.Vec{X: (from.X + turn.X) / 2, Y: (from.Y + turn.Y) / 2}
			if !f.Clear(turn, turn) || apart(turn, lair) < 6 || apart(middle, lair) < 6 {
				t.Fatalf("%v turns in a wall or goes past the lair:\n%s", turns, strings.Join(f, "\n"))
			}
			from = turn
		}
	}
}

func TestLeadsAlongACorridorByHand(t *testing.T) {
	mesh, prey := tactics.NewMesh(field{strings.Repeat(".", 60)}), tactics.Runner{At: at(28, 0), Speed: 3}
	escapes := mesh.Foresee(prey, []tactics.Runner{{At: at(22, 0), Speed: 1}}, 12).Escapes()
	if len(escapes) != 2 || escapes[0].At != at(40, 0) || escapes[1].At != at(16, 0) {
		t.Fatalf("the escapes are %v", escapes)
	}
	equal(t, "the lead three tiles on, away from the hunter", escapes[0].Lead, 9-1)
	equal(t, "the lead where the hunter stands", escapes[1].Lead, 0-2)
}

func TestAPensExitsAreItsGapsWhereverItLiesAmongTheZones(t *testing.T) {
	pen := []string{
		"####.####",
		"#.......#",
		"#.......#",
		"#........",
		"#........",
		"#.......#",
		"#.......#",
		"#########",
	}
	for shift := range tactics.Zone * tactics.Zone {
		f, x, y := open(36), 12+shift%tactics.Zone, 12+shift/tactics.Zone
		for i, row := range pen {
			f[y+i] = f[0][:x] + row + f[0][x+len(row):]
		}
		hunters := []tactics.Runner{{At: at(x+4, 3), Speed: 1}, {At: at(30, y+3), Speed: 1}, {At: at(33, 33), Speed: 1}}
		tree := tactics.NewMesh(f).Foresee(tactics.Runner{At: at(x+4, y+4), Speed: 2}, hunters, 12)
		var widths []int
		for _, e := range tree.Exits(4) {
			widths = append(widths, len(e.Tiles))
		}
		if slices.Sort(widths); !slices.Equal(widths, []int{1, 2}) {
			t.Errorf("at %d, %d the exits' widths are %v", x, y, widths)
		}
		blocks := func(p tactics.Post, gap terrain.Vec) bool { return p.Role == tactics.Block && apart(p.At, gap) < 1.5 }
		if posts := tree.Surround(4); !blocks(posts[0], at(x+4, y)) || !blocks(posts[1], at(x+8, y+3)) || posts[2].Role != tactics.Chase {
			t.Errorf("at %d, %d the posts are %v", x, y, posts)
		}
	}
}

func TestInterceptMeetsAPreyThatKeepsItsCourse(t *testing.T) {
	// The prey runs 6 tiles while the hunter runs 10, from 8 to the side.
	meeting := tactics.Intercept(tactics.Runner{At: terrain.Vec{Y: 8}, Speed: 5}, terrain.Vec{}, terrain.Vec{X: 3}, 4)
	equal(t, "the error", apart(meeting, terrain.Vec{X: 6}), 0)
	// A hunter of 0.6 times the prey's speed does best to meet its track at an angle whose cosine is 0.6.
	nearest := tactics.Intercept(tactics.Runner{At: terrain.Vec{X: 7, Y: 8}, Speed: 3}, terrain.Vec{}, terrain.Vec{X: 5}, 3.2)
	equal(t, "the error for a slower hunter", apart(nearest, terrain.Vec{X: 13}), 0)
}

func TestSearchersGoWhereNobodyHasLooked(t *testing.T) {
	centre := at(22, 22)
	goals := tactics.NewMesh(open(45)).Divide(centre, 18, slices.Repeat([]terrain.Vec{centre}, 3), func(v terrain.Vec) float64 {
		if v.X > centre.X {
			return 1
		}
		return 0
	})
	for i, goal := range goals {
		if goal.X <= centre.X || apart(goal, centre) < 12 || apart(goal, goals[(i+1)%3]) < 8 {
			t.Errorf("the goals are %v", goals)
		}
	}
}

func TestWhatWorksIsChosenButNotAlways(t *testing.T) {
	var r tactics.Record[string]
	r.Note("rush", 0)
	r.Note("creep", 1)
	equal(t, "the prospect", r.Prospect("creep"), 2.0/3)
	// A draw from Beta(2, 1) is above one from Beta(1, 2) five times in six.
	const draws = 10_000
	s, creeps := chance.New(1), 0
	for range draws {
		creeps += r.Choose([]string{"rush", "creep"}, &s)
	}
	if share := float64(creeps) / draws; math.Abs(share-5.0/6) > 0.015 {
		t.Errorf("the better is chosen %v of the time", share)
	}
}
