// Package cells runs asynchronous cell spaces, in the manner of Cell-DEVS.
//
// Each cell holds a value on each of its ports, which its neighbours can read,
// and private variables. When a cell sends a value, every cell that has it as a
// neighbour wakes and runs its rule once; the rule may schedule new values after
// a delay. Nothing else wakes a cell, so a quiet cell costs no time.
//
// Describe the spaces in a [Design], [Compile] it into a [Model], which is
// immutable, and [Model.Start] any number of runs. Package cdpp builds a model
// from CD++ files.
//
// Time is in microseconds. NaN is the undefined value. Cells are numbered from
// 0, with the last coordinate changing fastest.
package cells

import (
	"slices"
	"strconv"
	"strings"
)

// Limits on a design.
const (
	// MaxValues bounds cells × (ports + variables), summed over the spaces.
	MaxValues = 1 << 30
	// MaxDimensions bounds the dimensions of a space.
	MaxDimensions = 16
	// MaxTime is the latest time, and the longest delay: about 146,000 years.
	MaxTime = 1<<62 - 1
)

// A Design describes cell spaces and the links between them.
type Design struct {
	Spaces []Space
	Links  []Link
	// Events arrive from outside in every run. Those of one instant keep their order.
	Events []Event
	// Tolerance is how far apart two numbers may be and still count as equal.
	Tolerance float64

	tuples []float64
}

// A Space is a box of cells.
type Space struct {
	Name string
	// Size is the number of cells along each dimension.
	Size []int
	// Wrapped joins opposite borders. Otherwise what lies beyond them is undefined.
	Wrapped bool
	// Neighbours are the offsets that a cell can read and is woken by. A cell
	// wakes at its own changes only if the zero offset is among them.
	Neighbours [][]int
	// Ports hold what neighbours see. There must be at least one.
	Ports     []Field
	Variables []Field
	// Inertial gives each cell one timer, which every new result restarts; when it
	// runs out, the cell sends its latest results on all ports. Otherwise delays
	// are transport delays: a result that differs from the port's present value is
	// queued, and nothing queued is ever cancelled.
	Inertial bool
	// Rule governs the cells that are in no zone.
	Rule Rule
	// Zones have rules of their own. A later zone overrides an earlier one.
	Zones []Zone
	// Tallies lists the counts that rules often ask of [Cell.Count]. It changes no
	// result, but makes those counts a look-up.
	Tallies []Tally
}

// A Field is a port or a variable.
type Field struct {
	Name string
	// Initial has the starting value of each cell. If it is nil, all start at Default.
	Initial []float64
	Default float64
}

// A Zone is the box of cells from one corner to the other, both included.
type Zone struct {
	From, To []int
	Rule     Rule
}

// An End is a port of one cell or, if Space is empty, of the model itself.
type End struct {
	Space string
	Cell  int
	Port  string
}

// A Link carries whatever is sent at one end to the other. From names one of
// the space's ports, a name given to [Cell.Send], or an input of the model.
type Link struct {
	From, To End
	// Rule runs in place of the receiving cell's own in a round when a value
	// arrives. If it is nil, the cell outputs the value on port 0 with no delay.
	Rule Rule
}

// An Event is a value that arrives at an input of the model.
type Event struct {
	Time  int64
	Port  string
	Value float64
}

// Cells returns the number of cells.
func (s *Space) Cells() int {
	n := 1
	for _, size := range s.Size {
		n *= size
	}
	return n
}

// Index returns the number of the cell at the given coordinates, if there is one.
func (s *Space) Index(coords ...int) (cell int, ok bool) {
	if len(coords) != len(s.Size) {
		return 0, false
	}
	for axis, x := range coords {
		if x < 0 || x >= s.Size[axis] {
			return 0, false
		}
		cell = cell*s.Size[axis] + x
	}
	return cell, true
}

// Coords returns the coordinates of a cell.
func (s *Space) Coords(cell int) []int {
	coords := make([]int, len(s.Size))
	for axis, size := range slices.Backward(s.Size) {
		coords[axis], cell = cell%size, cell/size
	}
	return coords
}

// Label names a cell for people, as in "forest(3,4)".
func (s *Space) Label(cell int) string {
	var coords []string
	for _, x := range s.Coords(cell) {
		coords = append(coords, strconv.Itoa(x))
	}
	return s.Name + "(" + strings.Join(coords, ",") + ")"
}

// Port returns the number of the named port, or -1.
func (s *Space) Port(name string) int { return findField(s.Ports, name) }

// Variable returns the number of the named variable, or -1.
func (s *Space) Variable(name string) int { return findField(s.Variables, name) }

func findField(fields []Field, name string) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
}

// Moore returns the offsets, zero among them, that go no further than radius
// along any dimension. The last coordinate changes fastest.
func Moore(dimensions, radius int) [][]int {
	box := Space{Size: slices.Repeat([]int{2*radius + 1}, dimensions)}
	offsets := make([][]int, box.Cells())
	for i := range offsets {
		offsets[i] = box.Coords(i)
		for axis := range offsets[i] {
			offsets[i][axis] -= radius
		}
	}
	return offsets
}
