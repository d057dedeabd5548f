package nav

import (
	"image"
	"math"
)

// turns holds, for each direction of arrival at a tile, the steps that are worth
// trying next. It leaves out a step if the tile before has a cheaper way to where
// it leads, or an equal way that goes diagonally first. On even ground that leaves
// one step or three, as in jump point search.
type turns [8]exits

// A patch has all that a search by steps reads of a tile, side by side.
type patch struct {
	cost  float64
	turns turns
}

// clearly is a saving that no tariff's rounding can undo.
const clearly = 1.0 / (1 << 12)

// knownPatches returns a patch for each tile. Edits keep them true from then on.
func (g *Grid) knownPatches() []patch {
	if known := g.patches.Load(); known != nil {
		return *known
	}
	patches := make([]patch, len(g.exits))
	for i, cost := range g.spec.Costs {
		patches[i] = patch{cost, g.findTurns(g.point(i))}
	}
	g.patches.Store(&patches)
	return patches
}

func (g *Grid) findTurns(p image.Point) (t turns) {
	ways := g.exits[g.index(p)] & g.allowed
	for d := range direction(8) {
		t[d] = ways & exits(0b11111).turn(int(d)-2) // doubling back never pays
	}
	if g.spec.Elevation != nil || ways&^straightExits == 0 {
		return t
	}
	var around [8]float64
	for d := range ways.all() {
		around[d] = g.Cost(p.Add(d.step()))
	}
	here := g.Cost(p)
	for d := range ways.turn(4).all() {
		for _, side := range [...]int{-1, 1} {
			slant, across, aside := d.turn(side), d.turn(2*side), d.turn(3*side)
			before, beyond, beside := around[d.turn(4)], around[slant], around[across]
			switch {
			case d.diagonal():
				round := straight(before, around[aside]) + straight(around[aside], beside)
				t[d].dropIf(across, round+clearly < diagonal(before, here)+diagonal(here, beside))
			case ways.has(aside): // so the tile before has a diagonal step to the one beside
				in, past := straight(before, here), diagonal(before, beside)
				t[d].dropIf(across, past+clearly < in+straight(here, beside))
				t[d].dropIf(slant, past+straight(beside, beyond)+clearly < in+diagonal(here, beyond))
				t[d].dropIf(slant, beside == here && before == beyond)
			}
		}
	}
	return t
}

// straight and diagonal give the cost of a step between tiles of two costs.
func straight(a, b float64) float64 { return float64((a + b) / 2) }
func diagonal(a, b float64) float64 { return float64((a + b) * (1 / math.Sqrt2)) }

func (e *exits) dropIf(d direction, drop bool) {
	if drop {
		*e &^= 1 << d
	}
}
