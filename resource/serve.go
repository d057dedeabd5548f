package resource

import (
	"container/heap"
	"math"

	"github.com/folkwork/folkwork/sim"
)

func (p *Pool) queueFor(c *claim) *queue {
	if c.puts {
		return &p.putters
	}
	return &p.takers
}

// arrive numbers a claim, and lists it with its agent, if it has one.
func (p *Pool) arrive(wanted claim) *claim {
	if !(wanted.amount >= 0) || math.IsInf(wanted.amount, 1) || math.IsNaN(wanted.priority) {
		failf("%s cannot be asked for an amount of %v at a priority of %v", p.part.Name, wanted.amount, wanted.priority)
	}
	p.arrivals++
	wanted.pool, wanted.order, wanted.since = p, p.arrivals, p.part.world.Now()
	return p.part.newClaim(wanted)
}

func (p *Pool) wait(c claim, t Terms) sim.Time {
	c.agent.Hold(p.part.part, sim.TimedOut, "queue")
	c.priority = t.Priority
	heap.Push(p.queueFor(&c), p.arrive(c))
	p.serve()
	return t.Patience
}

func (p *Pool) try(wanted claim) bool {
	if len(*p.queueFor(&wanted)) > 0 || !p.fits(&wanted) && wanted.amount >= 0 {
		return false
	}
	c := p.arrive(wanted)
	c.state = trying
	p.grant(c)
	p.serve()
	return true
}

// slack forgives the rounding in sums of amounts such as 0.1.
const slack = 1e-9

func (p *Pool) fits(c *claim) bool {
	if c.puts || p.part.Type == Servers {
		return p.level+c.amount <= p.capacity+slack
	}
	return c.amount <= p.level+slack
}

// serve grants all that can be granted, from the head of each queue. Pre-emption
// waits until the event is over.
func (p *Pool) serve() {
	if p.serving { // granting ends stages, which comes back here
		return
	}
	for p.serving = true; p.serving; {
		switch {
		case len(p.takers) > 0 && p.fits(p.takers[0]):
			p.grant(heap.Pop(&p.takers).(*claim))
		case len(p.putters) > 0 && p.fits(p.putters[0]):
			p.grant(heap.Pop(&p.putters).(*claim))
		default:
			p.serving = false
		}
	}
	if p.part.Preempt != Never && len(p.takers) > 0 {
		p.settleLater()
	}
	p.history.Waiting.Set(float64(p.Waiting()))
	p.history.Level.Set(p.level)
	p.history.room.Set(p.room())
}

func (p *Pool) settleLater() {
	if p.later != nil {
		p.part.world.Later(p.later)
		p.later = nil
	}
}

func (p *Pool) settle() {
	for p.serve(); p.owner.Alive() && p.preempt(); {
		p.serve()
	}
	p.later = p.settleFunc
}

// room is what utilisation is a share of. Statistics must stay finite.
func (p *Pool) room() float64 { return min(max(p.capacity, p.level), 1e100) }

// grant serves a claim that is in no queue.
func (p *Pool) grant(c *claim) {
	a, was, taken := c.agent, c.state, sim.Value{}
	if (was == waiting || was == trying) && c.since >= p.part.Warmup {
		p.history.Waits.Add((p.part.world.Now() - c.since).Seconds())
	}
	switch {
	case p.part.Type == Servers:
		p.level++
		c.state, c.place, p.holders = holding, len(p.holders), append(p.holders, c)
	case c.puts:
		if p.level += c.amount; p.items != nil {
			_ = p.items.Insert(p.items.Len()+1, c.item) // it takes anything
		}
	default:
		if p.level, taken = max(0, p.level-c.amount), sim.Number(c.amount); p.items != nil {
			taken = p.items.Remove(1)
		}
	}
	if p.part.Type != Servers {
		p.part.freeClaim(c)
	}
	switch {
	case was == bumped:
		a.Unpause()
	case was == waiting && taken.Form() != sim.NoForm:
		a.EndStage(sim.Done, taken)
	case was == waiting:
		a.EndStage(sim.Done)
	}
}

// preempt frees a server for the head of the queue, if it may.
func (p *Pool) preempt() bool {
	if p.part.Preempt == Never || len(p.takers) == 0 || p.capacity == 0 {
		return false
	}
	first := p.takers[0]
	var victim *claim
	for _, c := range p.holders {
		if c.priority > first.priority && c.agent != first.agent && (victim == nil || victim.before(c)) {
			victim = c
		}
	}
	if victim == nil {
		return false
	}
	if p.part.world.Now() >= p.part.Warmup {
		p.history.Preempted++
	}
	a := victim.agent
	if p.part.Preempt == Resume {
		p.unhold(victim)
		victim.state = bumped
		heap.Push(&p.takers, victim)
		a.Pause()
	} else if p.drop(victim); !a.Interrupt() {
		a.End(sim.Interrupted)
	}
	return true
}

func (p *Pool) unhold(c *claim) {
	last := p.holders[len(p.holders)-1]
	p.holders[c.place], last.place = last, c.place
	p.holders = p.holders[:len(p.holders)-1]
	p.level--
}

// drop ends a claim, held or not. The caller then serves the queue.
func (p *Pool) drop(c *claim) {
	if c.state == holding {
		p.unhold(c)
	} else {
		heap.Remove(p.queueFor(c), c.place)
	}
	if p.part.freeClaim(c); c.state == bumped {
		c.agent.Unpause()
	}
}
