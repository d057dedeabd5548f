package town

import (
	"image"
	"math"

	"github.com/folkwork/folkwork/chance"
)

// A ward is one cell of a town's grid, in coordinates of its own.
type ward struct {
	size   image.Point
	ground []Ground
	stream chance.Stream

	// survey fills these: the tiles that a lane could reach, nearest first; how long the
	// lane would be, or -1; and the tile before each on it.
	reached []int
	lane    []int
	before  []int
}

var sides = [4]image.Point{{0, -1}, {1, 0}, {-1, 0}, {0, 1}}

// newWard draws the stream and the roads. They end at the same places in every ward, so
// that they meet those of the next.
func newWard(size image.Point, stream chance.Stream) *ward {
	n := size.X * size.Y
	w := &ward{size: size, stream: stream, ground: make([]Ground, n), lane: make([]int, n), before: make([]int, n)}
	across := func(along, aside int) image.Point { return image.Pt(along, aside) }
	down := func(along, aside int) image.Point { return image.Pt(aside, along) }
	w.wind(Water, across, size.X, size.Y*7/10, size.Y/12)
	w.wind(Road, across, size.X, size.Y*9/20, size.Y/16)
	w.wind(Road, down, size.Y, size.X/2, size.X/16)
	return w
}

// wind draws an unbroken line from edge to edge, which sways about a middle.
func (w *ward) wind(g Ground, point func(along, aside int) image.Point, length, middle, sway int) {
	const bend = 9 // tiles between changes of mind
	aside, aim := middle, middle
	for along := range length {
		if length-along <= 2*sway+2 {
			aim = middle
		} else if along%bend == 0 {
			aim = middle - sway + w.stream.IntN(2*sway+1)
		}
		w.ground[w.index(point(along, aside))] = g
		if along%2 == 1 && aside != aim {
			aside += max(-1, min(1, aim-aside))
			w.ground[w.index(point(along, aside))] = g
		}
	}
}

func (w *ward) index(p image.Point) int { return p.Y*w.size.X + p.X }

func (w *ward) point(i int) image.Point { return image.Pt(i%w.size.X, i/w.size.X) }

// remoteness is the distance from the crossroads.
func (w *ward) remoteness(x, y float64) float64 {
	dx, dy := float64(x)-float64(w.size.X/2), float64(y)-float64(w.size.Y*9/20) // unfused from what made x and y
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}

// survey finds the shortest lane from the roads to each open tile.
func (w *ward) survey() {
	w.reached = w.reached[:0]
	for i, g := range w.ground {
		if w.lane[i] = -1; g == Road {
			w.lane[i], w.reached = 0, append(w.reached, i)
		}
	}
	for n := 0; n < len(w.reached); n++ {
		from := w.reached[n]
		for _, side := range sides {
			to := w.point(from).Add(side)
			if i := w.index(to); to.In(image.Rectangle{Max: w.size}) && w.lane[i] < 0 && w.ground[i] == Open {
				w.lane[i], w.before[i], w.reached = w.lane[from]+1, from, append(w.reached, i)
			}
		}
	}
}

// add gives a plot the best land that is left, and a lane.
func (w *ward) add(p Plot) (best Lot, ok bool) {
	const laneCost, whim = 1.5, 4
	w.survey()
	lowest := math.Inf(1)
	for _, i := range w.reached {
		door := w.point(i)
		cost := float64(laneCost*float64(w.lane[i])) + w.stream.Uniform(0, whim)
		if cost+w.remoteness(float64(door.X), float64(door.Y))-float64(p.Size.X) > lowest {
			continue
		}
		for _, side := range sides {
			area := behind(door, side, p.Size)
			middle := area.Min.Add(area.Max)
			if c := cost + w.remoteness(float64(middle.X)/2, float64(middle.Y)/2); c < lowest && w.free(area) && !w.crosses(i, area) {
				best, lowest, ok = Lot{area, door}, c, true
			}
		}
	}
	if ok {
		for i := w.index(best.Door); w.lane[i] > 0; i = w.before[i] {
			w.ground[i] = Road
		}
		for y := best.Area.Min.Y; y < best.Area.Max.Y; y++ {
			for x := best.Area.Min.X; x < best.Area.Max.X; x++ {
				w.ground[w.index(image.Pt(x, y))] = Built
			}
		}
	}
	return best, ok
}

// behind returns the area on one side of a door, with its width along the street.
func behind(door, side, size image.Point) image.Rectangle {
	if side.X != 0 {
		size = image.Pt(size.Y, size.X)
	}
	corner := func(at, side, length int) int {
		switch side {
		case -1:
			return at - length
		case 1:
			return at + 1
		}
		return at - length/2
	}
	least := image.Pt(corner(door.X, side.X, size.X), corner(door.Y, side.Y, size.Y))
	return image.Rectangle{least, least.Add(size)}
}

// free reports whether an area is open ground, with a tile's gap between it and any lot.
func (w *ward) free(area image.Rectangle) bool {
	around := area.Inset(-1)
	if !around.In(image.Rectangle{Max: w.size}) {
		return false
	}
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			if g := w.ground[w.index(image.Pt(x, y))]; g == Built || g != Open && image.Pt(x, y).In(area) {
				return false
			}
		}
	}
	return true
}

// crosses reports whether the lane to a tile would go through an area.
func (w *ward) crosses(tile int, area image.Rectangle) bool {
	for ; w.lane[tile] > 0; tile = w.before[tile] {
		if w.point(tile).In(area) {
			return true
		}
	}
	return false
}

// plant scatters trees in clumps, more thickly the further they are from any road.
func (w *ward) plant() {
	const clump = 5
	w.survey()
	for i, g := range w.ground {
		soil := w.stream.Split(uint64(w.index(w.point(i).Div(clump))))
		wild := min(float64(w.lane[i]-1)/12, 1)
		if richness := soil.Float64(); g == Open && w.stream.Chance(max(0, 0.7*wild*richness*richness)) {
			w.ground[i] = Tree
		}
	}
}
