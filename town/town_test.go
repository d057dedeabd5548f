package town_test

import (
	"fmt"
	"image"
	"reflect"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/town"
)

func Example() {
	plots := []town.Plot{{Size: image.Pt(6, 4), Zone: town.Centre}, {Size: image.Pt(12, 9), Zone: town.Outskirts}}
	for range 40 {
		plots = append(plots, town.Plot{Size: image.Pt(3, 2), Zone: town.Streets})
	}
	layout, err := town.Lay(plots, 1)
	inn := layout.Lots[0].Area
	fmt.Println(len(layout.Lots), inn.Dx()*inn.Dy(), err)
	// Output: 42 24 <nil>
}

func TestLotsStandApartAndRoadsJoinEveryDoor(t *testing.T) {
	for seed := range uint64(25) {
		r := chance.New(seed)
		plots, wards := make([]town.Plot, 1+r.IntN(120)), 1+r.IntN(5)
		for i := range plots {
			longest := 1 + r.IntN(14)
			plots[i] = town.Plot{Size: image.Pt(1+r.IntN(longest), 1+r.IntN(longest)), Ward: r.IntN(wards), Zone: town.Zone(r.IntN(3))}
		}
		l, err := town.Lay(plots, seed)
		if err != nil {
			t.Fatal(err)
		} else if again, _ := town.Lay(plots, seed); !reflect.DeepEqual(l, again) {
			t.Errorf("seed %d gives two towns", seed)
		}
		joined, built := roadsFrom(l, l.Lots[0].Door), 0
		for i, lot := range l.Lots {
			size, door := lot.Area.Size(), image.Rectangle{lot.Door, lot.Door.Add(image.Pt(1, 1))}
			built += size.X * size.Y
			if size != plots[i].Size && image.Pt(size.Y, size.X) != plots[i].Size {
				t.Errorf("seed %d: a plot of %v got %v", seed, plots[i].Size, size)
			} else if both := lot.Area.Union(door).Size(); both.X+both.Y != size.X+size.Y+1 || !joined[lot.Door] {
				t.Errorf("seed %d: the door of %v is not beside it, or not on the roads", seed, lot)
			}
			for _, other := range l.Lots[:i] {
				if lot.Area.Inset(-1).Overlaps(other.Area) {
					t.Errorf("seed %d: %v touches %v", seed, lot, other)
				}
			}
		}
		for _, g := range l.Ground {
			if g == town.Built {
				built--
			}
		}
		if built != 0 {
			t.Errorf("seed %d: %d tiles of lots are something else", seed, built)
		}
	}
}

func roadsFrom(l *town.Layout, start image.Point) map[image.Point]bool {
	seen := map[image.Point]bool{}
	var visit func(p image.Point)
	visit = func(p image.Point) {
		if p.In(image.Rectangle{Max: l.Size}) && !seen[p] && l.Ground[p.Y*l.Size.X+p.X] == town.Road {
			seen[p] = true
			for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				visit(p.Add(step))
			}
		}
	}
	visit(start)
	return seen
}

func TestImpossibleTownsAreRefused(t *testing.T) {
	for _, plots := range [][]town.Plot{nil, {{}}, {{Size: image.Pt(101, 1)}}, {{Size: image.Pt(1, 1), Ward: -1}}, {{Size: image.Pt(100, 100), Ward: 16000}}} {
		if _, err := town.Lay(plots, 1); err == nil {
			t.Errorf("%v was laid out", plots)
		}
	}
}
