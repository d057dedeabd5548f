package protocol

import (
	"cmp"
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
)

// maxCompared bounds the people in a comparison, since the truth is asked of every pair.
const maxCompared = 200

// A heldBelief is a tie that a mind holds, between two nodes.
type heldBelief struct {
	From     int    `json:"from"`
	To       int    `json:"to"`
	Strength figure `json:"strength"`
	// Wrong is a belief above zero in a tie that there is not, or below zero in one that there is.
	Wrong bool `json:"wrong"`
	// Seen counts what was seen at first hand, and Tellers are those whose word counts.
	Seen    int     `json:"seen"`
	Tellers []actor `json:"tellers"`
}

// compareBeliefs sets one layer of a mind beside the true ties among the same people. The
// mind's owner is the first node. If it knows of too many people, its faintest beliefs are
// left out.
func compareBeliefs(c *Client, args struct {
	Agent int64  `json:"agent"`
	Layer string `json:"layer"`
	Limit uint   `json:"limit"`
}) (any, error) {
	faculty := c.lua.Spec().Beliefs.Faculty
	a, err := c.agent(args.Agent)
	if err != nil {
		return nil, err
	} else if faculty == nil || !faculty.Has(a) {
		return nil, Errorf(Invalid, "%s has no mind", words.NameOf(a))
	}
	name := cmp.Or(args.Layer, faculty.Rules.Layers()[0])
	layer, err := faculty.Rules.Layer(name)
	if err != nil {
		return nil, err
	}
	mind, now := faculty.Mind(a), int64(c.run.Now())
	all := mind.Beliefs(now, layer)
	slices.SortStableFunc(all, func(a, b belief.Belief) int { return cmp.Compare(math.Abs(b.Strength), math.Abs(a.Strength)) })

	e := excerpt{web: linkWeb{live: c.live, minded: true}, limit: int(min(cmp.Or(args.Limit, maxCompared), maxCompared)), places: map[int64]int{}}
	e.add(int64(minds.Person(a)), 0)
	held := []heldBelief{}
	for _, b := range all {
		if e.addBoth(int64(b.From), int64(b.To)) {
			h := heldBelief{From: e.places[int64(b.From)], To: e.places[int64(b.To)], Strength: figure(b.Strength)}
			h.Seen, h.Tellers = c.sources(mind.Evidence(now, b.Tie))
			held = append(held, h)
		}
	}
	truth, err := c.trueTies(name, e.nodes)
	if truth != nil {
		for i, h := range held {
			_, holds := slices.BinarySearchFunc(truth, [2]int{h.From, h.To}, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
			held[i].Wrong = holds != (h.Strength > 0)
		}
	}
	return object{"layer": name, "nodes": e.nodes, "beliefs": held, "omitted": len(all) - len(held), "truth": truth}, err
}

// addBoth adds two members, and reports whether there was room.
func (e *excerpt) addBoth(a, b int64) bool {
	need := len(e.nodes)
	for _, id := range []int64{a, b} {
		if _, has := e.places[id]; !has {
			need++
		}
	}
	if need <= e.limit {
		e.add(a, 0)
		e.add(b, 0)
	}
	return need <= e.limit
}

func (l live) sources(e belief.Evidence) (seen int, tellers []actor) {
	if e.Seen != nil {
		seen = e.Seen.Updates
	}
	tellers = []actor{}
	for _, t := range e.Heard {
		tellers = append(tellers, actorOf(l.world.Find(int64(t.Teller))))
	}
	return seen, tellers
}

// trueTies lists in order the pairs of nodes that really are tied in a layer. It is nil if
// the scenario has neither an expression for that, nor a network of the layer's name.
func (l live) trueTies(layer string, nodes []node) ([][2]int, error) {
	var holds func(a, b sim.Agent) (bool, error)
	networks := l.lua.Spec().Networks
	if e := l.built.View.Truth[layer]; e != nil {
		holds = func(a, b sim.Agent) (bool, error) {
			v, err := l.lua.EvaluateOver(e, a.Value(), b.Value())
			return truthy(v), err
		}
	} else if i := slices.IndexFunc(networks, func(n words.Network) bool { return n.Name == layer }); i >= 0 {
		holds = func(a, b sim.Agent) (bool, error) {
			_, linked := networks[i].In(l.world).Weight(a, b)
			return linked, nil
		}
	} else {
		return nil, nil
	}
	agents := make([]sim.Agent, len(nodes))
	for i, n := range nodes {
		agents[i] = l.world.Find(n.ID)
	}
	pairs := [][2]int{}
	var fault error
	answered := false
	for i, a := range agents {
		for j, b := range agents {
			if i == j {
				continue
			}
			// One who lacks a field that the expression reads, as a visitor may, is tied to nobody.
			tied, err := holds(a, b)
			if fault, answered = cmp.Or(fault, err), answered || err == nil; tied {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	if !answered && fault != nil {
		return nil, l.files.Locate(fault)
	}
	return pairs, nil
}
