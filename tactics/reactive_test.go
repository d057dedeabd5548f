package tactics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/tactics"
)

func TestCrowdsNeverCollide(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	moves := 0
	for range 2000 {
		area := tactics.Grid{Width: 1 + r.IntN(8), Height: 1 + r.IntN(8), Wrapped: r.IntN(2) == 0}
		heat := make([]float64, area.Width*area.Height)
		tempers := []*tactics.Temper{{Weights: []float64{1}}, {Weights: []float64{-1}}}
		var agents []tactics.Reactor
		for cell := range heat {
			if heat[cell] = []float64{0, 1, 2, 9, math.NaN()}[r.IntN(5)]; r.IntN(3) == 0 {
				agents = append(agents, tactics.Reactor{Cell: cell, Temper: tempers[r.IntN(2)]})
			}
		}
		land := tactics.Land{
			Grid:    area,
			Layers:  []func(int) float64{func(cell int) float64 { return heat[cell] }},
			Blocked: func(cell int) bool { return heat[cell] == 9 },
		}
		reactions, taken := land.React(nil, agents), map[int]bool{}
		for i, reaction := range reactions {
			moved := reaction.To != agents[i].Cell
			if taken[reaction.To] || moved && !(heat[reaction.To] < 9) {
				t.Fatalf("in %+v, agent %d of %v goes to %d", area, i, agents, reaction.To)
			}
			if taken[reaction.To] = true; moved {
				moves++
			}
		}
		slices.Reverse(agents)
		if slices.Reverse(reactions); !slices.Equal(land.React(nil, agents), reactions) {
			t.Fatal("the order of the agents matters")
		}
	}
	if moves < 1000 {
		t.Errorf("only %d moves were made", moves)
	}
}

func TestDesireFallsWithDistance(t *testing.T) {
	area := tactics.Grid{Width: 9, Height: 6}
	const goalX, goalY = 5, 2
	for spread, distance := range map[tactics.Spread]func(dx, dy float64) float64{
		tactics.Crosswise: func(dx, dy float64) float64 { return math.Abs(dx) + math.Abs(dy) },
		tactics.AllRound:  func(dx, dy float64) float64 { return max(math.Abs(dx), math.Abs(dy)) },
		tactics.Westward: func(dx, dy float64) float64 {
			if dx > 0 || dy != 0 {
				return math.Inf(1)
			}
			return -dx
		},
	} {
		desire, front := make([]float64, 54), []int{goalY*9 + goalX}
		for desire[front[0]] = 1; len(front) > 0; {
			front = area.SpreadDesire(desire, front, spread, 0.5)
		}
		for cell, got := range desire {
			if want := math.Pow(0.5, distance(float64(cell%9-goalX), float64(cell/9-goalY))); got != want {
				t.Errorf("spread %d: cell %d has %v, want %v", spread, cell, got, want)
			}
		}
	}
}

func TestAroundAtBorders(t *testing.T) {
	for _, c := range []struct {
		wrapped      bool
		radius, want int
	}{{false, 1, 4}, {true, 1, 9}, {false, 0, 1}, {false, math.MaxInt, 20}, {true, 7, 20}} {
		area, explored := tactics.Grid{Width: 5, Height: 4, Wrapped: c.wrapped}, make([]bool, 20)
		if first, again := reveal(area, explored, 0, c.radius, nil), reveal(area, explored, 0, c.radius, nil); first != c.want || again != 0 {
			t.Errorf("%+v: found %d and then %d", c, first, again)
		}
	}
}

// reveal marks as explored the cells round one, but for any that are covered, and returns how many were new.
func reveal(g tactics.Grid, explored []bool, cell, radius int, covered func(cell int) bool) (found int) {
	for seen := range g.Around(cell, radius) {
		if !explored[seen] && (covered == nil || !covered(seen)) {
			explored[seen] = true
			found++
		}
	}
	return found
}
