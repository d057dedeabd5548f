package nav

import (
	"errors"
	"fmt"
	"image"
	"math"
)

// SetCost changes the cost of the tile at p; 0 blocks it. If that opens or
// closes a way, the next query works out the regions again, so edits are
// cheapest in batches.
func (g *Grid) SetCost(p image.Point, cost float64) error {
	i, ok := g.find(p)
	if !ok {
		return fmt.Errorf("tile %v is off the grid", p)
	}
	if badCost(cost) {
		return costError(p, cost)
	}
	old := g.spec.Costs[i]
	g.spec.Costs[i] = cost
	g.census.add(cost)
	if g.census.remove(old); g.census.atCheapest == 0 {
		g.census = takeCensus(g.spec.Costs)
	}
	if (old > 0) != (cost > 0) {
		g.regions.Store(nil)
	}
	if l := g.landmarks.Load(); l != nil && !l.survives(g, i) {
		g.dropLandmarks()
	}
	g.refreshAround(g.point(i))
	return nil
}

// SetElevation changes the height of the tile at p, on a grid that was made
// with elevations.
func (g *Grid) SetElevation(p image.Point, height float64) error {
	i, ok := g.find(p)
	if !ok {
		return fmt.Errorf("tile %v is off the grid", p)
	}
	if g.spec.Elevation == nil {
		return errors.New("the grid has no elevations")
	}
	g.spec.Elevation[i] = height
	g.dropLandmarks()
	g.refreshAround(g.point(i))
	return nil
}

func (g *Grid) refreshAround(p image.Point) {
	for y := p.Y - 1; y <= p.Y+1; y++ {
		for x := p.X - 1; x <= p.X+1; x++ {
			if q := g.wrap(image.Pt(x, y)); g.contains(q) && g.refresh(q) {
				g.regions.Store(nil)
			}
		}
	}
}

// A census counts the open tiles, and the cheapest among them.
type census struct {
	open, atCheapest int
	cheapest         float64
	total            uint64 // of the costs, each rounded up
}

func takeCensus(costs []float64) census {
	c := census{cheapest: math.Inf(1)}
	for _, cost := range costs {
		c.add(cost)
	}
	return c
}

func (c *census) add(cost float64) {
	if cost == 0 {
		return
	}
	c.open++
	c.total += uint64(math.Ceil(cost))
	if cost < c.cheapest {
		c.cheapest, c.atCheapest = cost, 0
	}
	if cost == c.cheapest {
		c.atCheapest++
	}
}

func (c *census) remove(cost float64) {
	if cost > 0 {
		c.open--
		c.total -= uint64(math.Ceil(cost))
	}
	if cost == c.cheapest {
		c.atCheapest--
	}
}

// uniform reports whether all open tiles cost the same.
func (c *census) uniform() bool { return c.open == c.atCheapest }
