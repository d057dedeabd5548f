package sim

import (
	"iter"
	"math/bits"
	"sort"

	"github.com/folkwork/folkwork/internal/grow"
)

// A roster lists the agents of a kind in id order. Removed ones stay in it until
// they are half of it.
type roster struct {
	handles []uint64
	removed int
	// gaps is a Fenwick tree over the removed, built when first needed, so that
	// the nth living agent is found without closing up the list.
	gaps []int32
	free []int32 // slots
	// stirred is false while the kind's agents have only ever taken turns in lockstep.
	// Removing one then needs only one of its record's cache lines.
	stirred bool
}

func (r *roster) add(a Agent) { r.handles = grow.Append(r.handles, a.Handle()) }

func (r *roster) search(id uint32) int { return firstFrom(r.handles, id) }

// firstFrom returns the first place, among handles in id order, whose id is at least id.
func firstFrom(handles []uint64, id uint32) int {
	return sort.Search(len(handles), func(i int) bool { return uint32(handles[i]) >= id })
}

func (r *roster) drop(w *World, id uint32) {
	if r.removed++; r.removed > len(r.handles)/2 {
		r.compact(w)
	} else if len(r.gaps) > 0 {
		for i := r.search(id) + 1; i < len(r.gaps); i += i & -i {
			r.gaps[i]++
		}
	}
}

func (r *roster) compact(w *World) {
	n := 0
	for _, handle := range r.handles {
		if r.handles[n] = handle; w.ids[handle>>32] == uint32(handle) {
			n++
		}
	}
	r.handles, r.removed, r.gaps = r.handles[:n], 0, r.gaps[:0]
}

func (r *roster) nth(w *World, n int) Agent {
	if r.removed > 0 && len(r.gaps) <= len(r.handles) {
		r.compact(w)
		r.gaps = append(r.gaps, make([]int32, 2<<bits.Len(uint(len(r.handles))))...)
	}
	if r.removed == 0 {
		return w.Agent(r.handles[n])
	}
	place := 0
	for step := len(r.gaps) / 2; step > 0; step /= 2 {
		if living := step - int(r.gaps[place+step]); living <= n {
			place, n = place+step, n-living
		}
	}
	return w.Agent(r.handles[place])
}

func (w *World) roster(k *Kind) *roster {
	if k == nil {
		return &w.rosters[0]
	} else if k.index == 0 {
		failf("the world is not a kind of agent")
	}
	return &w.rosters[k.index]
}

// Count returns how many agents of kind k are alive. A nil kind means all.
func (w *World) Count(k *Kind) int {
	r := w.roster(k)
	return len(r.handles) - r.removed
}

// Nth returns the living agent of kind k with n others before it in id order.
func (w *World) Nth(k *Kind, n int) Agent { return w.roster(k).nth(w, n) }

// Agents yields the living agents of kind k in id order. A nil kind means all.
// The loop may remove agents, and spawn ones that it will not meet.
func (w *World) Agents(k *Kind) iter.Seq[Agent] {
	return func(yield func(Agent) bool) {
		r, last := w.roster(k), w.spawned
		for i := 0; i < len(r.handles) && uint32(r.handles[i]) <= last; i++ {
			handle := r.handles[i]
			if a := w.Agent(handle); a.Alive() && !yield(a) {
				return
			}
			if i >= len(r.handles) || r.handles[i] != handle {
				i = r.search(uint32(handle)+1) - 1
			}
		}
	}
}

// Find returns the living agent with an id, or the zero Agent. Id 0 is the world.
func (w *World) Find(id int64) Agent {
	if id == 0 {
		return w.Self()
	}
	r := &w.rosters[0]
	if i := r.search(uint32(id)); i < len(r.handles) {
		if a := w.Agent(r.handles[i]); a.Alive() && a.ID() == id {
			return a
		}
	}
	return Agent{}
}
