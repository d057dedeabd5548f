package tally

import (
	"encoding/binary"
	"errors"
	"math"
)

// A saved Tally is a version byte, a byte for the ignored bits, and then
// little-endian words: five of moments, and three for each bucket in order.
const (
	version     = 1
	headerBytes = 2 + 5*8
	bucketBytes = 3 * 8
)

var errDamaged = errors.New("a saved tally is damaged")

// MarshalBinary returns bytes that depend only on what t holds, not on how its
// memory is laid out, so they are fit to hash as well as to save.
func (t *Tally) MarshalBinary() ([]byte, error) {
	t.fold()
	data := []byte{version, t.ignored}
	put := func(n int64, values ...float64) {
		data = binary.LittleEndian.AppendUint64(data, uint64(n))
		for _, x := range values {
			if x != x {
				x = math.NaN() // CPUs differ in the NaN that an overflow leads to
			}
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
		}
	}
	put(t.n, t.sum, t.squares, t.min, t.max)
	for _, b := range t.sorted() {
		put(b.n, b.lo, b.hi)
	}
	return data, nil
}

// UnmarshalBinary replaces t with a saved Tally. On error, t is unchanged.
func (t *Tally) UnmarshalBinary(data []byte) error {
	size := len(data) - headerBytes
	if size < 0 || size%bucketBytes != 0 || size > maxBuckets*bucketBytes || data[0] != version || data[1] > 53 {
		return errDamaged
	}
	loaded, words := Tally{ignored: data[1]}, data[2:]
	word := func() uint64 {
		w := binary.LittleEndian.Uint64(words)
		words = words[8:]
		return w
	}
	number := func() float64 { return math.Float64frombits(word()) }
	loaded.Moments = Moments{int64(word()), number(), number(), number(), number()}
	left, previous := loaded.n, math.Inf(-1)
	for len(words) > 0 {
		b := bucket{int64(word()), number(), number()}
		inOrder := previous < b.lo && b.lo <= b.hi && b.hi <= math.MaxFloat64 && (left < loaded.n || b.lo == loaded.min)
		if b.n < 1 || b.n > left || !inOrder || loaded.key(b.lo) != loaded.key(b.hi) {
			return errDamaged
		}
		loaded.put(b)
		left, previous = left-b.n, b.hi
	}
	if left != 0 || loaded.n > 1<<53 || loaded.n > 0 && previous != loaded.max {
		return errDamaged
	}
	*t = loaded
	return nil
}

// MarshalBinary returns e's sums, and then its saved Tally.
func (e *Exact) MarshalBinary() ([]byte, error) {
	data, _ := binary.Append(nil, binary.LittleEndian, &e.sums) // they are of a fixed size
	rest, err := e.tally.MarshalBinary()
	return append(data, rest...), err
}

// UnmarshalBinary replaces e with a saved Exact. On error, e is unchanged.
func (e *Exact) UnmarshalBinary(data []byte) error {
	var loaded Exact
	n, err := binary.Decode(data, binary.LittleEndian, &loaded.sums)
	if err != nil || loaded.tally.UnmarshalBinary(data[n:]) != nil {
		return errDamaged
	}
	*e = loaded
	return nil
}
