package nav

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

const (
	landmarkCount = 16
	// maxSurveyed is the most tiles that a grid with landmarks can have.
	maxSurveyed = 1 << 21
)

// Landmarks (Goldberg and Harrelson) tell A* about roads and obstacles. If one
// tile is 30 from a landmark and another is 100, they are at least 70 apart.
// That stays true while no tile gets cheaper. Landmarks never change once made.
type landmarks struct {
	bearings []bearings // of each tile
	shift    int        // the bits that bearings drop from a price
	costs    []float64  // of the tiles, when they were surveyed
	unit     float64    // of the tariff then
}

// bearings are the prices of the ways from a tile to each landmark, or as much of
// each as fits.
type bearings [landmarkCount]uint16

// apart returns a price that no way between two tiles can beat.
func (l *landmarks) apart(a, b *bearings) int64 {
	return int64(widestGap(a, b)-1) << (l.shift & 63)
}

func widestGapPortable(a, b *bearings) (gap int) {
	for k := range a {
		gap = max(gap, abs(int(a[k])-int(b[k])))
	}
	return gap
}

// survives reports whether the landmarks still hold, after an edit of tile i.
func (l *landmarks) survives(g *Grid, i int) bool {
	was, now := l.costs[i], g.spec.Costs[i]
	return (now == 0 || was > 0 && now >= was) && l.unit == g.census.tariff().unit
}

// earnsLandmarks counts the tiles that a search without them has expanded. It
// reports true once, when such searches have cost as much as a survey would.
func (g *Grid) earnsLandmarks(effort int) bool {
	total := g.effort.Add(int64(effort))
	due := total >= int64(landmarkCount*g.census.open) && len(g.exits) <= maxSurveyed
	return due && g.effort.CompareAndSwap(total, math.MinInt64)
}

func (g *Grid) dropLandmarks() {
	g.landmarks.Store(nil)
	g.effort.Store(0)
}

// survey puts landmarks around the edge of the largest region.
func (s *stepSearch) survey(g *Grid) *landmarks {
	l := &landmarks{bearings: make([]bearings, len(g.exits)), costs: slices.Clone(g.spec.Costs), unit: s.unit}
	sites := g.largestRegion().rim()
	for k, site := range sites {
		s.reset(g)
		s.start(site)
		s.flood()
		if k == 0 { // leave room for ways a little longer than any from here to another site
			for _, other := range sites {
				l.shift = max(l.shift, bits.Len64(uint64(s.visits[other].price*5/4))-16)
			}
		}
		for i := range l.bearings {
			if price, found := s.price(i); found {
				l.bearings[i][k] = uint16(min(price>>l.shift, math.MaxUint16))
			}
		}
	}
	return l
}

// rim returns the tiles of a region that are nearest to points spread evenly
// around its bounds.
func (r Region) rim() (sites [landmarkCount]int) {
	var box image.Rectangle
	for run := range r.runs() {
		box = box.Union(run)
	}
	const perSide = landmarkCount / 4
	corners := [...]image.Point{box.Min, {box.Max.X, box.Min.Y}, box.Max, {box.Min.X, box.Max.Y}, box.Min}
	for k := range sites {
		from, to := corners[k/perSide], corners[k/perSide+1]
		aim, nearest := from.Add(to.Sub(from).Mul(k%perSide).Div(perSide)), math.MaxInt
		for run := range r.runs() {
			p := image.Pt(min(max(aim.X, run.Min.X), run.Max.X-1), run.Min.Y)
			if far := abs(p.X-aim.X) + abs(p.Y-aim.Y); far < nearest {
				nearest, sites[k] = far, p.Y*r.width+p.X
			}
		}
	}
	return sites
}
