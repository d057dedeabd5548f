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

// add adds cell+i for each bit i of mask. It writes to two words, even if the
// second gains nothing.
func (s *cellSet) add(cell int32, mask uint64) {
	word, shift := uint32(cell)/64, uint32(cell)%64
	s.addWord(word, mask<<shift)
	s.addWord(word+1, mask>>1>>(63-shift))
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

// inUse returns the blocks in use, in order.
func (s *cellSet) inUse() []int32 {
	slices.Sort(s.used)
	return s.used
}

// count returns the number of members in a block.
func (s *cellSet) count(block int32) (n int) {
	for m := s.blocks[block]; m != 0; m &= m - 1 {
		n += bits.OnesCount64(s.words[int(block)*64+bits.TrailingZeros64(m)])
	}
	return n
}

// list puts the members of some blocks in dst, in order, reusing its memory.
func (s *cellSet) list(dst, blocks []int32) []int32 {
	dst = dst[:0]
	for _, block := range blocks {
		for m := s.blocks[block]; m != 0; m &= m - 1 {
			word := block*64 + int32(bits.TrailingZeros64(m))
			for members := s.words[word]; members != 0; members &= members - 1 {
				dst = append(dst, word*64+int32(bits.TrailingZeros64(members)))
			}
		}
	}
	return dst
}

func (s *cellSet) clear() {
	for _, block := range s.used {
		for m := s.blocks[block]; m != 0; m &= m - 1 {
			s.words[int(block)*64+bits.TrailingZeros64(m)] = 0
		}
		s.blocks[block] = 0
	}
	s.used = s.used[:0]
}
