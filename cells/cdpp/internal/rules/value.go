package rules

import (
	"math"

	"github.com/folkwork/folkwork/cells"
)

// values returns an array in which the given lanes hold a node's value.
func (e *evaluator) values(n *node, lanes cells.Lanes) *cells.Values {
	s, missing := e.claim(n, lanes)
	if s.values == nil {
		s.values = new(cells.Values)
		for lane := range s.values {
			s.values[lane] = n.value
		}
	}
	if missing != 0 && n.op != opConstant {
		e.compute(n, s.values, missing)
	}
	return s.values
}

func (e *evaluator) compute(n *node, dst *cells.Values, lanes cells.Lanes) {
	switch n.op {
	case opSelf:
		e.batch.Get(dst, lanes, n.j)
	case opNeighbour:
		e.batch.Neighbour(dst, lanes, n.i, n.j)
	case opVariable:
		e.batch.Variable(dst, lanes, n.i)
	case opCount:
		e.count(n, dst, lanes)
	case opAdd, opSubtract, opMultiply, opDivide, opMin, opMax:
		e.arithmetic(n, dst, lanes)
	case opChoose:
		e.choose(n, dst, lanes)
	default:
		for _, arg := range n.args {
			e.values(arg, lanes)
		}
		for ; lanes != 0; lanes &= lanes - 1 {
			dst[lanes.First()] = e.single(n, lanes.First())
		}
	}
}

func (e *evaluator) count(n *node, dst *cells.Values, lanes cells.Lanes) {
	for e.values(n.args[0], lanes); lanes != 0; {
		same := alike(n.args[0], lanes)
		e.batch.Count(dst, same, n.j, e.number(n, 0, lanes.First()))
		lanes &^= same
	}
}

// alike returns the first of some lanes, and others known to share its value of n.
func alike(n *node, lanes cells.Lanes) cells.Lanes {
	if n.op == opConstant {
		return lanes
	}
	return lanes & -lanes
}

// arithmetic leaves overflow and tuples to a second look, which a sum of all the
// results shows to be needless.
func (e *evaluator) arithmetic(n *node, dst *cells.Values, lanes cells.Lanes) {
	a, b, total := e.values(n.args[0], lanes), e.values(n.args[1], lanes), 0.0
	op, tolerance := n.op, e.tolerance
	for m := lanes; m != 0; m &= m - 1 {
		lane := m.First()
		v := float64(arithmetic(op, a[lane], b[lane], tolerance))
		dst[lane] = v
		total += v
	}
	for m := lanes; m != 0 && !(math.Abs(total) <= math.MaxFloat64); m &= m - 1 {
		lane := m.First()
		if dst[lane] = finite(dst[lane]); math.IsNaN(dst[lane]) {
			e.number(n, 0, lane)
			e.number(n, 1, lane)
			dst[lane] = math.NaN()
		}
	}
}

// choose is "if", or "ifu" when there is a branch for an unknown condition.
func (e *evaluator) choose(n *node, dst *cells.Values, lanes cells.Lanes) {
	t := e.condition(n.args[0], lanes)
	if len(n.args) == 3 {
		t.unknown = 0
	}
	taken := [...]cells.Lanes{t.yes, lanes &^ t.yes &^ t.unknown, t.unknown}
	for i, branch := range n.args[1:] {
		values := e.values(branch, needed(branch, taken[i], lanes))
		for m := taken[i]; m != 0; m &= m - 1 {
			dst[m.First()] = values[m.First()]
		}
	}
}

// needed returns the lanes in which to compute an operand: where it matters to
// the result, or everywhere if it has an effect.
func needed(n *node, matters, all cells.Lanes) cells.Lanes {
	if n.effect {
		return all
	}
	return matters
}

// argument returns an argument that has been computed already.
func (e *evaluator) argument(n *node, i, lane int) float64 { return e.slots[n.args[i].id].values[lane] }

// number is like argument, for one that may not be a tuple.
func (e *evaluator) number(n *node, i, lane int) float64 {
	if i >= len(n.args) {
		return 0
	}
	if v := e.argument(n, i, lane); !cells.IsTuple(v) {
		return v
	}
	return e.fail(n.at, lane, "%q needs a number, but got a tuple (!0 takes its first element)", n.at)
}

// single computes, for one cell, an operation that gains nothing from batches.
func (e *evaluator) single(n *node, lane int) float64 {
	cell := e.batch.Cell(lane)
	switch n.op {
	case opCall:
		return n.fn.call(e.number(n, 0, lane), e.number(n, 1, lane))
	case opDraw:
		// Each call has a stream of its own, so skipping one does not move the others.
		return n.fn.sample(cell.Random().Split(uint64(n.i)), e.number(n, 0, lane), e.number(n, 1, lane))
	case opTime:
		return float64(cell.Time()) / 1000
	case opCellPos:
		if i := e.number(n, 0, lane); i > -1 && i < float64(len(e.Space.Size)) {
			return float64(cell.Coord(int(i)))
		}
		return e.fail(n.at, lane, "cellPos needs a dimension from 0 to %d", len(e.Space.Size)-1)
	case opPortValue:
		return e.portValue(n, cell, lane)
	case opSend:
		if e.dry || cell.Send(n.name, e.argument(n, 0, lane)) {
			return 0
		}
		return e.fail(n.at, lane, "no link leaves by the port %q", n.name)
	case opTuple:
		e.elements = e.elements[:0]
		for i := range n.args {
			e.elements = append(e.elements, e.number(n, i, lane))
		}
		return cell.Tuple(e.elements...)
	case opElement:
		return e.element(n, cell, lane)
	}
	return e.fail(n.at, lane, "%s", n.name)
}

func (e *evaluator) portValue(n *node, cell cells.Cell, lane int) float64 {
	port := n.name
	if port == "thisport" {
		port = cell.Arrival()
	}
	if v, ok := cell.Input(port); ok {
		return v
	}
	return e.fail(n.at, lane, "no link arrives at the port %q", port)
}

func (e *evaluator) element(n *node, cell cells.Cell, lane int) float64 {
	v := e.argument(n, 0, lane)
	switch elements := cell.Elements(v); {
	case n.i < len(elements):
		return elements[n.i]
	case cells.IsTuple(v):
		return e.fail(n.at, lane, "a tuple of %d has no element %d", len(elements), n.i)
	case n.i > 0 || math.IsNaN(v):
	case !e.AsCDPP:
		return v
	default:
		cell.Warn(e.faults.once(n, func() error {
			return n.at.Errorf("like CD++, this run takes !0 of a plain number as undefined")
		}))
	}
	return math.NaN()
}
