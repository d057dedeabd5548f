package resource

import "github.com/folkwork/folkwork/sim"

type claimState uint8

const (
	waiting claimState = iota // in a queue, for the length of its agent's stage
	holding                   // a server
	bumped                    // pre-empted, and in the queue again
	trying                    // about to be served without waiting
)

// A claim is an agent's place in a pool.
type claim struct {
	pool     *Pool
	agent    sim.Agent
	state    claimState
	puts     bool
	amount   float64
	item     sim.Value
	priority float64
	order    int64
	since    sim.Time
	place    int // in its queue, or among the holders
}

func (c *claim) before(other *claim) bool {
	return c.priority < other.priority || c.priority == other.priority && c.order < other.order
}

// A queue is a heap of claims.
type queue []*claim

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].before(q[j]) }

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].place, q[j].place = i, j
}

func (q *queue) Push(x any) {
	c := x.(*claim)
	c.place, *q = len(*q), append(*q, c)
}

func (q *queue) Pop() any {
	c := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return c
}
