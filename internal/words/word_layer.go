package words

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/terrain"
)

// A layerName stands for one of the map's layers of numbers.
type layerName string

func (s *Session) layerArg(args arguments, i int) *terrain.Layer {
	name, _ := thingArg[layerName](s, args, i, "layer")
	return s.land.Map().Layer(string(name))
}

func (s *Session) editedLayer(args arguments) *terrain.Layer {
	name, _ := thingArg[layerName](s, args, 0, "layer")
	return s.land.EditLayer(string(name))
}

// whole makes a word that changes every tile of a layer.
//
//go:noinline
func whole(usage, doc string, change func(s *Session, layer *terrain.Layer, args arguments)) word {
	return word{usage: usage, doc: doc, effect: acts, run: func(s *Session, args arguments) lua.Value {
		layer := s.editedLayer(args)
		s.t.Charge(2 * len(layer.Values()))
		change(s, layer, args)
		return lua.Value{}
	}}
}

func isNumber(v lua.Value) bool { _, ok := v.AsNumber(); return ok }

// layerWords are called with a colon, as in layers.grass:get(x, y).
func layerWords() []word {
	return []word{{
		usage: "layer:get(x, y)", effect: reads, shortcut: quickGet,
		doc: "A tile's number, or nil off the map.",
		run: func(s *Session, args arguments) lua.Value {
			layer := s.layerArg(args, 0)
			tile, _ := s.tileArg(args, 1)
			if tile, ok := s.land.Map().Wrap(tile); ok {
				return lua.Number(layer.At(tile))
			}
			return lua.Value{}
		},
	}, {
		usage: "layer:set(x, y, number)", effect: acts, shortcut: quickSet,
		doc: "Changes a tile's number.",
		run: func(s *Session, args arguments) lua.Value {
			name, _ := thingArg[layerName](s, args, 0, "layer")
			tile, rest := s.tileArg(args, 1)
			s.land.SetNumber(string(name), tile, s.finiteArg(args, rest))
			return lua.Value{}
		},
	}, {
		usage: "layer:sum()", effect: reads,
		doc: "The total over the map.",
		run: func(s *Session, args arguments) lua.Value {
			values, total := s.layerArg(args, 0).Values(), 0.0
			s.t.Charge(len(values))
			for _, x := range values {
				total += x
			}
			return lua.Number(total)
		},
	}, {
		usage: "layer:find(number, site?)", effect: reads,
		doc: "A list of the tiles that hold a number, row by row, each as `{x, y}`. A site narrows it.",
		run: findTiles,
	}, {
		usage: "layer:fill(number_or_function, site?)", effect: acts,
		doc: "Sets every tile, or those of a site, to a number or to what a function of x, y gives.",
		run: fillTiles,
	},
		whole("layer:add(number_or_layer, scale?)", "Adds a number, or a multiple of another layer, to every tile.", func(s *Session, layer *terrain.Layer, args arguments) {
			scale := 1.0
			if len(args) > 2 {
				scale = s.finiteArg(args, 2)
			}
			if isNumber(lua.Arg(args, 1)) {
				layer.Add(float64(s.finiteArg(args, 1) * scale))
			} else {
				layer.AddScaled(s.layerArg(args, 1), scale)
			}
		}),
		whole("layer:clamp(low, high_or_layer?)", "Keeps every tile from low up to a number, or to another layer.", func(s *Session, layer *terrain.Layer, args arguments) {
			if high := lua.Arg(args, 2); high.IsNil() || isNumber(high) {
				layer.Clamp(s.t.CheckNumber(args, 1), s.t.OptNumber(args, 2, math.Inf(1)))
			} else {
				layer.Clamp(s.t.CheckNumber(args, 1), math.Inf(1))
				layer.ClampTo(s.layerArg(args, 2))
			}
		}),
		whole("layer:diffuse(share, way?)", "Has each tile deal that share of its number equally among its eight neighbours. Given a way of moving, such as `\"air\"`, it goes only where that can.", func(s *Session, layer *terrain.Layer, args arguments) {
			share := s.t.CheckNumber(args, 1)
			if !(share >= 0 && share <= 1) {
				s.t.ArgErrorf(1, "a share is from 0 to 1")
			}
			if lua.Arg(args, 2).IsNil() {
				layer.Diffuse(share)
			} else {
				s.t.Charge(20 * len(layer.Values()))
				layer.DiffuseBy(s.wayArg(args, 2), share)
			}
		}),
	}
}

// wayArg reads a way of moving that some type of tile has a cost for.
func (s *Session) wayArg(args arguments, i int) string {
	way := s.t.CheckString(args, i)
	var ways []string
	for _, t := range s.land.Map().Types() {
		if t.Cost[way] > 0 {
			return way
		}
		ways = slices.AppendSeq(ways, maps.Keys(t.Cost))
	}
	slices.Sort(ways)
	s.t.ArgErrorf(i, "no tile can be entered by %q%s", way, problem.Hint(way, slices.Compact(ways)))
	return ""
}

// areaArg is the tiles of the site at i, or if that is nil the whole map. It charges for going over them.
func (s *Session) areaArg(args arguments, i int) image.Rectangle {
	area := image.Rect(0, 0, s.land.Map().Width(), s.land.Map().Height())
	if !lua.Arg(args, i).IsNil() {
		area = s.siteArg(args, i).Area
	}
	s.t.Charge(2 * area.Dx() * area.Dy())
	return area
}

func findTiles(s *Session, args arguments) lua.Value {
	layer, wanted, area := s.layerArg(args, 0), s.t.CheckNumber(args, 1), s.areaArg(args, 2)
	list, add := s.list(0)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if layer.At(image.Pt(x, y)) == wanted {
				pair, put := s.list(2)
				put(integer(x))
				put(integer(y))
				add(pair)
			}
		}
	}
	return list
}

func fillTiles(s *Session, args arguments) lua.Value {
	name, _ := thingArg[layerName](s, args, 0, "layer")
	fn, area := lua.Arg(args, 1), s.areaArg(args, 2)
	var value float64
	if !isFunction(fn) {
		value = s.finiteArg(args, 1)
	}
	set := func(tile image.Point, v float64) { s.land.SetNumber(string(name), tile, v) }
	if lua.Arg(args, 2).IsNil() { // a cell model then takes in the whole layer at once
		layer := s.editedLayer(args)
		if set = layer.Set; !isFunction(fn) {
			layer.Fill(value)
			return lua.Value{}
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if isFunction(fn) {
				value = s.quantity(s.t.Call2(fn, integer(x), integer(y)), "a tile's value")
			}
			if value-value != 0 {
				s.t.Errorf("the value of tile %d, %d must be finite, not %v", x, y, value)
			}
			set(image.Pt(x, y), value)
		}
	}
	return lua.Value{}
}

func (sc *Script) defineLayers() {
	layers := sc.namespace("layers")
	if sc.spec.Place == nil {
		return
	}
	var methods []property[struct{}]
	byName := lua.NewTable(0, 0)
	for _, w := range layerWords() {
		name, fn := w.name()[len("layer:"):], sc.bind(w)
		byName.SetField(name, fn)
		methods = append(methods, property[struct{}]{name: name, get: func(*Session, struct{}) lua.Value { return fn }})
	}
	for _, layer := range sc.spec.Place.Map().Layers() {
		class := thingClass(sc, "layer", layerName(layer.Name()), func(*Session, uint64) (none struct{}) { return none }, methods)
		class.Constant = func(_, key lua.Value) (lua.Value, bool) { return byName.Get(key), !byName.Get(key).IsNil() }
		layers.add(layer.Name(), lua.Handle(class, 0))
	}
}
