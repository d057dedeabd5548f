package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/society"
)

// Bounds on what one answer holds of a network.
const (
	usualNodes = 500
	maxNodes   = 5000
	maxEdges   = 100_000
	maxFound   = 50
)

// networkOps look at who is what to whom. They need a world or a society.
func networkOps() map[string]op {
	return map[string]op{
		"networks":     always(listNetworks),
		"ties":         always(listTies),
		"find_members": always(findMembers),
		"life":         always(tellLife),
		"family":       always(drawFamily),
		"beliefs":      reads(compareBeliefs),
	}
}

// OpenSociety puts a society with no world in place of whatever the session has. Nothing
// may change it meanwhile.
func (s *Session) OpenSociety(people *society.Society) {
	s.live, s.source, s.past = live{alone: people}, nil, history{}
}

// listNetworks says which views there are, and the kinds of tie in each.
func listNetworks(c *Client, _ none) (any, error) {
	views := []object{}
	if people := c.society(); people != nil {
		title := fmt.Sprintf("%s in %d", people.Town(), people.Year())
		views = append(views, object{"name": "society", "title": title, "kinds": societyWeb{}.kinds()})
	}
	if c.run != nil {
		if kinds := (linkWeb{live: c.live}).kinds(); len(kinds) > 0 {
			views = append(views, object{"name": "links", "title": "Links between agents", "kinds": kinds})
		}
		if minds := c.lua.Spec().Beliefs.Faculty; minds != nil {
			views = append(views, object{"name": "beliefs", "title": "Beliefs beside the truth", "kinds": minds.Rules.Layers()})
		}
	}
	return object{"views": views}, nil
}

// An edge joins two nodes, by their places in the answer.
type edge struct {
	from, to, kind int
	strength       float64
}

func (e edge) MarshalJSON() ([]byte, error) {
	strength, err := figure(e.strength).MarshalJSON()
	return fmt.Appendf(nil, "[%d,%d,%d,%s]", e.from, e.to, e.kind, strength), err
}

// listTies gives the members who are fewest steps from one, and all the ties among them.
// With no bound on the steps, it goes on to those whom no way reaches.
func listTies(c *Client, args struct {
	View   string   `json:"view"`
	Around int64    `json:"around"`
	Steps  uint     `json:"steps"`
	Limit  uint     `json:"limit"`
	Kinds  []string `json:"kinds"`
}) (any, error) {
	w, err := c.web(args.View)
	if err != nil {
		return nil, err
	}
	kinds := w.kinds()
	for _, kind := range args.Kinds {
		if !slices.Contains(kinds, kind) {
			return nil, Errorf(Invalid, "there is no kind of tie %.40q%s", kind, problem.Hint(kind, kinds))
		}
	}
	e := excerpt{web: w, limit: int(min(cmp.Or(args.Limit, usualNodes), maxNodes)), places: map[int64]int{}, nodes: []node{}}
	for _, kind := range kinds {
		e.wanted = append(e.wanted, args.Kinds == nil || slices.Contains(args.Kinds, kind))
	}
	members := w.members()
	if args.Around != 0 {
		if !w.has(args.Around) {
			return nil, Errorf(Invalid, "%d is not among the living", args.Around)
		}
		e.spread(args.Around, args.Steps)
	}
	for i := 0; i < len(members) && len(e.nodes) < e.limit && (args.Around == 0 || args.Steps == 0); i++ {
		e.spread(members[i], 0)
	}
	edges, omitted := e.edges()
	return object{"members": len(members), "kinds": kinds, "nodes": e.nodes, "edges": edges, "omitted": omitted}, nil
}

// An excerpt is a part of a web.
type excerpt struct {
	web
	wanted []bool // by kind of tie
	limit  int
	nodes  []node
	places map[int64]int
}

func (e *excerpt) add(id int64, steps uint) {
	if _, has := e.places[id]; !has && len(e.nodes) < e.limit {
		n := e.node(id)
		n.Steps, e.places[id] = steps, len(e.nodes)
		e.nodes = append(e.nodes, n)
	}
}

// spread adds a member and those around, breadth first. Zero steps is any number.
func (e *excerpt) spread(id int64, steps uint) {
	next := len(e.nodes)
	for e.add(id, 0); next < len(e.nodes) && len(e.nodes) < e.limit; next++ {
		n := e.nodes[next]
		if steps != 0 && n.Steps == steps {
			return
		}
		for _, t := range e.ties(n.ID) {
			if e.wanted[t.kind] {
				e.add(t.other, n.Steps+1)
			}
		}
	}
}

func (e *excerpt) edges() (edges []edge, omitted int) {
	edges = []edge{}
	for from := range e.nodes {
		for _, t := range e.ties(e.nodes[from].ID) {
			if !e.wanted[t.kind] {
				continue
			}
			e.nodes[from].Ties++
			if to, has := e.places[t.other]; !has || t.back {
				continue
			} else if len(edges) < maxEdges {
				edges = append(edges, edge{from, to, t.kind, t.strength})
			} else {
				omitted++
			}
		}
	}
	return edges, omitted
}

// findMembers looks for a part of a name, an id, or in a society a query.
func findMembers(c *Client, args struct {
	View string `json:"view"`
	Text string `json:"text"`
}) (any, error) {
	w, err := c.web(args.View)
	if err != nil {
		return nil, err
	}
	text := strings.TrimSpace(args.Text)
	var ids []int64
	if people, ok := w.(societyWeb); ok {
		matched, err := people.Find(text)
		if err != nil && strings.ContainsAny(text, "=<>") {
			return nil, err
		}
		for _, id := range matched {
			ids = append(ids, int64(id))
		}
	}
	if ids == nil {
		text = strings.ToLower(text)
		ids = slices.DeleteFunc(w.members(), func(id int64) bool {
			return !strings.Contains(strings.ToLower(w.name(id)), text) && fmt.Sprint(id) != text
		})
	}
	nodes := []node{}
	for _, id := range ids[:min(len(ids), maxFound)] {
		nodes = append(nodes, w.node(id))
	}
	return object{"found": len(ids), "nodes": nodes}, nil
}
