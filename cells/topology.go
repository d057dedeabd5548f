package cells

import (
	"fmt"
	"slices"
)

const (
	// absent is the step to a neighbour beyond the border. Added to any cell it
	// lands past the end of a column, where a last element stays undefined.
	absent = 1 << 30
	// maxSteps bounds the table of steps.
	maxSteps = 1 << 24
)

// A topology finds neighbours without arithmetic on coordinates. Cells that lie
// alike with respect to the borders form a class, and share the steps, in cell
// numbers, to their neighbours.
type topology struct {
	class     []int32 // of each cell
	steps     []int32 // for each class, a step to each neighbour
	backSteps []int32 // the same, to each cell that has a member as that neighbour
	// reach is a distance in cell numbers. A cell that is so far from both ends of
	// the space has no neighbour further away than that.
	reach int
}

// An axis is one dimension, cut into bands within which every offset behaves alike.
type axis struct {
	size   int
	starts []int
}

func newAxis(s *Space, dimension int) axis {
	a := axis{size: s.Size[dimension], starts: []int{0}}
	for _, offset := range s.Neighbours {
		if reach := offset[dimension] % a.size; reach != 0 {
			reach = max(reach, -reach)
			a.starts = append(a.starts, reach, a.size-reach)
		}
	}
	slices.Sort(a.starts)
	a.starts = slices.Compact(a.starts)
	return a
}

func newTopology(s *Space) (*topology, error) {
	t := &topology{class: make([]int32, 0, s.Cells())}
	axes := make([]axis, len(s.Size))
	var bands Space
	for i := range axes {
		axes[i] = newAxis(s, i)
		bands.Size = append(bands.Size, len(axes[i].starts))
	}
	if int64(bands.Cells())*int64(len(s.Neighbours)) > maxSteps {
		return nil, fmt.Errorf("its %d neighbours meet the borders in too many ways", len(s.Neighbours))
	}
	t.classify(axes, 0)
	for _, offset := range s.Neighbours {
		rows := offset[0] % s.Size[0]
		t.reach = max(t.reach, (max(rows, -rows)+1)*(s.Cells()/s.Size[0]))
	}
	for class := range bands.Cells() {
		member := bands.Coords(class)
		for i, band := range member {
			member[i] = axes[i].starts[band]
		}
		for _, offset := range s.Neighbours {
			t.steps = append(t.steps, s.step(member, offset, 1))
			t.backSteps = append(t.backSteps, s.step(member, offset, -1))
		}
	}
	return t, nil
}

func (t *topology) classify(axes []axis, class int) {
	if len(axes) == 0 {
		t.class = append(t.class, int32(class))
		return
	}
	a, band := axes[0], 0
	for x := range a.size {
		if band+1 < len(a.starts) && x == a.starts[band+1] {
			band++
		}
		t.classify(axes[1:], class*len(a.starts)+band)
	}
}

// step returns how far it is from a cell to the one at sign × offset from it.
func (s *Space) step(from, offset []int, sign int) int32 {
	step := 0
	for i, size := range s.Size {
		near := offset[i] % size
		to := from[i] + sign*near
		if !s.Wrapped && (near != offset[i] || to < 0 || to >= size) {
			return absent
		}
		step = step*size + (to+size)%size - from[i]
	}
	return int32(step)
}
