package protocol

import (
	"cmp"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

type spelledMap struct {
	Width  int            `json:"width"`
	Height int            `json:"height"`
	Types  []spelledType  `json:"types"`
	Layers []spelledLayer `json:"layers"`
	Scents []string       `json:"scents"`
	Sites  []spelledSite  `json:"sites"`
	// Areas lie over the tiles, and Marks are the objects of the map's file.
	Areas []outline `json:"areas"`
	Marks []outline `json:"marks"`
	// Sight and Tactics say whether any agent can have fog, or influence.
	Sight   bool `json:"sight"`
	Tactics bool `json:"tactics"`
}

type spelledType struct {
	Name    string `json:"name"`
	Colour  string `json:"colour"`
	Pattern string `json:"pattern"`
	// Ground and Water are its costs, or 0 where it cannot be crossed in that way.
	Ground float64 `json:"ground"`
	Water  float64 `json:"water"`
	Opaque bool    `json:"opaque"`
}

type spelledLayer struct {
	Name  string `json:"name"`
	Shown bool   `json:"shown"`
	spelledColouring
}

type spelledSite struct {
	ID     int64  `json:"id"`
	Name   string `json:"name"`
	Area   [4]int `json:"area"`
	Door   [2]int `json:"door"`
	Roofed bool   `json:"roofed"`
}

type outline struct {
	Name   string    `json:"name,omitempty"`
	Points []float32 `json:"points"` // x and y in turn
	Open   bool      `json:"open,omitempty"`
	Cost   float64   `json:"cost"`
}

func flat(points []terrain.Vec) []float32 {
	numbers := make([]float32, 0, 2*len(points))
	for _, p := range points {
		numbers = append(numbers, float32(p.X), float32(p.Y))
	}
	return numbers
}

func (l live) spellMap() *spelledMap {
	if l.place == nil {
		return nil
	}
	m := l.place.Map()
	return &spelledMap{
		Width: m.Width(), Height: m.Height(), Types: each(m.Types(), l.spellType), Layers: each(m.Layers(), l.spellLayer),
		Scents: append([]string{}, l.place.Scents()...), Sites: l.spellSites(), Marks: l.marks(),
		Areas:   each(l.built.Areas, func(a nav.Area) outline { return outline{Points: flat(a.Outline), Cost: a.Cost} }),
		Sight:   slices.ContainsFunc(l.built.Model.Kinds(), l.sighted),
		Tactics: l.lua.Wits() != nil,
	}
}

func (l live) sighted(k *sim.Kind) bool {
	sight := l.place.Body(k).Sight
	return sight.Field != nil || sight.Value > 0
}

func (l live) spellType(t terrain.Type) spelledType {
	view := l.built.View.Tiles[t.Name]
	own, _ := cmp.Or(t.Attributes["colour"], t.Attributes["color"]).(string)
	if len(own) != len("#rrggbb") || own[0] != '#' || strings.Trim(strings.ToLower(own[1:]), "0123456789abcdef") != "" {
		own = ""
	}
	return spelledType{t.Name, cmp.Or(view.Colour, own), view.Pattern, t.Cost[terrain.Ground], t.Cost[terrain.Water], t.Opaque}
}

func (l live) spellLayer(layer *terrain.Layer) spelledLayer {
	view := l.built.View.Layers[layer.Name()]
	return spelledLayer{layer.Name(), view.Shown, spellColouring(view.Colouring)}
}

func (l live) spellSites() []spelledSite {
	sites := l.place.Sites()
	spelled := make([]spelledSite, len(sites))
	for i := range sites {
		s, a := &sites[i], l.land.SiteObject(&sites[i])
		spelled[i] = spelledSite{
			ID: a.ID(), Name: cmp.Or(nameOf(a), s.Kind.Name()), Roofed: s.Roofed,
			Area: [4]int{s.Area.Min.X, s.Area.Min.Y, s.Area.Max.X, s.Area.Max.Y}, Door: [2]int{s.Door.X, s.Door.Y},
		}
	}
	return spelled
}

// nameOf returns what an agent has in a field called name, if it is text.
func nameOf(a sim.Agent) string {
	if !a.Alive() || a.Kind().FieldNamed("name") == nil {
		return ""
	}
	return a.Kind().FieldNamed("name").Get(a).Text()
}

func (l live) marks() []outline {
	marks := []outline{}
	if l.built.Level == nil {
		return marks
	}
	for _, layer := range l.built.Level.Layers {
		for _, o := range layer.Objects {
			points := o.Outline
			if len(points) == 0 {
				points = []terrain.Vec{o.Position}
			}
			marks = append(marks, outline{Name: cmp.Or(o.Name, o.Class), Points: flat(points), Open: o.Shape == mapfile.Polyline})
		}
	}
	return marks
}

func listMesh(c *Client, args struct {
	Kind string `json:"kind"`
}) (any, error) {
	k := c.built.Model.KindNamed(args.Kind)
	if k == nil {
		return nil, Errorf(Invalid, "there is no kind %.40q%s", args.Kind, problem.Hint(args.Kind, each(c.built.Model.Kinds(), (*sim.Kind).Name)))
	} else if c.place == nil || !c.place.Body(k).AnyAngle {
		return nil, Errorf(Invalid, "a %s has no mesh, since it does not move at any angle", k.Name())
	}
	cells := []outline{}
	for cell := range peek.Open(c.land).Mesh(k).Cells() {
		cells = append(cells, outline{Points: flat(cell.Corners[:]), Cost: cell.Cost})
	}
	return object{"cells": cells}, nil
}
