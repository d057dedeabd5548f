package protocol

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

const (
	// rampSteps is how many shades a range of numbers is cut into.
	rampSteps = 24
	// maxHues is how many values get a colour that the scenario has not chosen.
	maxHues = 24
	// maxWords bounds a value's text, in characters.
	maxWords = 400
)

// A look is what many agents' glyphs have in common. Only on a stage does it have an action.
type look struct {
	kind          int
	shade         shade
	action, stage string
}

// A shade picks a colour of a colouring: the nth of a sort.
type shade struct{ sort, n int }

// The sorts of shade.
const (
	plainShade = iota
	swatchShade
	rampShade
	hueShade
)

type spelledShade struct {
	// Colour is a swatch's, Share a place along the ramp, and Hue one of the client's choosing.
	Colour  string   `json:"colour,omitempty"`
	Share   *float64 `json:"share,omitempty"`
	Hue     *int     `json:"hue,omitempty"`
	Meaning string   `json:"meaning,omitempty"`
}

type spelledLook struct {
	Kind   int    `json:"kind"`
	Action string `json:"action,omitempty"`
	Stage  string `json:"stage,omitempty"`
	spelledShade
}

// A palette has the values that no swatch is for, in the order that they were met.
type palette []string

func (p *palette) shade(c *scenario.Colouring, v sim.Value) shade {
	if c.By == nil {
		return shade{}
	} else if i := c.Match(v); i >= 0 {
		return shade{swatchShade, i}
	} else if v.Form() == sim.NumberForm && c.Ranged() {
		return shade{rampShade, int(share((v.Number()-c.Low)/(c.High-c.Low))) * rampSteps / 254}
	} else if v.Form() == sim.NoForm || c.Swatches != nil {
		return shade{}
	}
	text := cmp.Or(v.Text(), v.String())
	if !slices.Contains(*p, text) && len(*p) < maxHues {
		*p = append(*p, text)
	}
	if i := slices.Index(*p, text); i >= 0 {
		return shade{hueShade, i}
	}
	return shade{}
}

func (p palette) spell(c *scenario.Colouring, s shade) spelledShade {
	switch s.sort {
	case swatchShade:
		return spelledShade{Colour: c.Swatches[s.n].Colour, Meaning: c.Swatches[s.n].Value}
	case rampShade:
		return spelledShade{Share: new(float64(s.n) / rampSteps)}
	case hueShade:
		return spelledShade{Hue: &s.n, Meaning: p[s.n]}
	}
	return spelledShade{}
}

func (g *glance) look(a sim.Agent) look {
	l := look{kind: a.Kind().Index()}
	if colouring := &g.built.View.Kinds[l.kind].Colouring; colouring.By != nil {
		l.shade = g.palette.shade(colouring, g.of(colouring.By, a))
	}
	if g.land == nil && a.Action() != nil {
		l.action, l.stage = a.Action().Name, a.Stage()
	}
	return l
}

func (s *Session) spellLook(l look) spelledLook {
	return spelledLook{l.kind, l.action, l.stage, s.palette.spell(&s.built.View.Kinds[l.kind].Colouring, l.shade)}
}

// lookOf returns the number of an agent's look, and adds it to a frame if it is new.
func (t *told) lookOf(g *glance, a sim.Agent, f *frame) uint16 {
	l := g.look(a)
	n, known := t.looks[l]
	if !known && len(t.looks) <= math.MaxUint16 {
		n = uint16(len(t.looks))
		t.looks[l], f.Looks = n, append(f.Looks, g.spellLook(l))
	}
	return n
}

// inWords writes a value for a label or a table's cell.
func (g *glance) inWords(v sim.Value) string {
	text := ""
	switch x := v.Number(); v.Form() {
	case sim.NoForm:
	case sim.StringForm:
		text = v.Text()
	case sim.BoolForm:
		text = map[bool]string{true: "yes", false: "no"}[v.Bool()]
	case sim.AgentForm:
		text = cmp.Or(nameOf(v.Agent()), v.String())
	case sim.NumberForm:
		if text = strconv.FormatFloat(x, 'g', 4, 64); math.Abs(x) >= 1000 && math.Abs(x) < 1e15 {
			text = strconv.FormatFloat(x, 'f', 0, 64)
		}
	case sim.ListForm:
		var items []string
		for i := 1; i <= min(v.Table().Len(), 20); i++ {
			items = append(items, g.inWords(v.Table().Get(sim.ValueOf(i))))
		}
		text = strings.Join(items, ", ")
	default:
		text = v.String()
	}
	return fmt.Sprintf("%.*s", maxWords, text)
}
