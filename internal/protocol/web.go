package protocol

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

// A web is members, each with an id, and ties of several kinds between them.
type web interface {
	kinds() []string
	members() []int64
	has(id int64) bool
	name(id int64) string
	node(id int64) node
	ties(id int64) []tie
}

// A node is a member of a web, who may be an agent, a person of the society, or both.
type node struct {
	ID     int64      `json:"id"`
	Name   string     `json:"name"`
	About  string     `json:"about"`
	Group  string     `json:"group"`
	Agent  int64      `json:"agent,omitempty"`
	Person society.ID `json:"person,omitempty"`
	Steps  uint       `json:"steps"`
	Ties   int        `json:"ties"`
	// Colour is the swatch that the scenario's view has for an agent's State, if any.
	Colour string `json:"colour,omitempty"`
	State  string `json:"state,omitempty"`
}

// A tie is one end of an edge. Of the two, just one is back.
type tie struct {
	other    int64
	kind     int
	strength float64
	back     bool
}

func (l live) web(view string) (web, error) {
	var views []string
	if people := l.society(); people != nil {
		if views = append(views, "society"); view == "society" {
			return societyWeb{people, l}, nil
		}
	}
	if l.run != nil {
		if views = append(views, "links", "beliefs"); view == "links" || view == "beliefs" {
			return linkWeb{live: l, minded: view == "beliefs"}, nil
		}
	}
	return nil, Errorf(Invalid, "there is no view %.40q%s", view, problem.Hint(view, views))
}

// society returns the people of the world, or those that there are in place of one, or nil.
func (l live) society() *society.Society {
	if l.run == nil || l.lua.Spec().Society == nil {
		return l.alone
	}
	return l.lua.Spec().Society.In(l.world).Society()
}

// agentOf returns the id of the agent who stands for a person, or 0.
func (l live) agentOf(id society.ID) int64 {
	if l.run == nil {
		return 0
	}
	return l.lua.Spec().Society.In(l.world).Agent(id).ID()
}

// personOf returns whom a living agent stands for, or 0.
func (l live) personOf(a sim.Agent) society.ID {
	if people := l.lua.Spec().Society; people != nil {
		return people.In(l.world).Person(a)
	}
	return 0
}

// A societyWeb's members are the living, by their ids as persons.
type societyWeb struct {
	*society.Society
	live live
}

func (societyWeb) kinds() []string {
	return []string{"spouse", "partner", "child", "sibling", "friend"}
}

func (w societyWeb) members() []int64 {
	ids := make([]int64, 0, w.Len())
	for id := range w.Living() {
		ids = append(ids, int64(id))
	}
	return ids
}

func (w societyWeb) has(id int64) bool { return id == int64(society.ID(id)) && w.Alive(society.ID(id)) }

func (w societyWeb) name(id int64) string {
	name, _ := w.Trait(society.ID(id), "name")
	return fmt.Sprint(name)
}

func (w societyWeb) node(id int64) node {
	p, _ := w.Person(society.ID(id))
	n := node{ID: id, Name: p.Name, About: sketch(p), Group: "elsewhere", Agent: w.live.agentOf(p.ID), Person: p.ID}
	if p.Local {
		n.Group = cmp.Or(w.Place(p.Neighbourhood).Name, p.Town)
	}
	return n
}

// sketch tells one person from a namesake.
func sketch(p society.Person) string {
	if p.LifeStage == "working" {
		return fmt.Sprintf("%d, %s", p.Age, p.Career)
	}
	return fmt.Sprintf("%d, %s", p.Age, p.LifeStage)
}

// ties has a parent's edge lead to their child.
func (w societyWeb) ties(id int64) (ties []tie) {
	kinds := w.kinds()
	for _, t := range w.Ties(society.ID(id)) {
		kind, back := t.Kind, int64(t.Other) < id
		if kind == "parent" || kind == "child" {
			kind, back = "child", kind == "parent"
		}
		ties = append(ties, tie{int64(t.Other), slices.Index(kinds, kind), t.Strength, back})
	}
	return ties
}

// A linkWeb has each of a world's networks as a kind of tie. Its members are the agents of
// every kind that has a link, or if it is minded, those who have a mind.
type linkWeb struct {
	live
	minded bool
}

func (w linkWeb) kinds() (names []string) {
	for _, n := range w.lua.Spec().Networks {
		names = append(names, n.Name)
	}
	return names
}

func (w linkWeb) members() (ids []int64) {
	minds, linked := w.lua.Spec().Beliefs.Faculty, map[*sim.Kind]bool{}
	for a := range w.world.Agents(nil) {
		if w.minded {
			linked[a.Kind()] = minds != nil && minds.Has(a)
		} else if !linked[a.Kind()] {
			linked[a.Kind()] = len(w.ties(a.ID())) > 0
		}
	}
	for a := range w.world.Agents(nil) {
		if linked[a.Kind()] {
			ids = append(ids, a.ID())
		}
	}
	return ids
}

func (w linkWeb) has(id int64) bool    { return id > 0 && w.world.Find(id).Alive() }
func (w linkWeb) name(id int64) string { return words.NameOf(w.world.Find(id)) }

func (w linkWeb) node(id int64) node {
	a := w.world.Find(id)
	n := node{ID: id, Name: words.NameOf(a), About: a.Kind().Name(), Group: a.Kind().Name(), Agent: id, Person: w.personOf(a)}
	if n.Person != 0 {
		as := societyWeb{w.society(), w.live}.node(int64(n.Person))
		n.About, n.Group = as.About, as.Group
	}
	if c := &w.built.View.Kinds[a.Kind().Index()].Colouring; c.By != nil && !w.minded {
		v, _ := w.lua.Evaluate(c.By, a) // frames report any fault in it
		if i := c.Match(v); i >= 0 {
			n.Colour, n.State = c.Swatches[i].Colour, c.Swatches[i].Value
		}
	}
	return n
}

// ties gives a link that goes both ways at one weight as a single edge.
func (w linkWeb) ties(id int64) (ties []tie) {
	a := w.world.Find(id)
	for kind, n := range w.lua.Spec().Networks {
		links := n.In(w.world)
		for other, weight := range links.Neighbours(a) {
			returned, mutual := links.Weight(other, a)
			ties = append(ties, tie{other.ID(), kind, weight, mutual && returned == weight && other.ID() < id})
		}
		for other, weight := range links.Followers(a) {
			if _, mutual := links.Weight(a, other); !mutual {
				ties = append(ties, tie{other.ID(), kind, weight, true})
			}
		}
	}
	return ties
}
