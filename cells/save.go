package cells

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// A save is the magic text, the model's shape, the seed, the state, and a CRC of
// all those. Counts and times are unsigned varints.
const (
	title, format = "folkwork cells ", "1"
	magic         = title + format + "\n"
)

// Each value starts with one of these marks, or is a small whole number in one byte.
const (
	markNumber = 253 + iota
	markUndefined
	markTuple
)

// Save appends the run's state to dst. Runs in the same state give the same
// bytes, whatever their past. Counts of evaluations, warnings and the list of
// changed cells are not state.
func (r *Run) Save(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, magic...)
	dst = append(dst, r.model.shape()...)
	dst = binary.LittleEndian.AppendUint64(dst, r.seed)
	dst = r.appendState(dst)
	return binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// Digest returns a hash of the run's state, leaving out the seed.
func (r *Run) Digest() [sha256.Size]byte { return sha256.Sum256(r.appendState(nil)) }

// shape hashes what gives a save its meaning. Rules, neighbours and initial
// values are left out, so that a save can go on under an edited model.
func (m *Model) shape() []byte {
	h := sha256.New()
	for _, l := range m.spaces {
		fmt.Fprintf(h, "%q %v %v %d", l.Name, l.Size, l.Inertial, len(l.Ports))
		for _, f := range slices.Concat(l.Ports, l.Variables) {
			fmt.Fprintf(h, "%q", f.Name)
		}
	}
	for _, l := range m.links {
		fmt.Fprintf(h, "%q %d %q", l.To.Space, l.To.Cell, l.To.Port)
	}
	return h.Sum(nil)[:shapeSize]
}

const shapeSize = 8

type encoder struct {
	run   *Run
	bytes []byte
}

func (r *Run) appendState(dst []byte) []byte {
	e := encoder{r, dst}
	e.number(r.now)
	e.bytes = binary.AppendUvarint(e.bytes, r.round)
	e.number(int64(bit(r.started)))
	e.values(r.received)
	e.number(int64(len(r.inbox)))
	for _, p := range r.inbox {
		e.number(int64(p.link))
		e.value(p.value)
	}
	for _, g := range r.grids {
		e.grid(g)
	}
	return e.bytes
}

func (e *encoder) grid(g *Grid) {
	for _, column := range g.columns() {
		e.values(column)
	}
	e.entries(g.sortedWrites())
	if g.layout.Inertial {
		for _, due := range g.due {
			e.number(due - noTimer)
		}
		return
	}
	e.number(int64(len(g.queue.buckets)))
	byTime := func(a, b *bucket) int { return cmp.Compare(a.time, b.time) }
	for _, b := range slices.SortedFunc(slices.Values(g.queue.buckets), byTime) {
		slices.SortStableFunc(b.entries, compareEntries)
		e.number(b.time)
		e.entries(b.entries)
	}
}

func (e *encoder) entries(list []entry) {
	e.number(int64(len(list)))
	for _, x := range list {
		e.number(int64(x.cell))
		e.number(int64(x.port))
		e.value(x.value)
	}
}

func (e *encoder) number(n int64) { e.bytes = binary.AppendUvarint(e.bytes, uint64(n)) }

func (e *encoder) values(list []float64) {
	for _, v := range list {
		e.value(v)
	}
}

func (e *encoder) value(v float64) {
	switch {
	case v < markNumber && !math.Signbit(v) && v == math.Floor(v):
		e.bytes = append(e.bytes, byte(v))
	case v == v:
		e.bytes = binary.LittleEndian.AppendUint64(append(e.bytes, markNumber), math.Float64bits(v))
	case IsTuple(v):
		elements := e.run.Elements(v)
		e.bytes = append(e.bytes, markTuple)
		e.number(int64(len(elements)))
		e.values(elements)
	default:
		e.bytes = append(e.bytes, markUndefined)
	}
}
