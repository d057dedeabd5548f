package protocol

import (
	"image"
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
