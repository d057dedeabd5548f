package nav

import (
	"iter"
	"math/bits"
)

type bitset []uint64

func newBitset(n int) bitset { return make(bitset, n/64+1) }

func (b bitset) put(i int, on bool) {
	if on {
		b[i>>6] |= 1 << (i & 63)
	} else {
		b[i>>6] &^= 1 << (i & 63)
	}
}

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// next returns the first member from i on. There must be one.
func (b bitset) next(i int) int {
	word := b[i>>6] >> (i & 63)
	for word == 0 {
		i = i | 63 + 1
		word = b[i>>6]
	}
	return i + bits.TrailingZeros64(word)
}

// all yields the members in order.
func (b bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
