package resource

import (
	"container/heap"
	"slices"

	"github.com/folkwork/folkwork/sim"
)

// A part is all of one world's pools of a resource.
type part struct {
	*Resource
	world  *sim.World
	agents []*agentState // by slot
	spare  []*claim
}

type agentState struct {
	owns   *Pool    // made when first asked for
	claims []*claim // oldest first
}

func (pt *part) stateOf(a sim.Agent) *agentState {
	for a.Slot() >= len(pt.agents) {
		pt.agents = append(pt.agents, nil)
	}
	state := &pt.agents[a.Slot()]
	if *state == nil {
		*state = &agentState{}
	}
	return *state
}

// known returns a's state, or nil if it has never had to do with the resource.
func (pt *part) known(a sim.Agent) *agentState {
	if a.Slot() < len(pt.agents) {
		return pt.agents[a.Slot()]
	}
	return nil
}

func (pt *part) poolOf(owner sim.Agent) *Pool {
	state := pt.stateOf(owner)
	if state.owns == nil {
		p := &Pool{part: pt, owner: owner, capacity: pt.Capacity, level: pt.Level}
		if pt.Type == Store {
			p.items = sim.NewList()
		}
		from := max(pt.Warmup, owner.Born())
		p.history.Waiting.Begin(pt.world, from, 0)
		p.history.Level.Begin(pt.world, from, p.level)
		p.history.room.Begin(pt.world, from, p.room())
		p.history.Waits.Begin(pt.world, from)
		p.settleFunc = p.settle
		p.later, state.owns = p.settleFunc, p
	}
	return state.owns
}

func (pt *part) newClaim(wanted claim) (c *claim) {
	if n := len(pt.spare); n > 0 {
		c, pt.spare = pt.spare[n-1], pt.spare[:n-1]
	} else {
		c = new(claim)
	}
	if *c = wanted; c.agent != (sim.Agent{}) {
		state := pt.stateOf(c.agent)
		state.claims = append(state.claims, c)
	}
	return c
}

func (pt *part) freeClaim(c *claim) {
	if c.agent != (sim.Agent{}) {
		state := pt.stateOf(c.agent)
		i := slices.Index(state.claims, c)
		state.claims = slices.Delete(state.claims, i, i+1)
	}
	pt.spare = append(pt.spare, c)
}

func (s *agentState) find(state claimState) *claim {
	for _, c := range s.claims {
		if c.state == state {
			return c
		}
	}
	return nil
}

func (pt *part) Reset() {
	for _, state := range pt.agents {
		if state != nil {
			pt.spare = append(pt.spare, state.claims...)
			*state = agentState{claims: state.claims[:0]}
		}
	}
}

// Release takes an agent whose stage has ended out of the queue.
func (pt *part) Release(a sim.Agent, expired bool) {
	if c := pt.stateOf(a).find(waiting); c != nil {
		if expired && c.since >= pt.Warmup {
			c.pool.history.GaveUp++
		}
		c.pool.settleLater()
		c.pool.drop(c)
	}
}

// Interrupted gives up all of an agent's claims, and only then serves the queues,
// so that none of them goes to the same agent.
func (pt *part) Interrupted(a sim.Agent) {
	state := pt.known(a)
	if state == nil || len(state.claims) == 0 {
		return
	}
	pools := make([]*Pool, 0, 4)
	for len(state.claims) > 0 {
		pools = append(pools, state.claims[0].pool)
		state.claims[0].pool.drop(state.claims[0])
	}
	for _, pool := range pools {
		pool.serve()
	}
}

// Forget also closes the agent's own pool: the stages of those who wait there fail.
func (pt *part) Forget(a sim.Agent) {
	pt.Interrupted(a)
	state := pt.known(a)
	if state == nil || state.owns == nil {
		return
	}
	p := state.owns
	p.serving = true
	for _, c := range p.claims() {
		who, was := c.agent, c.state
		if p.drop(c); was == waiting {
			who.EndStage(sim.Failed)
		}
	}
	state.owns = nil
}

// claims returns all of a pool's claims in order of arrival.
func (p *Pool) claims() []*claim {
	all := slices.Concat(p.holders, p.takers, p.putters)
	slices.SortFunc(all, func(a, b *claim) int { return int(a.order - b.order) })
	return all
}

