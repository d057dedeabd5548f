package world

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/folkwork/folkwork/sim"
)

func byID(a, b sim.Agent) int { return cmp.Compare(a.ID(), b.ID()) }

// inOrder appends distinct agents to dst in id order.
//
// Comparing ids is a run of branches that no CPU can predict. So where they lie close
// together each sets a bit, and its place is the number of bits before its own.
func inOrder(dst, agents []sim.Agent) []sim.Agent {
	const words = 32
	before := len(dst)
	dst = append(dst, agents...)
	if len(agents) < 2 {
		return dst
	}
	low, high := int64(math.MaxInt64), int64(0)
	for _, a := range agents {
		low, high = min(low, a.ID()), max(high, a.ID())
	}
	if len(agents) < 4 || high-low >= 64*words {
		slices.SortFunc(dst[before:], byID)
		return dst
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
	for _, a := range agents {
		i := uint(a.ID() - low)
		dst[before+int(earlier[i/64])+bits.OnesCount64(present[i/64]&(1<<(i%64)-1))] = a
	}
	return dst
}
