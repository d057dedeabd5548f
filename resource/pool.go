package resource

import (
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/stats"
)

// A Pool is one owner's resource, with its queue.
type Pool struct {
	part              *part
	owner             sim.Agent
	capacity          float64
	level             float64    // servers in use, the amount, or the number of items
	items             *sim.Table // of a store
	holders           []*claim
	takers            queue // requests and takes
	putters           queue
	arrivals          int64
	resized           bool // by the run, so that an edited scenario does not set the capacity
	serving           bool
	settleFunc, later func() // settle; later is nil while it is due
	history           History
}

// A History is what a pool has kept since the warm-up.
type History struct {
	// Waits has the seconds that each agent waited before it was first served.
	Waits stats.Tally
	// GaveUp counts those whose patience ran out, and Preempted the times
	// that a server was taken from its holder.
	GaveUp, Preempted int64
	// Waiting is the length of the queue, and Level what [Pool.Level] gives.
	Waiting, Level stats.Level
	room           stats.Level // the capacity, or the level if that is higher
}

// Utilisation is the share of the capacity that has been in use.
func (h *History) Utilisation() float64 { return h.Level.Mean() / h.room.Mean() }

// History returns the pool's statistics, which the caller must not change.
func (p *Pool) History() *History { return &p.history }

// Owner returns the agent whose pool it is.
func (p *Pool) Owner() sim.Agent { return p.owner }

// Capacity returns the number of servers, or the most that fits.
func (p *Pool) Capacity() float64 { return p.capacity }

// Level returns the servers in use, the amount held or the number of items.
func (p *Pool) Level() float64 { return p.level }

// Waiting returns the length of the queue.
func (p *Pool) Waiting() int { return len(p.takers) + len(p.putters) }

// Resize changes the capacity. Nothing is evicted to fit a smaller one.
func (p *Pool) Resize(capacity float64) {
	if err := (Config{Name: p.part.Name, Type: p.part.Type, Capacity: capacity}).Check(); err != nil {
		panic(err)
	}
	p.capacity, p.resized = capacity, true
	p.serve()
}

// Terms say how an agent queues. Lower priorities go first, and equal ones in
// order of arrival.
type Terms struct {
	Patience sim.Time
	Priority float64
}

// Request spends the stage that a is starting on waiting for a server, and
// returns the length that the stage should return.
func (p *Pool) Request(a sim.Agent, t Terms) sim.Time {
	p.mustBe(p.part.Type == Servers, "request")
	return p.wait(claim{agent: a, amount: 1}, t)
}

// TryRequest gives a a server if one is free, from any callback.
func (p *Pool) TryRequest(a sim.Agent, priority float64) bool {
	p.mustBe(p.part.Type == Servers, "request")
	return p.try(claim{agent: a, amount: 1, priority: priority})
}

// Release gives back the server that a has held longest.
func (p *Pool) Release(a sim.Agent) {
	p.mustBe(p.part.Type == Servers, "release")
	for _, c := range p.part.stateOf(a).claims {
		if c.pool == p && c.state != waiting {
			p.drop(c)
			p.serve()
			return
		}
	}
	failf("%s releases %s, which it does not hold; did its request time out, or was it interrupted?", a, p.part.Name)
}

// Holds returns how many of the servers a holds.
func (p *Pool) Holds(a sim.Agent) (n int) {
	if !a.Alive() {
		return 0
	}
	for _, c := range p.part.stateOf(a).claims {
		if c.pool == p && c.state == holding {
			n++
		}
	}
	return n
}

// Put is like Request, and waits for room for an amount or an item.
func (p *Pool) Put(a sim.Agent, what sim.Value, t Terms) sim.Time {
	return p.wait(p.putting(a, what), t)
}

// TryPut adds an amount or an item if it fits and nobody is waiting to put.
func (p *Pool) TryPut(what sim.Value) bool { return p.try(p.putting(sim.Agent{}, what)) }

// Take is like Request, and waits for an amount, or for one item. a's next stage
// finds what it took in [sim.Agent.Received].
func (p *Pool) Take(a sim.Agent, amount float64, t Terms) sim.Time {
	return p.wait(p.taking(a, amount), t)
}

// TryTake takes an amount or an item if it is there and nobody is waiting to
// take. Otherwise it returns nothing.
func (p *Pool) TryTake(amount float64) sim.Value {
	taken := sim.Number(amount)
	if p.items != nil {
		taken = p.items.Get(sim.Number(1))
	}
	if !p.try(p.taking(sim.Agent{}, amount)) {
		return sim.Value{}
	}
	return taken
}

func (p *Pool) mustBe(right bool, verb string) {
	if !right {
		failf("cannot %s %s: servers are requested and released, and containers and stores have put and take", verb, p.part.Name)
	}
}

func (p *Pool) putting(a sim.Agent, what sim.Value) claim {
	p.mustBe(p.part.Type != Servers, "put into")
	c := claim{agent: a, puts: true, amount: 1}
	switch {
	case what.Form() == sim.NoForm, p.items == nil && what.Form() != sim.NumberForm:
		failf("cannot put %s into %s", what, p.part.Name)
	case p.items == nil:
		c.amount = what.Number()
	default:
		c.item = sim.NewList(what).Remove(1)
	}
	return c
}

func (p *Pool) taking(a sim.Agent, amount float64) claim {
	p.mustBe(p.part.Type != Servers, "take from")
	if p.items != nil && amount != 1 {
		failf("%s is a store, which hands out one item at a time", p.part.Name)
	}
	return claim{agent: a, amount: amount}
}
