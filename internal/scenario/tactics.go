package scenario

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/wits"
)

func (b *builder) readTactics(n yamlfile.Node) {
	b.spec.Tactics.Fuzzy = b.readFuzzy(n.Get("fuzzy"))
	given := map[*sim.Kind]yamlfile.Node{}
	for _, e := range n.Get("kinds").Entries() {
		if k := b.kind(e.Key, e.Name); k != nil {
			given[k] = e.Value
		}
	}
	if len(given) == 0 {
		return
	}
	c := wits.Config{Kinds: map[*sim.Kind]wits.Tactics{}, Place: b.spec.Place, Minds: b.spec.Beliefs.Faculty}
	for _, k := range b.Model.Kinds() {
		t, inherits := c.Kinds[k.Parent()]
		if !inherits {
			t = wits.Usual()
		}
		if node, own := given[k]; own {
			c.Kinds[k] = b.readWit(node, k, t)
		} else if inherits {
			c.Kinds[k] = t
		}
	}
	var err error
	b.spec.Tactics.Faculty, err = wits.Add(b.Model, c)
	blame(n, err)
}

// readWit lays a kind's keys over what it inherits.
func (b *builder) readWit(n yamlfile.Node, k *sim.Kind, t wits.Tactics) wits.Tactics {
	if prey := n.Get("prey"); !prey.Absent() {
		t.Prey = b.animate(prey)
	}
	t.Strength = b.trait(n.Get("strength"), k, t.Strength)
	t.Allies, t.Hostility = b.beliefLayer(n.Get("allies"), k, t.Allies), b.beliefLayer(n.Get("hostility"), k, t.Hostility)

	const most = 1e6
	names := []string{"prey", "aggressor", "ally", "protector", "unseen"}
	weights := n.Get("weights")
	for i, w := range []*float64{&t.Weights.Prey, &t.Weights.Aggressor, &t.Weights.Ally, &t.Weights.Protector, &t.Weights.Unseen} {
		*w = b.within(weights.Get(names[i]), *w, 0, most)
	}
	t.Reach, t.Caution = b.within(n.Get("reach"), t.Reach, 1, most), b.within(n.Get("caution"), t.Caution, 0, most)
	t.Horizon, t.Call = b.within(n.Get("horizon"), t.Horizon, 3, wits.MaxRadius), b.within(n.Get("call"), t.Call, 0, math.Inf(1))
	t.Berth = b.within(n.Get("berth"), min(t.Berth, t.Horizon), 1, t.Horizon)

	period := func(key string, otherwise sim.Time) sim.Time {
		if n.Get(key).Absent() {
			return otherwise
		}
		return b.period(n.Get(key))
	}
	t.Memory, t.Stale, t.Patience = period("memory", t.Memory), period("stale", t.Stale), period("patience", t.Patience)
	t.Sprint, t.Rest = period("sprint", t.Sprint), period("rest", t.Rest)
	t.Rouse, t.Calm = period("rouse", t.Rouse), period("calm", t.Calm)

	if pace := n.Get("pace"); !pace.Absent() {
		if system, ok := b.spec.Tactics.Fuzzy[pace.Text()]; !ok {
			pace.Fail("there is no fuzzy system %q%s", pace.Text(), problem.Hint(pace.Text(), entryNames(b.root.Get("tactics").Get("fuzzy"))))
		} else if !slices.Equal(system.Inputs, []string{"energy", "aggression"}) {
			pace.Fail("the rules for a pace need the inputs energy and aggression, in that order")
		} else {
			t.Pace = system.Rules
		}
	}
	return t
}

// beliefLayer reads the name of a layer in a kind's minds.
func (b *builder) beliefLayer(n yamlfile.Node, k *sim.Kind, otherwise string) string {
	minds := b.spec.Beliefs.Faculty
	switch {
	case n.Absent(), minds == nil && !b.root.Get("beliefs").Absent(): // whose fault has been reported
		return otherwise
	case minds == nil || !slices.ContainsFunc(b.animate(b.root.Get("beliefs").Get("kinds")), k.Is):
		n.Fail("%s has no mind to hold the layer %q; add it to the kinds under beliefs", k.Name(), n.Text())
		return otherwise
	}
	if _, err := minds.Rules.Layer(n.Text()); err != nil {
		blame(n, err)
		return otherwise
	}
	return n.Text()
}

func entryNames(n yamlfile.Node) (names []string) {
	for _, e := range n.Entries() {
		names = append(names, e.Name)
	}
	return names
}
