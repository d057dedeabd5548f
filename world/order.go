package world

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/folkwork/folkwork/sim"
)

func byID(a, b sim.Agent) int { return cmp.Compare(a.ID(), b.ID()) }

// putInOrder sorts distinct agents by id.
//
// Comparing ids is a run of branches that no CPU can predict. So where they lie close
// together each sets a bit, and its place is the number of bits before its own.
func (l *Land) putInOrder(agents []sim.Agent) {
	const words = 32
	low, high := int64(math.MaxInt64), int64(0)
	for _, a := range agents {
		low, high = min(low, a.ID()), max(high, a.ID())
	}
	if len(agents) < 4 || high-low >= 64*words {
		slices.SortFunc(agents, byID)
		return
	}
	var present [words]uint64
	var earlier [words]uint16
	for _, a := range agents {
		i := uint(a.ID() - low)
		present[i/64] |= 1 << (i % 64)
	}
	for word := range (high - low) / 64 {
		earlier[word+1] = earlier[word] + uint16(bits.OnesCount64(present[word]))
	}
	l.unsorted = append(l.unsorted[:0], agents...)
	for _, a := range l.unsorted {
		i := uint(a.ID() - low)
		agents[int(earlier[i/64])+bits.OnesCount64(present[i/64]&(1<<(i%64)-1))] = a
	}
}
