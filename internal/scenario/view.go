package scenario

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
)

// A View says how the viewer shows a scenario and lets it be played. No run depends on it.
type View struct {
	// Speed is the simulated seconds for each real one, or 0 for the viewer to choose.
	Speed float64
	// Player gives the agent that the user plays, and Clock the time in words.
	Player, Clock *words.Expr
	Status        []Column
	// Kinds are by index, with what each inherits filled in.
	Kinds  []KindView
	Tiles  map[string]TileView
	Layers map[string]LayerView
	// Truth has, for layers of belief, whether a really is so to b.
	Truth  map[string]*words.Expr
	Inputs []Control
	Tables []Table
	// Field has Runs runs side by side, each coloured as it ends.
	Field struct {
		Runs int
		Colouring
	}
}

// A KindView says how a kind's agents are drawn. Its expressions are over "me".
type KindView struct {
	Colouring
	Shape                     string
	Size                      float64
	Label, Bar, Faint, Hidden *words.Expr
	// Poses say how a figure on a stage acts out an action, by the action's name.
	Poses map[string]string
}

// A TileView says how a type of tile is drawn. The viewer guesses what is left empty.
type TileView struct{ Colour, Pattern string }

// A LayerView says how a layer of numbers is drawn, and whether it is at first.
type LayerView struct {
	Colouring
	Shown bool
}

func (b *builder) readView(n yamlfile.Node) {
	v := &b.View
	if v.Speed = b.time(n.Get("speed"), 0).Seconds(); math.IsInf(v.Speed, 0) {
		n.Get("speed").Fail("the speed is the simulated time that passes in a second, such as 2 or 10m")
	}
	v.Player, v.Clock = b.shown(n.Get("player"), nil), b.shown(n.Get("clock"), nil)
	for _, e := range n.Get("status").Entries() {
		v.Status = append(v.Status, b.column(e, nil))
	}
	b.readKindViews(n.Get("kinds"))
	b.readGroundViews(n.Get("tiles"), n.Get("layers"))
	b.readTruth(n.Get("truth"))
	b.readTables(n.Get("tables"))
	for _, item := range n.Get("inputs").Items() {
		v.Inputs = append(v.Inputs, b.readControl(item))
	}
	if field := n.Get("field"); !field.Absent() {
		if v.Field.Runs = field.Get("runs").Int(0); v.Field.Runs < 2 || v.Field.Runs > 1000 {
			field.Get("runs").Fail("a field has from 2 to 1000 runs")
		}
		v.Field.Colouring = b.readColouring(field, nil)
	}
}

// shown reads an expression that may be absent. A kind's field may be named alone.
func (b *builder) shown(n yamlfile.Node, me *sim.Kind) *words.Expr {
	if n.Absent() {
		return nil
	}
	text := n.Text()
	if me != nil && (me.FieldNamed(text) != nil || slices.Contains([]string{"id", "kind", "action", "stage"}, text)) {
		text = "me." + text
	}
	return b.expr(n, text, me)
}

// over reads an expression that is given values under some names.
func (b *builder) over(n yamlfile.Node, names ...string) *words.Expr {
	e, err := words.ParseExprOver(n.Text(), n.TextPlace(), names...)
	if b.problems.Add(err); err == nil {
		b.spec.Exprs = append(b.spec.Exprs, e)
	}
	return e
}

func (b *builder) readKindViews(n yamlfile.Node) {
	own := map[*sim.Kind]yamlfile.Entry{}
	for _, e := range n.Entries() {
		own[b.kind(e.Key, e.Name)] = e
	}
	for _, k := range b.Model.Kinds() { // a parent comes before its children
		var v KindView
		if k.Parent() != nil {
			v = b.View.Kinds[k.Parent().Index()]
		}
		if e, ok := own[k]; ok && !e.Value.IsMap() {
			v.Colouring = Colouring{Colour: colour(e)}
		} else if ok {
			b.readKindView(e.Value, k, &v)
		}
		b.View.Kinds = append(b.View.Kinds, v)
	}
}

func (b *builder) readKindView(n yamlfile.Node, k *sim.Kind, v *KindView) {
	if c := b.readColouring(n, k); c.Colour != "" || c.By != nil {
		v.Colouring = c
	} else if !n.Get("colours").Absent() || !n.Get("range").Absent() {
		n.Fail("colours and range need colour_by, to say which value they are for")
	}
	if shape := n.Get("shape"); !shape.Absent() {
		v.Shape = choice(shape, schema.Shapes)
	}
	if size := n.Get("size"); !size.Absent() {
		if v.Size = b.number(size, 1); !(v.Size >= 0.1 && v.Size <= 20) {
			size.Fail("a size is from 0.1 to 20 tiles")
		}
	}
	if own := n.Get("poses").Entries(); own != nil {
		v.Poses = map[string]string{}
		for _, e := range own {
			v.Poses[e.Name] = choice(e.Value, schema.Poses)
		}
	}
	for i, into := range []**words.Expr{&v.Label, &v.Bar, &v.Faint, &v.Hidden} {
		if e := b.shown(n.Get([]string{"label", "bar", "faint", "hidden"}[i]), k); e != nil {
			*into = e
		}
	}
}

func (b *builder) readGroundViews(tiles, layers yamlfile.Node) {
	var typeNames, layerNames []string
	if b.spec.Place != nil {
		for _, t := range b.spec.Place.Map().Types() {
			typeNames = append(typeNames, t.Name)
		}
		for _, l := range b.spec.Place.Map().Layers() {
			layerNames = append(layerNames, l.Name())
		}
	} else if !b.root.Get("map").Absent() {
		return // the map's own fault has been reported
	}
	b.View.Tiles, b.View.Layers = map[string]TileView{}, map[string]LayerView{}
	for _, e := range among(tiles, "type of tile", typeNames) {
		var v TileView
		if n := e.Value; n.IsMap() {
			v.Colour = colourIn(n)
			if !n.Get("pattern").Absent() {
				v.Pattern = choice(n.Get("pattern"), schema.Patterns)
			}
		} else if slices.Contains(schema.Patterns, n.Text()) {
			v.Pattern = n.Text()
		} else {
			v.Colour = colour(e)
		}
		b.View.Tiles[e.Name] = v
	}
	for _, e := range among(layers, "layer", layerNames) {
		if n := e.Value; n.IsMap() {
			b.View.Layers[e.Name] = LayerView{b.readColouring(n, nil), n.Get("shown").Bool(true)}
		} else {
			b.View.Layers[e.Name] = LayerView{Colouring{Colour: colour(e)}, true}
		}
	}
}

func (b *builder) readTruth(n yamlfile.Node) {
	var layers []string
	if f := b.spec.Beliefs.Faculty; f != nil {
		layers = f.Rules.Layers()
	} else if !b.root.Get("beliefs").Absent() {
		return
	}
	b.View.Truth = map[string]*words.Expr{}
	for _, e := range among(n, "layer of belief", layers) {
		b.View.Truth[e.Name] = b.over(e.Value, "a", "b")
	}
}

// among returns those of a mapping's entries whose keys are known, and blames the rest.
func among(n yamlfile.Node, what string, known []string) []yamlfile.Entry {
	return slices.DeleteFunc(n.Entries(), func(e yamlfile.Entry) bool {
		unknown := !slices.Contains(known, e.Name)
		if unknown {
			e.Key.Fail("there is no %s %q%s", what, e.Name, problem.Hint(e.Name, known))
		}
		return unknown
	})
}
