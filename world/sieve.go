package world

import (
	"math/bits"
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// A sieve answers round queries in a small crowd where nobody walks. Like the index it is
// a cache.
//
// Bodies have seats in id order, and a set of them is a bit for each seat. Each axis is cut
// into strips, and has for each strip the set of those who stand before it. So a few
// operations on each word give all who are in a box, and they need no sorting.
type sieve struct {
	built   bool
	waiting int // queries since it was last of use
	seats   []seat
	words   int // in a set
	x, y    axis
	kinds   []uint64 // a set for each kind, with those that extend it; the first has everyone
	box     [maxSeats / 64]uint64
}

type seat struct {
	agent sim.Agent
	at    terrain.Vec
}

const (
	strips   = 64
	maxSeats = 2048
)

type axis struct {
	size, scale float64 // in tiles, and strips to a tile
	wraps       bool
	words       int
	before      []uint64 // a set for each strip, and for the far border
}

func (x *axis) reset(size float64, wraps bool, words int) {
	*x = axis{size, strips / size, wraps, words, zeroed(x.before, (strips+1)*words)}
}

// strip returns the nearest strip to a coordinate.
func (x *axis) strip(v float64) int {
	if v >= x.size {
		return strips - 1
	} else if v > 0 {
		return min(int(v*x.scale), strips-1)
	}
	return 0
}

// shift moves a seat between strips. Those who are in none count as past the last.
func (x *axis) shift(seat, from, to int) {
	word, bit := seat>>6, uint64(1)<<(seat&63)
	for strip := min(from, to); strip < max(from, to); strip++ {
		x.before[(strip+1)*x.words+word] ^= bit
	}
}

// narrow takes out of a set most of those who are beyond reach of a coordinate.
func (x *axis) narrow(set []uint64, centre, reach float64) {
	low, high, flip := centre-reach, centre+reach, uint64(0)
	if x.wraps && low < 0 {
		low, flip = low+x.size, ^flip
	} else if x.wraps && high >= x.size {
		high, flip = high-x.size, ^flip
	}
	first, end := x.strip(low), x.strip(high)+1
	if flip != 0 && end > first { // the two ends meet
		first = end
	}
	a, b := x.before[first*x.words:][:len(set)], x.before[end*x.words:][:len(set)]
	for i := range set {
		set[i] &= a[i] ^ b[i] ^ flip
	}
}

// sieves readies the sieve, if it suits a query. It is built only once enough queries have
// come to pay for that.
func (l *Land) sieves(q *Query) bool {
	s := &l.sieve
	if q.Square || q.sensed != nil || len(l.walkers) > 0 || l.placed > maxSeats-64 {
		return false
	} else if s.built {
		return true
	} else if s.waiting++; s.waiting < 16+l.world.Count(nil) {
		return false
	}
	s.built, s.waiting, s.seats, s.words = true, 0, s.seats[:0], min(l.placed+l.placed/2+64, maxSeats)/64
	s.x.reset(l.size.X, l.tiles.WrapX, s.words)
	s.y.reset(l.size.Y, l.tiles.WrapY, s.words)
	s.kinds = zeroed(s.kinds, len(l.place.kinds)*s.words)
	for a := range l.world.Agents(nil) {
		if l.Placed(a) {
			b := l.bodyOf(a)
			b.seated = false
			s.file(a, b)
		}
	}
	l.index.built = false // so that it is not kept up for nothing
	return true
}

// file brings a body's seat up to date. A walker's can wait until it stands again.
func (s *sieve) file(a sim.Agent, b *body) {
	fromX, fromY := strips, strips
	switch n := len(s.seats); {
	case b.carried:
		s.unseat(a, b)
		return
	case b.seated:
		from := &s.seats[b.seat].at
		fromX, fromY, *from = s.x.strip(from.X), s.y.strip(from.Y), b.at
	case n == 64*s.words || n > 0 && s.seats[n-1].agent.ID() >= a.ID():
		s.built = false
		return
	default:
		b.seated, b.seat, s.seats = true, uint16(n), append(s.seats, seat{a, b.at})
		s.toggle(a.Kind(), n)
	}
	s.x.shift(int(b.seat), fromX, s.x.strip(b.at.X))
	s.y.shift(int(b.seat), fromY, s.y.strip(b.at.Y))
}

func (s *sieve) unseat(a sim.Agent, b *body) {
	if b.seated {
		b.seated = false
		s.toggle(a.Kind(), int(b.seat))
	}
}

// toggle adds a seat to the sets of a kind, or takes it out.
func (s *sieve) toggle(k *sim.Kind, seat int) {
	word, bit := seat>>6, uint64(1)<<(seat&63)
	for s.kinds[word] ^= bit; k != nil; k = k.Parent() {
		s.kinds[k.Index()*s.words+word] ^= bit
	}
}

// sift appends to dst the bodies that a query picks, in id order.
func (l *Land) sift(dst []Neighbour, q *Query) []Neighbour {
	s, at, before := &l.sieve, l.eye(q), len(dst)
	wanted, reach := s.kinds[:s.words], q.Radius+1e-6
	if q.Radius < 0 || q.Kind != nil && q.Kind.Index() == 0 {
		return dst
	} else if q.Kind != nil {
		wanted = s.kinds[q.Kind.Index()*s.words:][:s.words]
	}
	box, n := append(s.box[:0], wanted[:(len(s.seats)+63)/64]...), 0
	s.x.narrow(box, at.X, reach)
	s.y.narrow(box, at.Y, reach)
	for _, word := range box {
		n += bits.OnesCount64(word)
	}
	if l.Placed(q.Except) {
		if b := l.bodyOf(q.Except); b.seated {
			box[b.seat/64] &^= 1 << (b.seat % 64)
		}
	}
	dst = slices.Grow(dst, n)
	dst = dst[:before+l.rounded(dst[before:before+n], box, at, q.Radius*q.Radius)]
	if q.choosy() || q.InSight {
		kept := slices.DeleteFunc(dst[before:], func(n Neighbour) bool {
			return !q.accepts(n.Agent) || q.InSight && !l.Clear(at, l.Position(n.Agent))
		})
		return dst[:before+len(kept)]
	}
	return dst
}

// rounded writes to dst those of a set whose squared distance is within a limit, and
// counts them. Like within, it copies them all.
func (l *Land) rounded(dst []Neighbour, set []uint64, at terrain.Vec, limit float64) (n int) {
	seats, short := l.sieve.seats, min(l.half.X, l.half.Y)
	short *= short // an offset within this cannot be shorter the other way round
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			s := &seats[i<<6+bits.TrailingZeros64(word)]
			offset := s.at.Sub(at)
			distance := squared(offset)
			if distance >= short {
				offset = l.Offset(at, s.at)
				distance = squared(offset)
			}
			dst[n] = Neighbour{s.agent, offset}
			n += oneIf(distance <= limit)
		}
	}
	return n
}
