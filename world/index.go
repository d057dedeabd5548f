package world

import (
	"slices"

	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// An index files bodies in square buckets, sized to hold a few each. It is only a cache:
// it is built at the first query, and no answer depends on how it stands.
//
// A walker is filed where it was at some moment, and filed again, by the next query, once
// it has turned or strayed a set distance from there. So it costs nothing while nobody asks.
type index struct {
	built         bool
	shift         int // a bucket is 1<<shift tiles wide
	columns, rows int
	builtAt       sim.Time // at which nobody has strayed
	sizedFor      int
	buckets       [][]card
	cards         []card // what the buckets start out in
	sizes         []int32
	overdue       []reminder // a heap
}

// A card lets a query place a body without going to it.
type card struct {
	agent      sim.Agent
	kind, slot int32
	stride
}

// filing is where a body's card is.
type filing struct {
	bucket, place int32
}

type reminder struct {
	due   sim.Time
	agent sim.Agent
}

// stray is how far a walker may be from its card.
func (x *index) stray() float64 { return float64(int(1)<<x.shift) / 2 }

func (l *Land) unfile(b *body) {
	if b.filed {
		cards := &l.index.buckets[b.bucket]
		last := (*cards)[len(*cards)-1]
		(*cards)[b.place], l.bodies[last.slot].place = last, b.place
		*cards, b.filed = (*cards)[:len(*cards)-1], false
	}
}

// file tells the caches that a body has changed.
func (l *Land) file(a sim.Agent, b *body) {
	if l.occupancy.built {
		l.occupancy.lodge(a, b)
	}
	if l.sieve.built {
		l.sieve.file(a, b)
	}
	if l.index.built {
		l.fileCard(a, b)
	}
}

func (l *Land) fileCard(a sim.Agent, b *body) {
	x := &l.index
	if b.carried {
		l.unfile(b)
		return
	}
	at, c := b.at, card{a, int32(a.Kind().Index()), int32(a.Slot()), stride{from: b.at}}
	if r := b.route; b.walking {
		now := l.world.Now()
		at = l.Wrap(b.progress(now))
		if c.stride, r.due = r.current, sim.Forever; c.ends != 0 {
			left := min(c.arrives-(now-c.began).Seconds(), x.stray()*(c.arrives-c.starts)/(c.way.Length()+1e-9))
			r.due = now + min(sim.Seconds(max(left, 1e-6))-1, c.ends-now-1)
			x.remind(reminder{r.due, a})
		} else {
			c.from = at
		}
	}
	bucket := x.bucketOf(at)
	if b.filed && b.bucket == bucket {
		x.buckets[bucket][b.place] = c
		return
	}
	l.unfile(b)
	b.filed, b.bucket, b.place = true, bucket, int32(len(x.buckets[bucket]))
	x.buckets[bucket] = append(x.buckets[bucket], c)
}

// refresh makes the index right for the present moment.
func (l *Land) refresh() {
	x := &l.index
	if !x.built || l.placed > 2*x.sizedFor || 4*l.placed+16 < x.sizedFor || len(x.overdue) > 4*l.placed+64 {
		l.rebuild()
	}
	for len(x.overdue) > 0 && x.overdue[0].due < l.world.Now() {
		if r := x.next(); l.Placed(r.agent) && l.Walking(r.agent) && l.bodyOf(r.agent).route.due == r.due {
			l.fileCard(r.agent, l.bodyOf(r.agent))
		}
	}
}

func (l *Land) rebuild() {
	x, width, height := &l.index, l.tiles.Width(), l.tiles.Height()
	x.built, x.builtAt, x.sizedFor, x.shift, x.overdue = true, l.world.Now(), l.placed+8, 0, x.overdue[:0]
	for (width*height)>>(2*x.shift) > x.sizedFor {
		x.shift++
	}
	x.columns, x.rows = (width-1)>>x.shift+1, (height-1)>>x.shift+1
	x.buckets = slices.Grow(x.buckets[:0], x.columns*x.rows)[:x.columns*x.rows]
	// Count first, so that neighbouring buckets lie together in memory, each with room for one more.
	x.sizes = zeroed(x.sizes, len(x.buckets))
	for i := range l.bodies {
		b := &l.bodies[i]
		at := b.at
		if b.filed = false; b.placed && b.walking {
			at = l.Wrap(b.progress(l.world.Now()))
		}
		if b.placed {
			x.sizes[x.bucketOf(at)]++
		}
	}
	x.cards = slices.Grow(x.cards[:0], l.placed+len(x.buckets))
	room := x.cards[:cap(x.cards)]
	for i, size := range x.sizes {
		x.buckets[i], room = room[:0:size+1], room[size+1:]
	}
	for a := range l.world.Agents(nil) {
		if l.Placed(a) {
			l.fileCard(a, l.bodyOf(a))
		}
	}
}

func (x *index) bucketOf(at terrain.Vec) int32 {
	return int32(int(at.Y)>>x.shift*x.columns + int(at.X)>>x.shift)
}

func (x *index) remind(r reminder) {
	if len(x.overdue) > 8*x.sizedFor+64 { // nobody has asked for a long time
		x.built = false
		return
	}
	x.overdue = append(x.overdue, r)
	for i := len(x.overdue) - 1; i > 0 && r.due < x.overdue[(i-1)/2].due; i = (i - 1) / 2 {
		x.overdue[i], x.overdue[(i-1)/2] = x.overdue[(i-1)/2], r
	}
}

func (x *index) next() reminder {
	heap := x.overdue
	first, last := heap[0], heap[len(heap)-1]
	heap[0], x.overdue = last, heap[:len(heap)-1]
	for i, child := 0, 1; child < len(x.overdue); i, child = child, 2*child+1 {
		if child+1 < len(x.overdue) && heap[child+1].due < heap[child].due {
			child++
		}
		if heap[child].due >= last.due {
			break
		}
		heap[i], heap[child] = heap[child], last
	}
	return first
}
