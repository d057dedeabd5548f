package protocol

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

// A poll gives at most maxPoll events, and the clients of one session may be maxLag apart.
const (
	maxPoll = 1000
	maxLag  = 1 << 14
)

// A hosting is what a session keeps for games, whichever run it has.
type hosting struct {
	run       *folkwork.Run
	listeners map[folkwork.EventType]int // by the set that they have asked for
	// heard has the latest events that any client has polled, after dropped others.
	heard   []spelledEvent
	dropped int
}

// A guest is what a client keeps for a game.
type guest struct {
	wanted folkwork.EventType
	polled int // how many of the session's events it has been through, if it has begun
	begun  bool

	poses   []folkwork.Pose
	numbers []float64
	batch   [64]folkwork.Event
	events  []Event
	details []byte
}

type spelledEvent struct {
	Time  figure      `json:"time"`
	Type  string      `json:"type"`
	Agent int64       `json:"agent"`
	From  int64       `json:"from,omitempty"`
	Name  string      `json:"name,omitempty"`
	Stage string      `json:"stage,omitempty"`
	Text  string      `json:"text,omitempty"`
	Args  []sim.Value `json:"args,omitempty"`

	sort folkwork.EventType
}

// carryOver has a run that has replaced another keep its names and its listeners.
func (s *Session) carryOver() {
	if old := s.hosting.run; old != s.run {
		if s.hosting.run = s.run; old != nil {
			for _, name := range old.Names() {
				s.run.Name(name)
			}
		}
		s.run.Listen(s.hosting.wanted())
	}
}

func (h *hosting) wanted() (types folkwork.EventType) {
	for set, clients := range h.listeners {
		if clients > 0 {
			types |= set
		}
	}
	return types
}

// Listen chooses the events that the client polls.
func (c *Client) Listen(types folkwork.EventType) {
	h := &c.hosting
	if h.listeners == nil {
		h.listeners = map[folkwork.EventType]int{}
	}
	c.beginPolling()
	h.listeners[c.guest.wanted]--
	h.listeners[types]++
	if c.guest.wanted = types; c.run != nil {
		c.run.Listen(h.wanted())
	}
}

func (c *Client) beginPolling() {
	if !c.guest.begun {
		c.guest.begun, c.guest.polled = true, c.hosting.dropped+len(c.hosting.heard)
	}
}

func listen(c *Client, args struct {
	Types []string `json:"types"`
}) (any, error) {
	var types folkwork.EventType
	for _, name := range args.Types {
		one, err := folkwork.ParseEventType(name)
		if err != nil {
			return nil, err
		}
		types |= one
	}
	c.Listen(types)
	return nil, nil
}

func poll(c *Client, args struct {
	Max uint `json:"max"`
}) (any, error) {
	h, g, events := &c.hosting, &c.guest, []spelledEvent{}
	if c.beginPolling(); g.polled < h.dropped {
		g.polled, events = h.dropped, append(events, spelledEvent{Time: h.heard[0].Time, Type: folkwork.Lost.String()})
	}
	more := func() bool { return g.polled < h.dropped+len(h.heard) || c.hear() }
	for ; more() && len(events) < int(min(cmp.Or(args.Max, maxPoll), maxPoll)); g.polled++ {
		if e := h.heard[g.polled-h.dropped]; e.sort&(g.wanted|folkwork.Fault|folkwork.Lost) != 0 {
			events = append(events, e)
		}
	}
	return object{"events": events, "more": more()}, nil
}

// hear takes some events from the run for all clients, and reports whether it had any.
func (c *Client) hear() bool {
	h, batch := &c.hosting, c.guest.batch[:c.run.Poll(c.guest.batch[:])]
	if len(h.heard) > 2*maxLag {
		h.heard, h.dropped = slices.Delete(h.heard, 0, maxLag), h.dropped+maxLag
	}
	for _, e := range batch {
		h.heard = append(h.heard, spelledEvent{moment(e.Time), e.Type.String(), e.Agent, e.From, e.Name, e.Stage, e.Text, slices.Clone(e.Args), e.Type})
	}
	return len(batch) > 0
}
