package protocol

import (
	"bytes"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

const (
	// maxSensed bounds the points at which a sense is asked for one frame, and senseEvery
	// how often it is while the world plays.
	maxSensed  = 1 << 14
	senseEvery = 200 * time.Millisecond
	// influenceReach is how many tiles from an agent its influence map is shown.
	influenceReach = 48
	// maxPaths bounds the paths of one frame.
	maxPaths = 400
)

// A sheet is a byte for each tile of the map, as a client has it. They all start at 0.
type sheet struct {
	bytes []byte
	// low and high bound the numbers that a layer has had.
	low, high float64
	// drawn is what it was last drawn for, and when.
	drawn occasion
	at    time.Duration
}

// An occasion is all that a frame or a sheet depends on.
type occasion struct {
	world    *sim.World
	time     sim.Time
	events   uint64
	branches int
	view     image.Rectangle
	subject  int64
}

func (s *Session) occasion(view image.Rectangle, subject sim.Agent) occasion {
	return occasion{s.world, s.run.Now(), s.run.Events(), s.past.branches, view, subject.ID()}
}

// A patch has the runs of a sheet that have changed: each an offset and a length, in four
// bytes apiece, and then the bytes. Low and High are what 1 and 255 stand for.
type patch struct {
	Runs []byte `json:"runs"`
	Low  figure `json:"low"`
	High figure `json:"high"`
}

// A pen fills in some tiles of one row, from a point on.
type pen func(row []byte, from image.Point)

func eachTile(f func(image.Point) byte) pen {
	return func(row []byte, from image.Point) {
		for i := range row {
			row[i] = f(image.Pt(from.X+i, from.Y))
		}
	}
}

// draw brings the part of a sheet that is in view up to date, and returns what has changed.
func (s *sheet) draw(view image.Rectangle, width int, p pen) (runs []byte) {
	row := make([]byte, view.Dx())
	for y := view.Min.Y; y < view.Max.Y; y++ {
		start := y*width + view.Min.X
		old := s.bytes[start:][:len(row)]
		if p(row, image.Pt(view.Min.X, y)); bytes.Equal(row, old) {
			continue
		}
		first, end := 0, len(row)
		for row[first] == old[first] {
			first++
		}
		for row[end-1] == old[end-1] {
			end--
		}
		runs = append(appendWords(runs, uint32(start+first), uint32(end-first)), row[first:end]...)
		copy(old, row)
	}
	return runs
}

func (l live) overlayNames() []string {
	if l.place == nil {
		return nil
	}
	names := []string{"edited", "paths", "fog", "influence"}
	for _, layer := range l.place.Map().Layers() {
		names = append(names, "layer:"+layer.Name())
	}
	return append(names, each(l.place.Scents(), func(scent string) string { return "smell:" + scent })...)
}

// checkOverlays refuses an overlay that the scenario lacks, unless the client has yet to
// learn that the scenario has changed.
func (c *Client) checkOverlays(names []string) error {
	known := c.overlayNames()
	for _, name := range names {
		if !slices.Contains(known, name) && (c.told.epoch == c.epoch || c.told.epoch == 0) {
			return Errorf(Invalid, "there is no overlay %.40q%s", name, problem.Hint(name, known))
		}
	}
	return nil
}

// overlay adds the tiles and some overlays to a frame. Those of a mind are the subject's.
func (c *Client) overlay(f *frame, view image.Rectangle, names []string, subject sim.Agent) {
	m, clock := c.land.Map(), c.clock()
	now := c.occasion(view, subject)
	for _, name := range append(c.overlayNames(), "tiles") {
		if name == "paths" || name != "tiles" && !slices.Contains(names, name) {
			continue
		}
		s := c.told.sheets[name]
		if s == nil {
			s = &sheet{bytes: make([]byte, m.Width()*m.Height()), low: math.Inf(1), high: math.Inf(-1), at: clock - senseEvery}
			c.told.sheets[name] = s
		}
		costly := name == "influence" || strings.HasPrefix(name, "smell:")
		if s.drawn == now || costly && c.pace.playing && clock-s.at < senseEvery {
			continue
		}
		s.drawn, s.at = now, clock
		if runs := s.draw(view, m.Width(), c.penFor(name, s, view, subject)); runs != nil {
			if f.Sheets == nil {
				f.Sheets = map[string]patch{}
			}
			f.Sheets[name] = patch{runs, figure(s.low), figure(s.high)}
		}
	}
	walkers := []sim.Agent{subject}
	if slices.Contains(names, "paths") {
		walkers = append(walkers, c.told.shown...)
	}
	if paths := c.paths(walkers); !slices.EqualFunc(paths, c.told.paths, slices.Equal) {
		c.told.paths, f.Paths = paths, paths
	}
}

func (l live) paths(walkers []sim.Agent) [][]float32 {
	paths, route := [][]float32{}, []terrain.Vec(nil)
	for i, a := range walkers {
		if len(paths) < maxPaths && (i == 0 || a != walkers[0]) && l.land.Placed(a) && l.land.Walking(a) {
			route = peek.Open(l.land).Route(route[:0], a)
			paths = append(paths, flat(route))
		}
	}
	return paths
}

func (l live) penFor(name string, s *sheet, view image.Rectangle, subject sim.Agent) pen {
	m := l.land.Map()
	switch sort, which, _ := strings.Cut(name, ":"); sort {
	case "edited":
		return eachTile(func(p image.Point) byte { return byteOf(m.At(p) != l.place.Map().At(p)) })
	case "layer":
		return l.layerPen(m.Layer(which), s)
	case "smell":
		return l.smellPen(which, view)
	case "influence":
		return l.influencePen(subject, view)
	case "fog":
		if !l.land.Placed(subject) || !l.sighted(subject.Kind()) {
			return func(row []byte, _ image.Point) { clear(row) }
		}
		sight := around(l.land.Tile(subject), int(min(l.place.Body(subject.Kind()).Sight.Of(subject), terrain.MaxSide))+1)
		return eachTile(func(p image.Point) byte {
			near := p.In(sight) || m.WrapX || m.WrapY
			return byteOf(!near || !l.land.Views(subject, terrain.Centre(p)))
		})
	}
	return eachTile(func(p image.Point) byte { return byte(m.At(p)) })
}

func byteOf(b bool) byte {
	if b {
		return 1
	}
	return 0
}

func around(p image.Point, reach int) image.Rectangle {
	return image.Rect(p.X-reach, p.Y-reach, p.X+reach+1, p.Y+reach+1)
}

// layerPen gives a tile its swatch's place from 1, or else its place in the range. 0 is neither.
func (l live) layerPen(layer *terrain.Layer, s *sheet) pen {
	c := l.built.View.Layers[layer.Name()].Colouring
	if c.Swatches != nil {
		return eachTile(func(p image.Point) byte { return byte(c.Match(sim.Number(layer.At(p))) + 1) })
	} else if c.Ranged() {
		s.low, s.high = c.Low, c.High
	} else {
		for _, x := range layer.Values() {
			if !math.IsNaN(x) && !math.IsInf(x, 0) {
				s.low, s.high = min(s.low, x), max(s.high, x)
			}
		}
	}
	return eachTile(func(p image.Point) byte {
		if x := layer.At(p); !math.IsNaN(x) {
			return 1 + share((x-s.low)/(s.high-s.low))
		}
		return 0
	})
}

// smellPen asks at one tile of each block, if there are many in view. Strengths are squeezed
// so that 1 is half-way.
func (l live) smellPen(scent string, view image.Rectangle) pen {
	block := int(math.Sqrt(float64(view.Dx()*view.Dy())/maxSensed)) + 1
	known := map[image.Point]byte{}
	return eachTile(func(p image.Point) byte {
		p = p.Div(block).Mul(block)
		b, asked := known[p]
		if !asked {
			strength := peek.Open(l.land).Smell(terrain.Centre(p), scent)
			b = share(strength / (1 + strength))
			known[p] = b
		}
		return b
	})
}

// influencePen puts no influence at 128, with what draws the agent above it.
func (l live) influencePen(a sim.Agent, view image.Rectangle) pen {
	var worth []float64
	if l.land.Placed(a) {
		view = view.Intersect(around(l.land.Tile(a), influenceReach))
		worth = l.run.Influence(a.ID(), view)
	}
	return eachTile(func(p image.Point) byte {
		if worth == nil || !p.In(view) {
			return 0
		}
		return 1 + share(0.5+math.Tanh(2*worth[(p.Y-view.Min.Y)*view.Dx()+p.X-view.Min.X])/2)
	})
}
