package world

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/internal/sense"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// Senses say how smells and sounds travel. Opaque tiles and roadblocks stand in their way.
type Senses struct {
	// Fade is f, by which an odour o is o/f^d at a distance d, or if Inverse is set
	// o/(f·d). The default is 2.
	Fade    float64
	Inverse bool
	// SmellRange and SoundRange are how far anything carries: by default 12 and 24 tiles.
	SmellRange, SoundRange float64
	// Through is the share of a sound's reach that is left after an obstacle. ThroughTiles
	// replaces it for some types of tile.
	Through      float64
	ThroughTiles map[terrain.TypeID]float64
	// Speech has what is said travel as a sound, with its range as the loudness.
	Speech bool
}

// Presence is how a body shows itself to noses and ears, and how well it hears.
type Presence struct {
	// Odour is how strongly it smells, and Scent of what: by default, its kind's name.
	Odour Trait
	Scent string
	// Noise is its loudness for each tile a second that it walks at.
	Noise Trait
	// Hearing multiplies the distance at which it hears a sound. Nil means 1.
	Hearing *Trait
}

// A Smell is the sum of all odours of one scent, where somebody stands.
type Smell struct {
	Scent    string
	Strength float64
}

// A whiff is what reaches a nose from one source.
type whiff struct {
	source sim.Agent
	Smell
}

// senses are a place's Senses, made ready.
type senses struct {
	blocks   *sense.Blocks
	cones    []sense.Cone // by kind
	scents   []string     // sorted
	noisy    bool         // whether any kind is
	fading   sense.Fading
	muffling sense.Muffling
}

func (p *Place) addSenses() {
	c, s, m := &p.config.Senses, &p.senses, p.Map()
	c.SmellRange, c.SoundRange = cmp.Or(c.SmellRange, 12), cmp.Or(c.SoundRange, 24)
	s.fading = sense.Fading{Rate: cmp.Or(c.Fade, 2), Inverse: c.Inverse}
	s.muffling = sense.Muffling{Through: c.Through, Tiles: c.ThroughTiles}
	for i, k := range p.kinds {
		b := &p.bodies[i]
		s.cones, s.noisy = append(s.cones, sense.NewCone(b.Cone)), s.noisy || b.Noise != Trait{}
		if b.Odour != (Trait{}) {
			b.Scent = cmp.Or(b.Scent, k.Name())
			s.scents = append(s.scents, b.Scent)
		}
	}
	s.scents = slices.Compact(slices.Sorted(slices.Values(s.scents)))
	var outlines [][]terrain.Vec
	for _, area := range p.config.Areas {
		if area.Cost == 0 && !m.WrapX && !m.WrapY {
			outlines = append(outlines, area.Outline)
		}
	}
	s.blocks = sense.NewBlocks(m.Width(), m.Height(), outlines)
}

// Scents returns the names of all that bodies smell of, in order, for reading only.
func (p *Place) Scents() []string { return p.senses.scents }

func (p *Place) sniffs(k *sim.Kind) bool { return len(p.senses.scents) > 0 && k.Handles(p.Smell) }

func (p *Place) listens(k *sim.Kind) bool { return p.senses.noisy && k.Handles(p.Noise) }

func (l *Land) scene() sense.Scene {
	return sense.Scene{Map: l.tiles, Blocks: l.place.senses.blocks, Rooms: l.place.sites.rooms}
}

// Clear reports whether no opaque tile and no roadblock lies between two points of the map.
func (l *Land) Clear(a, b terrain.Vec) bool { return l.scene().Clear(a, b) }

// Thinking reports whether a is spending a stage on [Land.Think].
func (l *Land) Thinking(a sim.Agent) bool {
	m := l.bodyOf(a).mind
	return m != nil && m.thinking
}

// faces reports whether a point is within a's cone, given where a is.
func (l *Land) faces(a sim.Agent, here, there terrain.Vec) bool {
	cone := l.place.senses.cones[a.Kind().Index()]
	return !cone.Narrow() || cone.Holds(l.Heading(a), l.Offset(here, there))
}

// inView appends to dst those of a query's that a sees, in id order. The query is from a's eye.
func (l *Land) inView(dst []sim.Agent, a sim.Agent, q Query) []sim.Agent {
	q.InSight, q.Except = true, a
	if cone := l.place.senses.cones[a.Kind().Index()]; cone.Narrow() {
		here, heading := q.At, l.Heading(a)
		q.sensed = func(_ *card, there terrain.Vec) bool { return cone.Holds(heading, l.Offset(here, there)) }
	}
	return l.Near(dst, q)
}

