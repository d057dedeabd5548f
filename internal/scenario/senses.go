package scenario

import (
	"cmp"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// maxSenseRange bounds the search for a way round obstacles.
const maxSenseRange = 256

func (b *builder) readSenses(n yamlfile.Node, m *terrain.Map) world.Senses {
	smell, sound := n.Get("smell"), n.Get("sound")
	s := world.Senses{
		Inverse:      choice(smell.Get("law"), schema.SmellLaws) == "inverse",
		SmellRange:   b.optional(smell.Get("range"), 1, maxSenseRange),
		SoundRange:   b.optional(sound.Get("range"), 1, maxSenseRange),
		Through:      b.optional(sound.Get("through"), 0, 1),
		ThroughTiles: map[terrain.TypeID]float64{},
	}
	if s.Inverse {
		s.Fade = b.optional(smell.Get("fade"), 0.001, 1000)
	} else {
		s.Fade = b.optional(smell.Get("fade"), 1, 1000)
	}
	switch speech := b.setting(sound.Get("speech")).(type) {
	case bool:
		s.Speech = speech
	case nil:
	default:
		sound.Get("speech").Fail("expected true or false, not %v", speech)
	}
	var opaque []string
	for _, t := range m.Types() {
		if t.Opaque {
			opaque = append(opaque, t.Name)
		}
	}
	for _, e := range sound.Get("tiles").Entries() {
		if id, known := m.TypeNamed(e.Name); known && m.Types()[id].Opaque {
			s.ThroughTiles[id] = b.optional(e.Value, 0, 1)
		} else {
			e.Key.Fail("there is no opaque type of tile %q%s", e.Name, problem.Hint(e.Name, opaque))
		}
	}
	return s
}

// optional reads a number within bounds, or gives 0 if there is none.
func (b *builder) optional(n yamlfile.Node, low, high float64) float64 {
	if n.Absent() {
		return 0
	}
	return b.within(n, low, low, high)
}

// readSensing lays the keys of a body that concern the senses over what it inherits.
func (b *builder) readSensing(n yamlfile.Node, k *sim.Kind, body *world.Body) {
	body.Cone = cmp.Or(b.optional(n.Get("cone"), 1, 360), body.Cone)
	body.Odour, body.Noise = b.trait(n.Get("odour"), k, body.Odour), b.trait(n.Get("noise"), k, body.Noise)
	if body.Scent = cmp.Or(n.Get("scent").Text(), body.Scent); body.Scent == "" && body.Odour != (world.Trait{}) {
		body.Scent = k.Name()
	}
	if hearing := n.Get("hearing"); !hearing.Absent() {
		body.Hearing = new(b.trait(hearing, k, world.Trait{}))
	}
}
