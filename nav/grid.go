// Package nav finds optimal paths.
//
// A [Grid] is made from a cost for each tile. A [Searcher] finds paths on it,
// and [Grid.Connected] and [Grid.Region] say what can be reached at all. A [Flow]
// serves many walkers with one goal. A [Mesh], made from polygons or from a
// grid, gives paths at any angle.
//
// Every answer depends on the grid's present contents alone: not on the edits
// that led to them, on earlier queries, or on the CPU.
package nav

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"github.com/folkwork/folkwork/terrain"
)

const costRange = "a cost is 0 (blocked), or from 0.000001 to 1000000"

// A GridSpec describes a grid. Its slices have a value per tile, in row order.
type GridSpec struct {
	Width, Height int
	// Costs holds the cost of crossing each tile, or 0 where it is blocked.
	Costs []float64
	// FourWay forbids diagonal steps.
	FourWay bool
	// WrapX joins the left border to the right, and WrapY the top to the bottom.
	WrapX, WrapY bool
	// Elevation, unless nil, forbids any step, up or down, whose rise is more
	// than MaxSlope times its length.
	Elevation []float64
	MaxSlope  float64
}

// A Grid is ground to move over, from centre to centre of neighbouring tiles.
// A step costs its length (1 or √2) times the mean cost of its two tiles. A
// diagonal step needs both ways round the corner to be open.
//
// Any number of goroutines may use a grid, so long as none edits it.
type Grid struct {
	plan
	spec    GridSpec
	allowed exits
	exits   []exits // as if diagonal steps were allowed
	census  census
	lanes   lanes
	runs    runs
	regions atomic.Pointer[regions] // nil until asked for, and after an edit that may alter them

	patches   atomic.Pointer[[]patch]   // nil until there is a search by steps
	landmarks atomic.Pointer[landmarks] // nil until searches have earned them
	effort    atomic.Int64              // towards earning them
}

// NewGrid returns the grid that spec describes, which keeps none of its slices.
func NewGrid(spec GridSpec) (*Grid, error) {
	if err := spec.check(); err != nil {
		return nil, err
	}
	g := &Grid{
		plan:    newPlan(spec),
		spec:    spec.clone(),
		allowed: allExits,
		exits:   make([]exits, len(spec.Costs)),
		census:  takeCensus(spec.Costs),
		lanes:   newLanes(spec.Width, spec.Height),
		runs:    newRuns(len(spec.Costs)),
	}
	if spec.FourWay {
		g.allowed = straightExits
	}
	for y := range spec.Height {
		for x := range spec.Width {
			if p := image.Pt(x, y); spec.Costs[g.index(p)] > 0 {
				g.refresh(p)
			}
		}
	}
	return g, nil
}

func (s GridSpec) check() error {
	if err := terrain.CheckSize(s.Width, s.Height); err != nil {
		return err
	}
	n := s.Width * s.Height
	if len(s.Costs) != n {
		return fmt.Errorf("a grid of %d x %d needs %d costs, not %d", s.Width, s.Height, n, len(s.Costs))
	}
	if s.Elevation != nil && len(s.Elevation) != n {
		return fmt.Errorf("a grid of %d x %d needs %d elevations, not %d", s.Width, s.Height, n, len(s.Elevation))
	}
	if !(s.MaxSlope >= 0) {
		return fmt.Errorf("the steepest slope must be 0 or more, not %v", s.MaxSlope)
	}
	if i := slices.IndexFunc(s.Costs, badCost); i >= 0 {
		return costError(image.Pt(i%s.Width, i/s.Width), s.Costs[i])
	}
	return nil
}

func (s GridSpec) clone() GridSpec {
	s.Costs, s.Elevation = slices.Clone(s.Costs), slices.Clone(s.Elevation)
	return s
}

func badCost(c float64) bool { return !(c == 0 || c >= terrain.MinCost && c <= terrain.MaxCost) }

func costError(p image.Point, c float64) error {
	return fmt.Errorf("tile %v costs %v: %s", p, c, costRange)
}

