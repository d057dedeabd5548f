package nav

import "math"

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
	var last setting
	for i, cost := range g.spec.Costs {
		if here := g.settingOf(i); i > 0 && here == last {
			patches[i] = patches[i-1]
		} else {
			patches[i], last = patch{cost, here.turns()}, here
		}
	}
	g.patches.Store(&patches)
	return patches
}

// A setting is all that a tile's turns depend on.
type setting struct {
	cost   float64
	around [8]float64 // the costs of the tiles that its ways lead to
	ways   exits
	plain  bool // there are diagonal steps, and no slope forbids one
}

func (g *Grid) settingOf(i int) setting {
	s := setting{cost: g.spec.Costs[i], ways: g.exits[i] & g.allowed, plain: g.spec.Elevation == nil && !g.spec.FourWay}
	for d := range s.ways.all() {
		s.around[d&7] = g.spec.Costs[g.beside(i, d)]
	}
	return s
}

func (s setting) turns() (t turns) {
	here, around, ways := s.cost, &s.around, s.ways
	for d := range direction(8) {
		t[d] = ways & exits(0b11111).turn(int(d)-2) // doubling back never pays
	}
	if !s.plain {
		return t
	}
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
