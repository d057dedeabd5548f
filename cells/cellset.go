package cells

import (
	"math/bits"
	"slices"
)

// blockCells is how many cells one block stands for.
const blockCells = 64 * 64

// A cellSet is a set of cells that can be listed in order, and emptied, in time
// that follows its members and not the size of the space.
type cellSet struct {
	words  []uint64 // a bit for each cell
	blocks []uint64 // a bit for each word that may be non-zero
	used   []int32  // the non-zero blocks
}

func newCellSet(cells int) cellSet {
	words := cells/64 + 2
	return cellSet{words: make([]uint64, words), blocks: make([]uint64, words/64+1)}
}

// add adds cell+i for each bit i of mask.
func (s *cellSet) add(cell int32, mask uint64) {
	word, shift := uint32(cell)/64, uint32(cell)%64
	s.addWord(word, mask<<shift)
	if spill := mask >> 1 >> (63 - shift); spill != 0 {
		s.addWord(word+1, spill)
	}
}

func (s *cellSet) addWord(word uint32, members uint64) {
	s.words[word] |= members
	block := &s.blocks[word/64]
	if *block == 0 {
		s.used = append(s.used, int32(word/64))
	}
	*block |= 1 << (word % 64)
}

func (s *cellSet) remove(cell int32) { s.words[cell/64] &^= 1 << (cell % 64) }

// eachWord yields the numbers of the words in use, in order.
func (s *cellSet) eachWord(yield func(int) bool) {
	slices.Sort(s.used)
	for _, block := range s.used {
		for m := s.blocks[block]; m != 0; m &= m - 1 {
			if !yield(int(block)*64 + bits.TrailingZeros64(m)) {
				return
			}
		}
	}
}

// list puts the members in dst, in order, reusing its memory.
func (s *cellSet) list(dst []int32) []int32 {
	n := 0
	for word := range s.eachWord {
		n += bits.OnesCount64(s.words[word])
	}
	dst = slices.Grow(dst[:0], n)
	for word := range s.eachWord {
		for m := s.words[word]; m != 0; m &= m - 1 {
			dst = append(dst, int32(word*64+bits.TrailingZeros64(m)))
		}
	}
	return dst
}

func (s *cellSet) clear() {
	for word := range s.eachWord {
		s.words[word] = 0
	}
	for _, block := range s.used {
		s.blocks[block] = 0
	}
	s.used = s.used[:0]
}