// Clone returns a copy to edit.
func (g *Grid) Clone() *Grid {
	c := &Grid{
		plan:    g.plan,
		spec:    g.spec.clone(),
		allowed: g.allowed,
		exits:   slices.Clone(g.exits),
		census:  g.census,
		lanes:   g.lanes.clone(),
		runs:    g.runs.clone(),
	}
	c.regions.Store(g.regions.Load())
	c.landmarks.Store(g.landmarks.Load())
	if known := g.patches.Load(); known != nil {
		c.patches.Store(new(slices.Clone(*known)))
	}
	return c
}

// Cost returns the cost of the tile at p: 0 if it is blocked or off the grid.
// Like every method that takes a tile, it carries p across wrapping borders.
func (g *Grid) Cost(p image.Point) float64 {
	if i, ok := g.find(p); ok {
		return g.spec.Costs[i]
	}
	return 0
}

// Open reports whether the tile at p can be stood on.
func (g *Grid) Open(p image.Point) bool { return g.Cost(p) > 0 }

// Walkable reports whether every step can be taken from one tile along path,
// which is as [Searcher.Path] gives it. It tells whether an edit has cut a path.
func (g *Grid) Walkable(from image.Point, path []image.Point) bool {
	for _, to := range path {
		for from != to {
			step, d := heading(to.Sub(from)), east
			for d.step() != step {
				d++
			}
			if i, ok := g.find(from); !ok || !(g.exits[i] & g.allowed).has(d) {
				return false
			}
			from = from.Add(step)
		}
	}
	return g.Open(from)
}

// refresh works out again all that is kept about the tile at p, and reports
// whether its exits changed.
func (g *Grid) refresh(p image.Point) (changed bool) {
	i, e := g.index(p), g.findExits(p)
	if old := g.exits[i]; old != 0 || e != allExits { // no scan stops in a wall, or in the open
		g.lanes.put(p, e)
	}
	changed, g.exits[i] = e != g.exits[i], e
	if patches := g.patches.Load(); patches != nil {
		(*patches)[i] = patch{g.spec.Costs[i], g.settingOf(i).turns()}
	}
	g.runs.put(i, g.spec.Costs[i] > 0, e, p.X == 0, p.X == g.width-1)
	return changed
}

func (g *Grid) findExits(p image.Point) (e exits) {
	here := g.index(p)
	if g.spec.Costs[here] == 0 {
		return 0
	}
	if g.spec.Elevation == nil && p.X > 0 && p.X < g.width-1 && p.Y > 0 && p.Y < g.height-1 {
		return g.levelExits(here)
	}
	var around [8]int
	for d := range direction(8) {
		i, ok := g.find(p.Add(d.step()))
		if around[d] = i; ok && g.spec.Costs[i] > 0 {
			e |= 1 << d
		}
	}
	for d := east; d < 8; d += 2 {
		if e.has(d) && !g.gentle(here, around[d], 1) {
			e &^= 1 << d
		}
	}
	for d := southEast; d < 8; d += 2 {
		left, right, far := d.turn(-1), d.turn(1), around[d]
		if !(e.has(d) && e.has(left) && e.has(right) &&
			g.gentle(around[left], far, 1) && g.gentle(around[right], far, 1) && g.gentle(here, far, math.Sqrt2)) {
			e &^= 1 << d
		}
	}
	return e
}

// levelExits is findExits for level ground, away from the borders.
func (g *Grid) levelExits(i int) (open exits) {
	costs := g.spec.Costs
	for _, offset := range &g.offsets {
		if open >>= 1; costs[i+offset] > 0 {
			open |= 1 << 7
		}
	}
	return open & (straightExits | open.turn(1)&open.turn(-1))
}

// gentle reports whether the slope between two tiles is within the limit.
func (g *Grid) gentle(a, b int, length float64) bool {
	h := g.spec.Elevation
	return h == nil || math.Abs(h[a]-h[b]) <= g.spec.MaxSlope*length
}
