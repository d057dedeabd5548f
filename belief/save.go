package belief

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

const saveFormat = 1

var errDamaged = errors.New("the saved mind is damaged")

// AppendBinary adds the mind's state to b. Minds in the same state give the same
// bytes, whatever order they learnt things in and whatever they have forgotten. The
// error is always nil.
func (m *Mind) AppendBinary(b []byte) ([]byte, error) {
	s := saved{saveFormat, m.rules.layerNames, m.rules.types, m.self, m.now, m.channels.sorted(), nil, nil}
	s.seen = slices.DeleteFunc(m.seen.sorted(), func(e entry[sighting]) bool { return m.sightingWorth(&e) == gone })
	for _, e := range m.heard.sorted() {
		if e.value = m.recalled(m.now, e.tie); e.value.n > 0 {
			s.heard = append(s.heard, e)
		}
	}
	c := coder{bytes: b}
	s.code(&c)
	return binary.LittleEndian.AppendUint32(c.bytes, crc32.ChecksumIEEE(c.bytes[len(b):])), nil
}

// MarshalBinary is [Mind.AppendBinary] to no bytes.
func (m *Mind) MarshalBinary() ([]byte, error) { return m.AppendBinary(nil) }

// UnmarshalBinary replaces the state of a mind that [Rules.NewMind] made, or leaves it
// as it was and returns an error. The rules may differ from those of the saved mind,
// if they have room for it and keep its layers and types, in order, before any new ones.
func (m *Mind) UnmarshalBinary(data []byte) error {
	end := len(data) - crc32.Size
	if end < 1 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return errDamaged
	} else if data[0] != saveFormat {
		return fmt.Errorf("the saved mind has format %d, and this version reads format %d", data[0], saveFormat)
	}
	var s saved
	c := coder{bytes: data[:end], reading: true}
	if s.code(&c); c.failed || len(c.bytes) > 0 || !s.sound() {
		return errDamaged
	}
	r := m.rules
	switch {
	case !startsWith(r.layerNames, s.layers):
		return fmt.Errorf("the saved mind has the layers %q, but the rules have %q", s.layers, r.layerNames)
	case !startsWith(r.types, s.types):
		return fmt.Errorf("the saved mind has the types %q, but the rules have %q", s.types, r.types)
	case len(s.channels) > r.memory.Channels || len(s.seen) > r.memory.Ties || len(s.heard) > r.memory.Rumours:
		return fmt.Errorf("the saved mind has %d channels, %d ties and %d rumours, which is more than the rules have room for",
			len(s.channels), len(s.seen), len(s.heard))
	}
	m.Reset(s.self)
	m.now = s.now
	fill(&m.channels, s.channels, r.memory.Channels)
	fill(&m.seen, s.seen, r.memory.Ties)
	fill(&m.heard, s.heard, r.memory.Rumours)
	return nil
}

func startsWith(names, start []string) bool {
	return slices.Equal(names[:min(len(names), len(start))], start)
}

func fill[V any](s *store[V], entries []entry[V], limit int) {
	for _, e := range entries {
		*s.add(e.tie, limit) = e.value
	}
}

// saved is a mind's logical state.
type saved struct {
	format        uint8
	layers, types []string
	self          Person
	now           int64
	channels      []entry[channel]
	seen          []entry[sighting]
	heard         []entry[rumour]
}

// code both writes and reads, so that the two cannot drift apart.
func (s *saved) code(c *coder) {
	integer(c, &s.format, 1)
	list(c, &s.layers, c.name)
	list(c, &s.types, c.name)
	integer(c, &s.self, 4)
	integer(c, &s.now, 8)
	list(c, &s.channels, func(e *entry[channel]) {
		c.tie(&e.tie)
		integer(c, &e.value.first, 8)
		integer(c, &e.value.last, 8)
		integer(c, &e.value.scans, 4)
		integer(c, &e.value.meetings, 4)
		integer(c, &e.value.shown[0], 8)
		integer(c, &e.value.shown[1], 8)
	})
	list(c, &s.seen, func(e *entry[sighting]) {
		c.tie(&e.tie)
		c.strength(&e.value.strength)
		integer(c, &e.value.first, 8)
		integer(c, &e.value.last, 8)
		integer(c, &e.value.updates, 4)
		integer(c, &e.value.cause, 1)
	})
	list(c, &s.heard, func(e *entry[rumour]) {
		c.tie(&e.tie)
		integer(c, &e.value.n, 1)
		for i := range min(e.value.n, maxTellers) {
			r := &e.value.all[i]
			c.strength(&r.strength)
			integer(c, &r.at, 8)
			integer(c, &r.teller, 4)
			integer(c, &r.origin, 4)
			integer(c, &r.hops, 1)
			c.flag(&r.judged)
		}
	})
}

