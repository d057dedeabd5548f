package cells_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/cells"
)

// neighbourOf finds a neighbour by arithmetic on coordinates.
func neighbourOf(s *cells.Space, cell int, offset []int) (int, bool) {
	coords := s.Coords(cell)
	for i, size := range s.Size {
		if coords[i] += offset[i]; s.Wrapped {
			coords[i] = (coords[i]%size + size) % size
		}
	}
	return s.Index(coords...)
}

func randomShape(r *rand.Rand) cells.Space {
	s := cells.Space{Name: "s", Wrapped: r.IntN(2) == 0}
	for dimensions := 1 + r.IntN(4); len(s.Size) < dimensions; {
		s.Size = append(s.Size, 1+r.IntN([]int{200, 20, 7, 4}[dimensions-1]))
	}
	for range r.IntN(7) {
		var offset []int
		for range s.Size {
			reach := []int{1, 1, 3, 40}[r.IntN(4)]
			offset = append(offset, r.IntN(2*reach+1)-reach)
		}
		s.Neighbours = append(s.Neighbours, offset)
	}
	return s
}

func TestNeighboursInAnyShape(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		s := randomShape(r)
		values := make([]float64, s.Cells())
		for i := range values {
			values[i] = []float64{0, 1, 2, math.NaN()}[r.IntN(4)]
		}
		s.Ports = []cells.Field{{Name: "out", Initial: slices.Clone(values)}}
		s.Tallies = []cells.Tally{{Value: 1}, {Value: math.NaN()}}
		var woken []int
		s.Rule = cells.RuleFunc(func(c cells.Cell) error {
			woken = append(woken, c.Index())
			checkView(t, &s, c, values)
			return nil
		})
		run := compile(t, only(s)).Start(1)
		advance(t, run, 0)

		sender := r.IntN(s.Cells())
		woken, values[sender] = nil, 1
		run.Grid(0).Set(sender, 0, 1)
		advance(t, run, 0)
		var want []int
		for cell := range s.Cells() {
			if slices.ContainsFunc(s.Neighbours, func(offset []int) bool {
				other, ok := neighbourOf(&s, cell, offset)
				return ok && other == sender
			}) {
				want = append(want, cell)
			}
		}
		if !slices.Equal(woken, want) {
			t.Fatalf("size %v, neighbours %v: cell %d woke %v, want %v", s.Size, s.Neighbours, sender, woken, want)
		}
	}
}

func checkView(t *testing.T, s *cells.Space, c cells.Cell, values []float64) {
	var seen []float64
	for i, offset := range s.Neighbours {
		want := math.NaN()
		if other, ok := neighbourOf(s, c.Index(), offset); ok {
			want = values[other]
		}
		if seen = append(seen, want); !c.Equal(c.Neighbour(i, 0), want) {
			t.Fatalf("size %v: %s sees %v at %v, want %v", s.Size, s.Label(c.Index()), c.Neighbour(i, 0), offset, want)
		}
	}
	for _, v := range []float64{0, 1, math.NaN()} {
		want := len(slices.DeleteFunc(slices.Clone(seen), func(x float64) bool { return !c.Equal(x, v) }))
		if got := c.Count(0, v); got != want {
			t.Fatalf("%s counts %d of %v in %v", s.Label(c.Index()), got, v, seen)
		}
	}
	for dimension, want := range s.Coords(c.Index()) {
		if c.Coord(dimension) != want {
			t.Fatalf("%s has %d as coordinate %d", s.Label(c.Index()), c.Coord(dimension), dimension)
		}
	}
}

func TestCompileRefuses(t *testing.T) {
	for want, spoil := range map[string]func(*cells.Design, *cells.Space){
		"past the limit":         func(_ *cells.Design, s *cells.Space) { s.Size = []int{math.MaxInt, math.MaxInt} },
		"has no cells":           func(_ *cells.Design, s *cells.Space) { s.Size[0] = 0 },
		"0 dimensions":           func(_ *cells.Design, s *cells.Space) { s.Size = nil },
		"no port":                func(_ *cells.Design, s *cells.Space) { s.Ports = nil },
		"it has no rule":         func(_ *cells.Design, s *cells.Space) { s.Rule = nil },
		"line(1) has no rule":    func(_ *cells.Design, s *cells.Space) { s.Zones = []cells.Zone{{From: []int{1}, To: []int{2}}} },
		"not inside":             func(_ *cells.Design, s *cells.Space) { s.Zones = []cells.Zone{{From: []int{1}, To: []int{3}}} },
		"1 initial values for 3": func(_ *cells.Design, s *cells.Space) { s.Ports[0].Initial = []float64{1} },
		"does not have 1 coord":  func(_ *cells.Design, s *cells.Space) { s.Neighbours[0] = []int{0, 0} },
		"names port 1 of 1":      func(_ *cells.Design, s *cells.Space) { s.Tallies = []cells.Tally{{Port: 1}} },
		"a name of its own":      func(d *cells.Design, s *cells.Space) { d.Spaces = append(d.Spaces, *s) },
		"unknown space":          func(d *cells.Design, _ *cells.Space) { d.Links = []cells.Link{{To: cells.End{Space: "x"}}} },
		"cell 3 of 3":            func(d *cells.Design, _ *cells.Space) { d.Links = []cells.Link{{To: cells.End{Space: "line", Cell: 3}}} },
		"out of range":           func(d *cells.Design, _ *cells.Space) { d.Events = []cells.Event{{Time: -1}} },
		"tolerance":              func(d *cells.Design, _ *cells.Space) { d.Tolerance = math.NaN() },
	} {
		d := only(line(3, idle))
		spoil(&d, &d.Spaces[0])
		if _, err := cells.Compile(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
