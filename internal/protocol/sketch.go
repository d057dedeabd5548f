package protocol

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/folkwork/folkwork/sim"
)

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
