package protocol

import (
	"encoding/binary"
	"image"
	"math"
	"time"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

const (
	// maxGlyphs bounds the agents of one frame, and maxCaptioned those that may have text.
	maxGlyphs    = 200_000
	maxCaptioned = 1500
	// margin is how many tiles beyond the view an agent is still sent, since it has a size.
	margin = 2
)

// told is what a client has been told in frames, so that the next has only what differs.
type told struct {
	epoch         int
	drawn         occasion
	warning       *Error
	glyphs, spare []glyph // in id order
	looks         map[look]uint16
	captions      map[uint32]caption
	sheets        map[string]*sheet
	paths         [][]float32
	shown         []sim.Agent // for reuse
}

// A glyph is what it takes to draw an agent.
type glyph struct {
	id   uint32
	x, y float32
	look uint16
	// heading is in 256ths of a turn. Progress and bar are in 254ths, and bar is 255 if there is none.
	heading, progress, bar, frame, flags uint8
}

// A glyph's flags.
const (
	faint = 1 << iota
	walking
)

const noBar = 255

func (k glyph) appendTo(dst []byte) []byte {
	dst = appendWords(dst, k.id, math.Float32bits(k.x), math.Float32bits(k.y))
	return append(binary.LittleEndian.AppendUint16(dst, k.look), k.heading, k.progress, k.bar, k.frame, k.flags, 0)
}

// A caption is an agent's text. An empty one takes the last away.
type caption struct {
	ID     uint32 `json:"id"`
	Label  string `json:"label,omitempty"`
	Speech string `json:"speech,omitempty"`
}

// A frame is how things stand, and what has changed within the view since the client's last.
type frame struct {
	state
	Epoch   int     `json:"epoch"`
	Playing bool    `json:"playing"`
	Speed   float64 `json:"speed"`
	Behind  bool    `json:"behind"`
	Ended   bool    `json:"ended"`
	// Start and Horizon bound the times that can be sought.
	Start   figure `json:"start"`
	Horizon figure `json:"horizon"`
	// Wait is the milliseconds that the client should let pass before it asks again. A frame
	// that is asked for sooner is Skipped, and draws nothing.
	Wait    int64 `json:"wait"`
	Skipped bool  `json:"skipped,omitempty"`
	// Fresh says that the client is to forget all earlier frames.
	Fresh  bool  `json:"fresh,omitempty"`
	Player int64 `json:"player,omitempty"`
	Count  int   `json:"count"`

	Looks    []spelledLook    `json:"looks,omitempty"`
	Agents   []byte           `json:"agents,omitempty"`
	Gone     []byte           `json:"gone,omitempty"`
	Captions []caption        `json:"captions,omitempty"`
	Sheets   map[string]patch `json:"sheets,omitempty"`
	Paths    [][]float32      `json:"paths,omitzero"`
	// Selected is where that agent is, even out of view.
	Selected []float32 `json:"selected,omitempty"`

	// Failure has ended the run, Problem is in the edited files, and Warning in the view.
	Failure *Error `json:"failure,omitempty"`
	Problem *Error `json:"problem,omitempty"`
	Warning *Error `json:"warning,omitempty"`
}

type frameRequest struct {
	View     []float64 `json:"view"`
	Overlays []string  `json:"overlays"`
	Selected int64     `json:"selected"`
	Fresh    bool      `json:"fresh"`
}

// A glance reads the view's expressions, and keeps the first fault among them.
type glance struct {
	*Session
	fault error
}

func (g *glance) note(v sim.Value, err error) sim.Value {
	if g.fault == nil && err != nil {
		g.fault = g.files.Locate(err)
	}
	return v
}

func (g *glance) of(e *words.Expr, me sim.Agent) sim.Value {
	if e == nil {
		return sim.Value{}
	}
	return g.note(g.lua.Evaluate(e, me))
}

func (g *glance) warning() *Error {
	if g.fault == nil {
		return nil
	}
	return coded(BadScenario, g.fault)
}

func truthy(v sim.Value) bool {
	return v.Form() != sim.NoForm && (v.Form() != sim.BoolForm || v.Bool())
}

func (s *Session) charge(began time.Duration) { s.pace.watching.spend(forWatching, began, s.effort()) }

func nextFrame(c *Client, args frameRequest) (any, error) {
	c.work()
	began := c.effort()
	view, err := c.viewOf(args.View)
	if err == nil {
		err = c.checkOverlays(args.Overlays)
	}
	if err != nil {
		return nil, err
	}
	f, g := c.blankFrame(), &glance{Session: c.Session}
	f.Fresh = args.Fresh || c.told.epoch != c.epoch
	if f.Wait = c.waitToWatch(); f.Wait > 0 && !f.Fresh {
		f.Skipped = true
		return f, nil
	} else if f.Fresh {
		c.told = told{epoch: c.epoch, looks: map[look]uint16{}, sheets: map[string]*sheet{}}
	}
	player, selected := g.of(c.built.View.Player, sim.Agent{}).Agent(), c.world.Find(args.Selected)
	if now := c.occasion(view, selected); now != c.told.drawn { // or a paused crowd would cost as much as a moving one
		c.told.sketchAll(g, view, &f)
		c.told.captionAll(g, &f, player, selected)
		c.told.drawn, c.told.warning = now, g.warning()
	}
	if c.land != nil {
		if c.land.Placed(selected) {
			f.Selected = flat([]terrain.Vec{c.land.Position(selected)})
		} else {
			selected = player
		}
		c.overlay(&f, view, args.Overlays, selected)
	}
	f.Player, f.Warning = player.ID(), c.told.warning
	c.charge(began)
	f.Wait = c.waitToWatch()
	return f, nil
}

// waitToWatch returns the milliseconds until a frame may be made, which is at once unless the
// world is behind its time.
func (s *Session) waitToWatch() int64 {
	if !s.pace.behind {
		s.pace.watching = 0
	}
	return s.pace.watching.wait(forWatching, s.effort()).Milliseconds()
}

func (s *Session) blankFrame() frame {
	f := frame{
		state: s.state(), Epoch: s.epoch, Playing: s.pace.playing && !s.ended(), Speed: s.pace.speed, Behind: s.pace.behind, Ended: s.ended(),
		Start: moment(s.past.marks[0].Time), Horizon: moment(max(s.past.horizon, s.run.Now())),
		Count: s.world.Count(nil), Problem: s.edits.problem,
	}
	if err := s.run.Err(); err != nil {
		f.Failure = coded(RunFailed, err)
	}
	return f
}

// viewOf returns the tiles of the map that a request's view touches: all, if it gives none.
func (l live) viewOf(bounds []float64) (image.Rectangle, error) {
	if bounds != nil && len(bounds) != 4 {
		return image.Rectangle{}, Errorf(BadRequest, "a view is [left, top, right, bottom], in tiles")
	} else if l.land == nil {
		return image.Rectangle{}, nil
	}
	whole := image.Rect(0, 0, l.land.Map().Width(), l.land.Map().Height())
	if bounds == nil {
		return whole, nil
	}
	tile := func(x float64) int { return int(min(max(x, -1), terrain.MaxSide+1)) }
	return image.Rect(tile(bounds[0]), tile(bounds[1]), tile(bounds[2]+1), tile(bounds[3]+1)).Intersect(whole), nil
}

// sketchAll adds to a frame the agents that have come into view, changed or gone.
func (t *told) sketchAll(g *glance, view image.Rectangle, f *frame) {
	view = view.Inset(-margin)
	old, now := t.glyphs, t.spare[:0]
	t.shown = t.shown[:0]
	for a := range g.world.Agents(nil) {
		k, ok := g.sketch(a, view)
		if !ok {
			continue
		} else if len(now) == maxGlyphs {
			break
		}
		k.look = t.lookOf(g, a, f)
		for ; len(old) > 0 && old[0].id < k.id; old = old[1:] {
			f.Gone = appendWords(f.Gone, old[0].id)
		}
		if len(old) == 0 || old[0] != k {
			f.Agents = k.appendTo(f.Agents)
		}
		if len(old) > 0 && old[0].id == k.id {
			old = old[1:]
		}
		now, t.shown = append(now, k), append(t.shown, a)
	}
	for _, k := range old {
		f.Gone = appendWords(f.Gone, k.id)
	}
	t.glyphs, t.spare = now, t.glyphs
}

// sketch draws all of an agent but its look, unless it is hidden or out of view.
func (g *glance) sketch(a sim.Agent, view image.Rectangle) (k glyph, shown bool) {
	k = glyph{id: uint32(a.ID()), bar: noBar}
	if g.land == nil {
		k.progress = share(a.Progress())
	} else if !g.locate(&k, a, view) {
		return k, false
	}
	v := &g.built.View.Kinds[a.Kind().Index()]
	if truthy(g.of(v.Hidden, a)) {
		return k, false
	}
	if bar := g.of(v.Bar, a); bar.Form() == sim.NumberForm {
		k.bar = share(bar.Number())
	}
	if truthy(g.of(v.Faint, a)) {
		k.flags |= faint
	}
	return k, true
}

// locate fills in where an agent is and how it moves, and reports whether it is to be seen.
func (l live) locate(k *glyph, a sim.Agent, view image.Rectangle) bool {
	if !l.land.Placed(a) {
		return false
	}
	at := l.land.Position(a)
	if !image.Pt(int(at.X), int(at.Y)).In(view) {
		return false
	}
	way := l.land.Heading(a)
	k.x, k.y, k.heading = float32(at.X), float32(at.Y), uint8(int(math.Round(math.Atan2(way.Y, way.X)*128/math.Pi)))
	if l.land.Walking(a) {
		k.flags, k.frame = walking, uint8(l.land.Frame(a))
		return true
	}
	// A site is drawn as its ground, unless the view says more of it.
	v := &l.built.View.Kinds[a.Kind().Index()]
	return v.Shape != "" || v.Colour != "" || v.By != nil || l.land.Site(a) == nil
}

// share turns a number from 0 to 1 into a byte.
func share(x float64) uint8 {
	if !(x > 0) {
		return 0
	}
	return uint8(min(x, 1)*254 + 0.5)
}

// captionAll adds the texts that have changed. In a crowd only some agents have labels.
func (t *told) captionAll(g *glance, f *frame, some ...sim.Agent) {
	now, crowd := map[uint32]caption{}, len(t.shown) > maxCaptioned
	write := func(a sim.Agent, labelled bool) {
		c := caption{ID: uint32(a.ID())}
		if labelled {
			c.Label = g.label(a)
		}
		if g.land != nil && g.land.Placed(a) {
			c.Speech = g.land.Speech(a)
		}
		if _, done := now[c.ID]; c.Label == "" && c.Speech == "" || done {
			return
		} else if now[c.ID] = c; t.captions[c.ID] != c {
			f.Captions = append(f.Captions, c)
		}
	}
	for _, a := range some {
		if a.ID() != 0 && a.Alive() {
			write(a, true)
		}
	}
	for i := 0; i < len(t.shown) && len(now) < maxCaptioned; i++ {
		if a := t.shown[i]; !crowd || g.land != nil && g.land.Speech(a) != "" {
			write(a, !crowd)
		}
	}
	for id := range t.captions {
		if _, still := now[id]; !still {
			f.Captions = append(f.Captions, caption{ID: id})
		}
	}
	t.captions = now
}

func (g *glance) label(a sim.Agent) string {
	if e := g.built.View.Kinds[a.Kind().Index()].Label; e != nil {
		return g.inWords(g.of(e, a))
	}
	return nameOf(a)
}