// Save writes the pools that differ from new ones, so that looking at a pool
// does not change the digest, and then the claims, agent by agent.
func (pt *part) Save(e *sim.Encoder) {
	var pools []*Pool
	var claimants []sim.Agent
	for _, a := range slices.AppendSeq([]sim.Agent{pt.world.Self()}, pt.world.Agents(nil)) {
		if state := pt.known(a); state != nil {
			if p := state.owns; p != nil && (p.arrivals > 0 || p.resized) {
				pools = append(pools, p)
			}
			if len(state.claims) > 0 {
				claimants = append(claimants, a)
			}
		}
	}
	if len(pools) == 0 {
		return
	}
	e.Int(int64(pt.Type))
	e.Len(len(pools))
	for _, p := range pools {
		p.save(e)
	}
	e.Len(len(claimants))
	for _, a := range claimants {
		state := pt.stateOf(a)
		e.Agent(a)
		e.Len(len(state.claims))
		for _, c := range state.claims {
			e.Agent(c.pool.owner)
			e.Int(int64(c.state))
			e.Bool(c.puts)
			e.Float(c.amount)
			e.Value(c.item)
			e.Float(c.priority)
			e.Int(c.order)
			e.Int(int64(c.since))
		}
	}
}

func (p *Pool) save(e *sim.Encoder) {
	e.Agent(p.owner)
	e.Bool(p.resized)
	e.Float(p.capacity)
	e.Float(p.level)
	if p.items != nil {
		e.Value(sim.ValueOf(p.items))
	}
	h := &p.history
	e.Int(p.arrivals)
	e.Int(h.GaveUp)
	e.Int(h.Preempted)
	h.Waits.Save(e)
	h.Waiting.Save(e)
	h.Level.Save(e)
	h.room.Save(e)
}

func (pt *part) Load(d *sim.Decoder, _ int) {
	if sort := Type(d.Int()); sort != pt.Type {
		d.Require(sort <= Store, "resource")
		failf("%s is now of type %s, and the save has it as %s; give it a new name", pt.Name, pt.Type, sort)
	}
	var pools []*Pool
	for range d.Len() {
		p := &Pool{part: pt} // dropped if its owner is gone
		if owner := d.Agent(); owner.Is(pt.Owner) {
			p = pt.poolOf(owner)
			pools = append(pools, p)
		}
		p.load(d)
	}
	for range d.Len() {
		a := d.Agent()
		for range d.Len() {
			owner := d.Agent()
			c := claim{
				agent: a, state: claimState(d.Int()), puts: d.Bool(), amount: d.Float(), item: d.Value(),
				priority: d.Float(), order: d.Int(), since: sim.Time(d.Int()),
			}
			d.Require(c.possible(pt.Type), "claim")
			if a.Alive() && owner.Is(pt.Owner) {
				c.pool = pt.poolOf(owner)
				c.pool.readmit(pt.newClaim(c))
			} else if a.Alive() && c.state == bumped {
				pt.world.Later(a.Unpause)
			}
		}
	}
	for _, p := range pools {
		p.settleLater() // an edited scenario may have freed or added servers
	}
}

// possible reports whether a loaded claim is one that could be made on a type of resource.
func (c *claim) possible(on Type) bool {
	if on == Servers {
		return c.state < trying && !c.puts && c.amount == 1
	}
	return c.state == waiting && (c.amount == 1 || on == Container && c.amount >= 0)
}

func (p *Pool) load(d *sim.Decoder) {
	p.resized = d.Bool()
	if capacity := d.Float(); p.resized {
		p.capacity = capacity
	}
	if p.level = d.Float(); p.part.Type == Servers {
		p.level = 0 // counted again from the claims
	} else if p.part.Type == Store {
		items := d.Value()
		d.Require(items.Form() == sim.ListForm, "store")
		p.items, p.level = items.Table(), float64(items.Table().Len())
	}
	h := &p.history
	p.arrivals, h.GaveUp, h.Preempted = d.Int(), d.Int(), d.Int()
	h.Waits.Load(d)
	h.Waiting.Load(d)
	h.Level.Load(d)
	h.room.Load(d)
}

func (p *Pool) readmit(c *claim) {
	if c.state != holding {
		heap.Push(p.queueFor(c), c)
		return
	}
	p.level++
	c.place, p.holders = len(p.holders), append(p.holders, c)
}
