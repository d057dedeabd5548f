package scenario

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// goalDesire is the desire for a goal itself.
const goalDesire = 0.99

// readReactive makes bodies reactive. A kind starts from what the one that it extends has.
func (b *builder) readReactive(kinds []kindNode, c world.Config) {
	for _, k := range kinds { // first, since one kind may weigh a layer that another adds
		n := k.node.Get("reactive")
		if !n.Get("desire").Absent() {
			addLayer(n.Get("desire").Get("layer"), "desire", c)
		}
		if !n.Get("explore").Absent() {
			addLayer(n.Get("explore").Get("layer"), "explored", c)
		}
	}
	for _, k := range kinds {
		body, n := c.Bodies[k.Kind], k.node.Get("reactive")
		for parent := k.Parent(); parent != nil && body.Reactive == nil; parent = parent.Parent() {
			body.Reactive = c.Bodies[parent].Reactive
		}
		if !n.Absent() {
			body.Reactive = b.readTemper(n, *cmp.Or(body.Reactive, new(world.Reactive)), c)
			if err := body.Reactive.Check(c); err != nil {
				blame(n, err)
				body.Reactive = nil
			}
		}
		c.Bodies[k.Kind] = body
	}
}

func layerNames(c world.Config) (names []string) {
	for _, layer := range c.Map.Layers() {
		names = append(names, layer.Name())
	}
	for _, driven := range c.Cells {
		names = append(names, driven.Layer)
	}
	return names
}

// addLayer gives the map the layer that n names, unless there is one.
func addLayer(n yamlfile.Node, otherwise string, c world.Config) {
	name := cmp.Or(n.Text(), otherwise)
	if !identifier.MatchString(name) {
		n.Fail("%q cannot name a layer: use letters, digits and _", name)
	}
	if !slices.Contains(layerNames(c), name) {
		c.Map.AddLayer(name)
	}
}

func (b *builder) readTemper(n yamlfile.Node, r world.Reactive, c world.Config) *world.Reactive {
	if !n.Get("every").Absent() {
		r.Every = b.period(n.Get("every"))
	}
	if weights := n.Get("weights"); !weights.Absent() {
		r.Weights = nil
		for _, e := range weights.Entries() {
			if names := layerNames(c); slices.Contains(names, e.Name) {
				r.Weights = append(r.Weights, world.Weight{Layer: e.Name, Value: b.within(e.Value, 0, -1e100, 1e100)})
			} else {
				e.Key.Fail("the map has no layer %q%s", e.Name, problem.Hint(e.Name, names))
			}
		}
	}
	r.Fatal, r.Worst = b.within(n.Get("fatal"), r.Fatal, 0, math.Inf(1)), b.within(n.Get("worst"), r.Worst, math.Inf(-1), math.Inf(1))
	if desire := n.Get("desire"); !desire.Absent() {
		if r.Desire.Layer == "" {
			r.Drive = 0.5
		}
		r.Desire = b.readDesire(desire, c.Map)
	}
	if r.Drive = b.within(n.Get("drive"), r.Drive, 0, 1); r.Desire.Layer == "" && !n.Get("drive").Absent() {
		n.Get("drive").Fail("a drive needs a desire, such as desire: {goals: [[3, 4]]}")
	}
	if explore := n.Get("explore"); !explore.Absent() {
		r.Explored, r.Reveal = cmp.Or(explore.Get("layer").Text(), "explored"), b.whole(explore.Get("radius"), 1, terrain.MaxSide)
	}
	return &r
}

func (b *builder) readDesire(n yamlfile.Node, m *terrain.Map) world.Desire {
	d := world.Desire{Layer: cmp.Or(n.Get("layer").Text(), "desire"), Spread: tactics.AllRound, Share: b.within(n.Get("share"), 0.7, 0, 1)}
	if spread := n.Get("spread"); !spread.Absent() {
		name := b.setting(spread)
		text, _ := name.(string)
		if i := slices.Index(schema.Spreads, text); i >= 0 {
			d.Spread = tactics.Spread(i)
		} else {
			spread.Fail("desire cannot spread %v%s", name, problem.Hint(text, schema.Spreads))
		}
	}
	for _, goal := range n.Get("goals").Items() {
		if layer := m.Layer(d.Layer); layer == nil {
			goal.Fail("a cell model drives %s, so its goals belong in the model", d.Layer)
		} else if !goal.IsList() || len(goal.Items()) != 2 {
			goal.Fail("a goal is [x, y]")
		} else {
			layer.Set(image.Pt(b.whole(goal.Items()[0], 0, m.Width()-1), b.whole(goal.Items()[1], 0, m.Height()-1)), goalDesire)
		}
	}
	return d
}

// within is number for one that has bounds.
func (b *builder) within(n yamlfile.Node, otherwise, low, high float64) float64 {
	x := b.number(n, otherwise)
	if !(x >= low && x <= high) {
		n.Fail("expected a number from %v to %v, not %v", low, high, x)
		return otherwise
	}
	return x
}

// whole reads a whole number from 0 up to a bound.
func (b *builder) whole(n yamlfile.Node, otherwise, most int) int {
	x := b.within(n, float64(otherwise), 0, float64(most))
	if x != math.Floor(x) {
		n.Fail("expected a whole number, not %v", x)
	}
	return int(x)
}
