package bench

import (
	"container/heap"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The auction example as a bare loop: a heap of bidders, and a switch on the state.

const (
	siteBidders  = 100
	siteAuctions = 4
	siteShare    = 1.0 / siteAuctions
)

type lot struct {
	product    *product
	ends, best float64
	leader     *bidder
	history    []float64
	hasBid     [siteBidders]bool
	closed     bool
}

type product struct {
	rarity float64
	open   []*lot
}

type tactic struct{ weight, k, beta float64 }

func (t tactic) pull(ratio, low, high float64) float64 {
	return t.weight * (low + (t.k+(1-t.k)*math.Pow(ratio, 1/t.beta))*(high-low))
}

// A bidder's step is the stage that it starts next.
const (
	standBy = iota
	choosing
	_
	chosen
	finding
	_
	found
	bidding
	_
	bid
	again
)

type bidder struct {
	id, step, place int
	next, money     float64
	won             bool
	tactics         [4]tactic
	product         *product
	lot             *lot
}

type bidders []*bidder

func (h bidders) Len() int           { return len(h) }
func (h bidders) Less(i, j int) bool { return h[i].next < h[j].next }
func (h bidders) Swap(i, j int)      { h[i], h[j], h[i].place, h[j].place = h[j], h[i], j, i }
func (h bidders) Push(any)           {}
func (h bidders) Pop() any           { return nil }

type site struct {
	*rand.Rand
	products [5]product
	due      []*lot
	queue    bidders
	stages   int
}

func bareAuction(r *rand.Rand) (stages, winners int) {
	s := &site{Rand: r}
	byEnd := func(a, b *lot) int { return int(math.Copysign(1, a.ends-b.ends)) }
	for i := range s.products {
		p := &s.products[i]
		for p.rarity = 1 + r.Float64(); len(p.open) < siteAuctions; {
			p.open = append(p.open, &lot{product: p, ends: 60 + 60*r.Float64()})
		}
		slices.SortFunc(p.open, byEnd)
		s.due = append(s.due, p.open...)
	}
	slices.SortFunc(s.due, byEnd)
	for id := range siteBidders {
		b, cuts := &bidder{id: id, place: id, money: 10}, []float64{0, r.Float64(), r.Float64(), r.Float64(), 1}
		slices.Sort(cuts)
		for i, most := range []float64{1000, 1000, 1, 1000} {
			b.tactics[i] = tactic{cuts[i+1] - cuts[i], r.Float64(), most * r.Float64()}
		}
		s.queue = append(s.queue, b)
	}
	for b := s.queue[0]; b.next <= 120 || len(s.due) > 0; b = s.queue[0] {
		if len(s.due) > 0 && s.due[0].ends < b.next {
			s.clear()
			continue
		}
		s.act(b, b.next)
		s.schedule(b, b.next)
	}
	for _, b := range s.queue {
		if b.won {
			winners++
		}
	}
	return s.stages, winners
}

func (s *site) schedule(b *bidder, now float64) {
	s.stages++
	b.next = now + s.ExpFloat64()
	heap.Fix(&s.queue, b.place)
}

func (s *site) interested(b *bidder, l *lot) bool {
	return !l.closed && l.leader != b && l.best <= b.money*siteShare && !(l.hasBid[b.id] && s.Float64() < 0.3)
}

func (s *site) act(b *bidder, now float64) {
	if b.step == again && s.interested(b, b.lot) {
		b.step = bidding
	} else if b.step == again || b.step == bidding && b.lot == nil {
		b.step, b.lot = standBy, nil
	}
	switch p := b.product; b.step {
	case chosen:
		best := 0.0
		for i := range s.products {
			if appeal := (0.1 + 0.9*s.products[i].rarity) * (1 + s.Float64()); appeal > best {
				best, b.product = appeal, &s.products[i]
			}
		}
	case found:
		if len(p.open) > 0 && s.interested(b, p.open[0]) {
			b.lot = p.open[0]
		}
	case bid:
		if l := b.lot; !l.closed {
			worth, going, t := b.money*siteShare, 0.0, &b.tactics
			for _, open := range p.open {
				going += open.best * now / open.ends / float64(len(p.open))
			}
			cleared := 1 - float64(len(p.open))/siteAuctions
			if offer := t[0].pull(now/120, 0, worth) + t[1].pull(cleared, 0, worth) + t[2].pull(now/120, going, worth) + t[3].pull(now/120, going, worth); offer > l.best {
				l.best, l.leader, l.hasBid[b.id], l.history = offer, b, true, append(l.history, offer)
			}
		}
	}
	b.step++
}

func (s *site) clear() {
	l := s.due[0]
	s.due, l.product.open, l.closed = s.due[1:], l.product.open[1:], true
	winner := l.leader
	if winner != nil && l.best <= winner.money {
		winner.money, winner.won = winner.money-l.best, true
	}
	for _, b := range slices.Clone(s.queue) {
		if b.lot == l && b.step > bidding || b == winner && b.product == l.product && b.step > choosing && b.step <= bidding {
			b.step, b.lot = standBy, nil
			s.schedule(b, l.ends)
		}
	}
}

func auctionContenders(tb testing.TB) []func() (stages, winners int) {
	r := rand.New(rand.NewPCG(1, 2))
	run := example(tb, "auction", map[string]any{"bidders": siteBidders, "auctions": siteAuctions}).Start(0)
	return []func() (int, int){func() (int, int) { return bareAuction(r) }, func() (int, int) {
		run.Reset(run.Seed() + 1)
		must(tb, run.Finish())
		winners, _, err := run.MeasureNumber(0)
		must(tb, err)
		each, _, err := run.MeasureNumber(4)
		must(tb, err)
		return int(each * siteBidders), int(winners)
	}}
}

func TestBothRunTheSameAuction(t *testing.T) {
	const runs = 400
	for i, auction := range auctionContenders(t) {
		var stages, winners float64
		for range runs {
			s, w := auction()
			stages, winners = stages+float64(s)/runs/siteBidders, winners+float64(w)/runs
		}
		if math.Abs(winners-12.3) > 0.35 || stages < 123 || stages > 125 {
			t.Errorf("contender %d has %.2f winners, and %.1f stages a bidder", i, winners, stages)
		}
	}
}

func BenchmarkAuction(b *testing.B) {
	var rounds []func() float64
	for _, auction := range auctionContenders(b) {
		rounds = append(rounds, func() float64 { stages, _ := auction(); return float64(stages) })
	}
	compare(b, "stage", []string{"bare", "lua"}, rounds)
}