// sound reports whether a mind could have come to this state.
func (s *saved) sound() bool {
	past := func(first, last int64) bool { return -MaxTime <= first && first <= last && last <= s.now }
	counted := func(n uint32) bool { return n > 0 && n <= math.MaxInt32 }
	return past(s.now, s.now) && s.now <= MaxTime && len(s.layers) > 0 && len(s.types) >= firstOwnType &&
		allSound(s.channels, 1, func(t Tie, c channel) bool {
			return t.From < t.To && past(c.first, c.last) && counted(c.scans) && counted(c.meetings) &&
				(c.shown[0]|c.shown[1])>>len(s.types) == 0
		}) &&
		allSound(s.seen, len(s.layers), func(_ Tie, v sighting) bool {
			return past(v.first, v.last) && counted(v.updates) && int(v.cause) < len(s.types)
		}) &&
		allSound(s.heard, len(s.layers), func(t Tie, v rumour) bool {
			for i, r := range v.all[:min(v.n, maxTellers)] {
				if !past(r.at, r.at) || r.hops == 0 || r.teller == s.self || r.origin == s.self || i > 0 && v.all[i-1].teller >= r.teller {
					return false
				}
			}
			return v.n > 0 && v.n <= maxTellers && t.From != s.self
		})
}

func allSound[V any](entries []entry[V], layers int, sound func(Tie, V) bool) bool {
	for i, e := range entries {
		if t := e.tie; int(t.Layer) >= layers || t.From == t.To || i > 0 && entries[i-1].tie.compare(t) >= 0 || !sound(t, e.value) {
			return false
		}
	}
	return true
}

// A coder appends values to bytes or, when reading, takes them off the front. Each
// value has one spelling: integers are little-endian and of fixed size.
type coder struct {
	bytes           []byte
	reading, failed bool
}

func integer[N ~uint8 | ~uint32 | ~uint64 | ~int64](c *coder, n *N, size int) {
	var word [8]byte
	switch {
	case !c.reading:
		c.bytes = binary.LittleEndian.AppendUint64(c.bytes, uint64(*n))[:len(c.bytes)+size]
	case len(c.bytes) < size:
		c.failed = true
	default:
		c.bytes = c.bytes[copy(word[:size], c.bytes):]
		*n = N(binary.LittleEndian.Uint64(word[:]))
	}
}

// list grows only as items are read, so a false length costs nothing.
func list[T any](c *coder, items *[]T, code func(*T)) {
	n := uint32(len(*items))
	integer(c, &n, 4)
	for i := uint32(0); i < n && !c.failed; i++ {
		if c.reading {
			*items = append(*items, *new(T))
		}
		code(&(*items)[i])
	}
}

func (c *coder) name(s *string) {
	letters := []byte(*s)
	if list(c, &letters, func(b *byte) { integer(c, b, 1) }); c.reading {
		*s = string(letters)
	}
}

func (c *coder) tie(t *Tie) {
	integer(c, &t.Layer, 1)
	integer(c, &t.From, 4)
	integer(c, &t.To, 4)
}

func (c *coder) strength(x *float64) {
	word := math.Float64bits(*x)
	integer(c, &word, 8)
	*x = math.Float64frombits(word)
	c.failed = c.failed || !(math.Abs(*x) <= MaxStrength) || *x == 0 && word != 0
}

func (c *coder) flag(b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	integer(c, &n, 1)
	*b, c.failed = n == 1, c.failed || n > 1
}