// Smells appends to dst what a smells of others where it stands, in the order of [Place.Scents].
func (l *Land) Smells(dst []Smell, a sim.Agent) []Smell { return l.smellsAt(dst, l.Position(a), a) }

// smellsAt appends to dst the smells at a point, of all but a.
func (l *Land) smellsAt(dst []Smell, here terrain.Vec, a sim.Agent) []Smell {
	reach, before := l.place.config.Senses.SmellRange, len(dst)
	l.spread.From(l.scene(), here)
	l.whiffs = l.whiffs[:0]
	l.Count(Query{At: here, Radius: reach, Except: a, sensed: func(c *card, there terrain.Vec) bool {
		b := &l.place.bodies[c.kind]
		if odour := b.Odour.of(c.agent); odour > 0 {
			if distance, reaches := l.spread.Distance(there, reach); reaches {
				l.whiffs = append(l.whiffs, whiff{c.agent, Smell{b.Scent, l.place.senses.fading.At(odour, distance)}})
			}
		}
		return false
	}})
	slices.SortFunc(l.whiffs, func(a, b whiff) int { return cmp.Or(cmp.Compare(a.Scent, b.Scent), byID(a.source, b.source)) })
	for _, w := range l.whiffs {
		if last := len(dst) - 1; last >= before && dst[last].Scent == w.Scent {
			dst[last].Strength += w.Strength
		} else {
			dst = append(dst, w.Smell)
		}
	}
	return dst
}

// Loudness returns how loud a's walking is now.
func (l *Land) Loudness(a sim.Agent) float64 {
	b := l.bodyOf(a)
	if !b.walking {
		return 0
	}
	b.progress(l.world.Now())
	return l.mover(a.Kind()).loudness(a, &b.route.current)
}

func (m *mover) loudness(a sim.Agent, s *stride) float64 {
	if s.ends == 0 {
		return 0
	}
	return m.Noise.of(a) * s.way.Length() / (s.arrives - s.starts)
}

// Audible appends to dst the others of a kind, or of any, whom a hears walking now, in id order.
func (l *Land) Audible(dst []sim.Agent, a sim.Agent, k *sim.Kind) []sim.Agent {
	here := l.Position(a)
	l.spread.From(l.scene(), here)
	return l.Near(dst, Query{At: here, Radius: l.place.config.Senses.SoundRange, Kind: k, Except: a, sensed: func(c *card, there terrain.Vec) bool {
		if _, current := c.position(l.world.Now()); current {
			return l.carries(there, l.place.bodies[c.kind].loudness(c.agent, &c.stride), a)
		}
		return l.carries(there, l.Loudness(c.agent), a)
	}})
}

// Hears reports whether a would hear a sound made at a point.
func (l *Land) Hears(a sim.Agent, from terrain.Vec, loudness float64) bool {
	l.spread.From(l.scene(), l.Position(a))
	from = l.Wrap(from)
	return onMap(l.tiles, from) && l.carries(from, loudness, a)
}

// carries reports whether a sound that passes between the spread's origin and a point is
// loud enough for a hearer.
func (l *Land) carries(end terrain.Vec, loudness float64, hearer sim.Agent) bool {
	if !(loudness > 0) {
		return false
	} else if hearing := l.mover(hearer.Kind()).Hearing; hearing != nil {
		loudness *= hearing.of(hearer)
	}
	return l.spread.Hears(end, loudness, l.place.config.Senses.SoundRange, l.place.senses.muffling)
}

// audience picks those who hear what a says.
func (l *Land) audience(a sim.Agent, reach float64) Query {
	q := Query{At: l.Position(a), Radius: reach, Except: a}
	if c := &l.place.config.Senses; c.Speech {
		l.spread.From(l.scene(), q.At)
		q.Radius, q.Where = c.SoundRange, func(hearer sim.Agent) bool {
			return hearer.Kind().Handles(l.place.Hear) && l.carries(l.Position(hearer), reach, hearer)
		}
	}
	return q
}

// sniffAndListen tells an agent what it smells and hears, as part of a look.
func (l *Land) sniffAndListen(a sim.Agent) {
	if l.place.sniffs(a.Kind()) {
		for _, s := range l.Smells(make([]Smell, 0, 4), a) {
			a.Notify(l.place.Smell, sim.ValueOf(s.Scent), sim.Number(s.Strength))
		}
	}
	if l.place.listens(a.Kind()) {
		l.sources = l.Audible(l.sources[:0], a, nil)
		for _, source := range l.sources {
			a.Notify(l.place.Noise, source.Value())
		}
	}
}
