package tally

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// maxBuckets bounds a Tally's memory, at about 100 KB.
const maxBuckets = 2048

// A Tally adds quantiles and a histogram to [Moments].
//
// Up to 2,048 different values are held exactly. Beyond that, values that share
// their leading bits share a bucket, and as few bits are ignored as will do.
// The buckets thus depend only on the values, never on their order or on how
// they were merged. Data that spans nine orders of magnitude has buckets about
// 2% wide, and smooth data is far more accurate than that.
//
// Do not copy a Tally; merge it into an empty one. Even reading one is for one
// goroutine at a time.
type Tally struct {
	Moments
	ignored uint8    // low bits of a value that do not affect its bucket
	slots   []bucket // a hash table, at most half full
	filled  int
	// early holds the first values as they came. Most tallies never get further, and
	// the rest can then choose their buckets in one go.
	early []float64
}

// A bucket stands for n values, taken to be evenly spaced from lo to hi.
type bucket struct {
	n      int64
	lo, hi float64
}

func (t *Tally) key(x float64) uint64 { return math.Float64bits(x) >> t.ignored }

// Add counts one value.
func (t *Tally) Add(x float64) {
	if x == 0 {
		x = 0 // not -0
	}
	if t.Moments.Add(x); t.filled > 0 {
		t.put(bucket{1, x, x})
	} else if t.early = append(t.early, x); len(t.early) == maxEarly {
		t.fold()
	}
}

const maxEarly = 4 * maxBuckets

// fold moves the early values into buckets. It changes nothing that t tells.
func (t *Tally) fold() {
	if len(t.early) == 0 {
		return
	}
	slices.Sort(t.early)
	var splits [65]int // by the number of low bits in which neighbours differ
	for i, x := range t.early[1:] {
		splits[bits.Len64(math.Float64bits(x)^math.Float64bits(t.early[i]))]++
	}
	for buckets := len(t.early) - splits[0]; buckets > maxBuckets; buckets -= splits[t.ignored] {
		t.ignored++
	}
	early := t.early
	t.early = early[:0]
	for _, x := range early {
		t.put(bucket{1, x, x})
	}
}

// Merge counts all of other's values.
func (t *Tally) Merge(other *Tally) {
	t.fold()
	buckets := other.sorted()
	t.Moments.Merge(other.Moments)
	if other.ignored > t.ignored {
		t.ignored = other.ignored
		t.refill(t.sorted())
	}
	for _, b := range buckets {
		t.put(b)
	}
}

// Reset empties t and keeps its memory.
func (t *Tally) Reset() {
	clear(t.slots)
	*t = Tally{slots: t.slots, early: t.early[:0]}
}

func (t *Tally) put(b bucket) {
	if 2*t.filled >= len(t.slots) && t.filled < maxBuckets {
		old := t.slots
		t.slots = make([]bucket, max(8, 2*len(old)))
		t.refill(old)
	}
	if t.insert(b); t.filled > maxBuckets {
		t.coarsen()
	}
}

func (t *Tally) insert(b bucket) {
	key, size := t.key(b.lo), uint64(len(t.slots))
	i, _ := bits.Mul64((key^key>>32)*0x9e3779b97f4a7c15, size)
	for ; t.slots[i].n > 0; i = (i + 1) & (size - 1) {
		if slot := &t.slots[i]; t.key(slot.lo) == key {
			*slot = bucket{slot.n + b.n, min(slot.lo, b.lo), max(slot.hi, b.hi)}
			return
		}
	}
	t.slots[i] = b
	t.filled++
}

func (t *Tally) refill(buckets []bucket) {
	clear(t.slots)
	t.filled = 0
	for _, b := range buckets {
		if b.n > 0 {
			t.insert(b)
		}
	}
}

// coarsen ignores just enough more bits for two neighbouring buckets to join.
func (t *Tally) coarsen() {
	buckets, closest := t.sorted(), uint64(math.MaxUint64)
	for i, b := range buckets[1:] {
		closest = min(closest, math.Float64bits(b.lo)^math.Float64bits(buckets[i].lo))
	}
	t.ignored = uint8(bits.Len64(closest))
	t.refill(buckets)
}

func (t *Tally) sorted() []bucket {
	t.fold()
	buckets := make([]bucket, 0, t.filled)
	for _, b := range t.slots {
		if b.n > 0 {
			buckets = append(buckets, b)
		}
	}
	slices.SortFunc(buckets, func(a, b bucket) int { return cmp.Compare(a.lo, b.lo) })
	return buckets
}
