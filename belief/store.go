package belief

import (
	"cmp"
	"math/bits"
	"runtime"
	"slices"
)

// A store is a hash table from ties to values. It takes far less room than a Go map,
// and never more than its limit needs. Nothing may depend on the order of its entries.
type store[V any] struct {
	entries []entry[V]
	slots   []uint32 // a power of two of them, at most half in use
}

// A slot in use has a tag above, and 1 + an index of entries in these bits, which hold MaxMemory.
const (
	indexBits = 24
	indexMask = 1<<indexBits - 1
)

type entry[V any] struct {
	tie   Tie
	value V
}

func (t Tie) hash() uint64 {
	return mix((uint64(t.From)<<32 | uint64(t.To)) + uint64(t.Layer)*0x9e3779b97f4a7c15)
}

func mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

func (t Tie) compare(u Tie) int {
	switch {
	case t.Layer != u.Layer:
		return cmp.Compare(t.Layer, u.Layer)
	case t.From != u.From:
		return cmp.Compare(t.From, u.From)
	}
	return cmp.Compare(t.To, u.To)
}

func (t Tie) involves(p Person) bool { return t.From == p || t.To == p }

// slot returns where a tie is, or where it would go, and its tag. A large store spends
// its time waiting for memory, so a pair's two ties are put close together, and tags
// spare most looks at other ties' entries.
func (s *store[V]) slot(t Tie) (slot *uint32, tag uint32) {
	hash := Tie{min(t.From, t.To), max(t.From, t.To), t.Layer}.hash()
	if t.From > t.To {
		hash ^= 1<<63 | 7
	}
	tag = uint32(hash>>32) &^ indexMask
	for i, mask := hash, uint64(len(s.slots)-1); ; i++ {
		if slot = &s.slots[i&mask]; *slot == 0 || *slot&^indexMask == tag && s.entries[*slot&indexMask-1].tie == t {
			return slot, tag
		}
	}
}

// find returns a tie's value, or nil. It is valid until the store gains or loses a tie.
func (s *store[V]) find(t Tie) *V {
	if len(s.entries) > 0 {
		if slot, _ := s.slot(t); *slot != 0 {
			return &s.entries[*slot&indexMask-1].value
		}
	}
	return nil
}

// warm starts loading where the contacts' ties in a layer are likely to be, if the store
// is too large for the cache. With no branch to wait for, the loads overlap.
func (s *store[V]) warm(contacts []Contact, layer Layer) {
	if len(s.entries) < 1<<14 {
		return
	}
	var sum Person
	mask, last := uint64(len(s.slots)-1), uint32(len(s.entries)-1)
	for _, c := range contacts {
		i := s.slots[Tie{min(c.A, c.B), max(c.A, c.B), layer}.hash()&mask] & indexMask
		sum += s.entries[min(i-1, last)].tie.From + s.entries[min(i, last)].tie.From
	}
	runtime.KeepAlive(sum)
}

func (s *store[V]) enter(index int) {
	slot, tag := s.slot(s.entries[index].tie)
	*slot = tag | uint32(index+1)
}

// add makes a zero value for a new tie. The store must be below its limit.
func (s *store[V]) add(t Tie, limit int) *V {
	if n := len(s.entries); n == cap(s.entries) {
		room := min(max(2*n, 4), limit)
		s.entries = append(make([]entry[V], 0, room), s.entries...)
		s.slots = make([]uint32, 1<<bits.Len(uint(2*room-1)))
		s.index()
	}
	s.entries = append(s.entries, entry[V]{tie: t})
	s.enter(len(s.entries) - 1)
	return &s.entries[len(s.entries)-1].value
}

func (s *store[V]) index() {
	clear(s.slots)
	for i := range s.entries {
		s.enter(i)
	}
}

// keep drops the entries for which wanted is false. It may change their values.
func (s *store[V]) keep(wanted func(i int, e *entry[V]) bool) {
	n := 0
	for i := range s.entries {
		if wanted(i, &s.entries[i]) {
			s.entries[n] = s.entries[i]
			n++
		}
	}
	if n < len(s.entries) {
		s.entries = s.entries[:n]
		s.index()
	}
}

func (s *store[V]) reset() {
	s.entries = s.entries[:0]
	clear(s.slots)
}

// gone is the worth of an entry that is already forgotten, and only takes up room.
const gone = -1

// makeRoom lets a full store take one more entry, and returns how many it lost for
// that. Entries that are gone go first, so that their being there changes nothing.
// Failing those, the eighth of least worth goes: one sort serves many newcomers, who
// have time to grow before the next.
func (s *store[V]) makeRoom(worth func(*entry[V]) float64) (lost int) {
	worths := make([]float64, len(s.entries))
	for i := range s.entries {
		worths[i] = worth(&s.entries[i])
	}
	if !slices.Contains(worths, gone) {
		lost = (len(worths) + 7) / 8
		s.markLeast(worths, lost)
	}
	s.keep(func(i int, _ *entry[V]) bool { return worths[i] != gone })
	return lost
}

// markLeast sets the n least worths to gone. Equals are ranked by hash, which favours
// no range of ids.
func (s *store[V]) markLeast(worths []float64, n int) {
	type equal struct {
		hash  uint64
		index int
	}
	sorted := slices.Clone(worths)
	slices.Sort(sorted)
	bar, equals := sorted[n-1], make([]equal, 0, len(worths))
	for i, w := range worths {
		if w < bar {
			worths[i] = gone
			n--
		} else if w == bar {
			equals = append(equals, equal{s.entries[i].tie.hash(), i})
		}
	}
	slices.SortFunc(equals, func(a, b equal) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return s.entries[a.index].tie.compare(s.entries[b.index].tie)
	})
	for _, e := range equals[:n] {
		worths[e.index] = gone
	}
}

// sorted returns a copy of the entries, in the order of their ties.
func (s *store[V]) sorted() []entry[V] {
	entries := slices.Clone(s.entries)
	slices.SortFunc(entries, func(a, b entry[V]) int { return a.tie.compare(b.tie) })
	return entries
}
