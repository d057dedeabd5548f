// Package chance draws random numbers that are the same, bit for bit, on every
// CPU. A [Stream] is a small value that can be copied, compared, saved, and
// split into independent streams by number or by name.
//
// Every draw takes bounded expected time whatever its arguments. A draw given
// an argument that makes no sense, such as NaN or a negative rate, panics with
// an [*ArgumentError]; a host that passes on a user's numbers recovers it and
// shows its message. Constructors return the same type as an ordinary error.
//
// The streams are not fit for cryptography.
package chance

import (
	"errors"
	"math/bits"
)

// A Stream is a xoroshiro128++ generator. A copy repeats the draws of the
// original. The zero Stream is valid. A Stream is not safe for concurrent use.
type Stream struct {
	// The generator's words are a^golden and b. That moves the one state that it
	// never leaves, all zeros, away from the zero Stream.
	a, b uint64
}

// golden is 2^64 divided by the golden ratio: odd, with well-spread multiples.
const golden = 0x9e3779b97f4a7c15

// mix is a bijection in which every bit of x affects every bit of the result.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// New returns the stream for a seed. Close seeds give unrelated streams.
func New(seed uint64) Stream { return Stream{}.Split(seed) }

// Split returns the n'th child of s, independent of s and of its other
// children. It depends on how far s has advanced, and does not advance it.
func (s Stream) Split(n uint64) Stream {
	a := mix(s.a + (n+1)*golden)
	b := mix(s.b + a)
	// An even a is never golden, so the child cannot be the stuck state.
	return Stream{mix(a^b) &^ 1, b}
}

// Named is like [Stream.Split], for a child known by name.
func (s Stream) Named(name string) Stream {
	// Swapping the words keeps named children apart from numbered ones.
	s = Stream{s.b, ^s.a}.Split(uint64(len(name)))
	var word uint64
	for i := range len(name) {
		word = word<<8 | uint64(name[i])
		if i%8 == 7 || i == len(name)-1 {
			s, word = s.Split(word), 0
		}
	}
	return s
}

// State returns what [Restore] needs to continue the stream.
func (s Stream) State() [2]uint64 { return [2]uint64{s.a ^ golden, s.b} }

// Restore returns the stream that had the given state.
func Restore(state [2]uint64) (Stream, error) {
	if state == [2]uint64{} {
		return Stream{}, errors.New("a random stream's state cannot be all zeros")
	}
	return Stream{state[0] ^ golden, state[1]}, nil
}

// ReplicationSeed returns the seed of replication i of an experiment. It is
// below 2^53, so JavaScript can hold it. One base never repeats a seed, and two
// bases of n replications each share one with a chance of about n/2^52.
func ReplicationSeed(base uint64, i int) uint64 {
	const mask = 1<<53 - 1
	// Each step is a bijection on 53 bits.
	x := (mix(base+golden) + uint64(i)) & mask
	x = (x ^ x>>26) * golden & mask
	x = (x ^ x>>24) * 0xbf58476d1ce4e5b9 & mask
	return x ^ x>>27
}

// Uint64 returns 64 random bits. It makes *Stream a math/rand/v2 Source.
func (s *Stream) Uint64() uint64 {
	a := s.a ^ golden
	b := s.b ^ a
	result := bits.RotateLeft64(a+s.b, 17) + a
	s.a, s.b = bits.RotateLeft64(a, 49)^b^b<<21^golden, bits.RotateLeft64(b, 28)
	return result
}

// Float64 returns a number in [0, 1).
func (s *Stream) Float64() float64 { return float64(float64(int64(s.Uint64()>>11)) * 0x1p-53) }

// open turns the top 52 bits of a word into a number strictly between 0 and 1.
func open(word uint64) float64 { return float64(float64(int64(word>>11|1)) * 0x1p-53) }

// below returns a whole number in [0, n), without bias.
func (s *Stream) below(n uint64) uint64 {
	for {
		if result, rest := bits.Mul64(s.Uint64(), n); rest >= n || rest >= -n%n {
			return result
		}
	}
}

// IntN returns a whole number in [0, n).
func (s *Stream) IntN(n int) int {
	if n < 1 {
		panic(bad("the number of choices", "at least 1", float64(n)))
	}
	return int(s.below(uint64(n)))
}

// Integer returns a whole number from lo to hi, both included.
func (s *Stream) Integer(lo, hi int64) int64 {
	if lo > hi {
		panic(backwards(float64(lo), float64(hi)))
	}
	if n := uint64(hi-lo) + 1; n != 0 {
		return lo + int64(s.below(n))
	}
	return int64(s.Uint64())
}

// Chance is true with chance p: never if p ≤ 0, and always if p ≥ 1. It uses
// one draw whatever p is, so runs that differ only in p stay in step.
func (s *Stream) Chance(p float64) bool {
	if p != p {
		panic(bad("the chance", "a number", p))
	}
	return s.Float64() < p
}
