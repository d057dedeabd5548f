package rules

import (
	"math"

	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
)

type op uint8

// Operations that give a value.
const (
	opConstant  op = iota
	opSelf         // port j
	opNeighbour    // port j of neighbour i
	opVariable     // variable i
	opCount        // on port j
	opTime
	opCellPos
	opPortValue
	opSend
	opInvalid // a reference that fails when it is evaluated
	opAdd
	opSubtract
	opMultiply
	opDivide
	opMin
	opMax
	opCall
	opDraw // from the i'th stream of the cell
	opChoose
	opTuple
	opElement // element i
)

// Operations that give true, false or unknown.
const (
	opTruth op = iota + opElement + 1 // a constant: 1, 0 or NaN
	opEqual
	opLess
	opGreater
	opAtMost
	opAtLeast
	opTest
	opNot
	opAnd
	opOr
	opXor
	opEqv
)

// A node is an operation in the graph of a rule set. Equal expressions share a
// node, which is computed at most once for each cell.
type node struct {
	op    op
	id    int
	args  []*node
	value float64
	i, j  int
	fn    *function
	name  string // a port's, or the message of an opInvalid
	at    source.Word

	// effect is set if computing the node may send or must fail. CD++ computes
	// every operand, so such a node is never skipped.
	effect bool
	random bool
}

func (n *node) isCondition() bool { return n.op >= opTruth }

// A signature is all that tells one node from another. It has no padding, so
// that it hashes in one go.
type signature struct {
	fn       *function
	value    uint64
	args     [5]int32
	op, i, j int32
}

// A graph makes nodes.
type graph struct {
	nodes     []*node
	shared    map[signature]*node
	tolerance float64
}

// add returns a node like n: a constant if it can be, or else one made before.
func (g *graph) add(n node, args ...*node) *node {
	if v, ok := g.fold(&n, args); ok {
		return g.constant(v)
	}
	key := signature{fn: n.fn, value: math.Float64bits(n.value), op: int32(n.op), i: int32(n.i), j: int32(n.j)}
	sharable := len(args) <= len(key.args) && n.name == ""
	if sharable {
		for i, arg := range args {
			key.args[i] = int32(arg.id + 1)
		}
		if old := g.shared[key]; old != nil {
			return old
		}
	}
	made := n
	made.id, made.args = len(g.nodes), append([]*node(nil), args...)
	for _, arg := range args {
		made.effect = made.effect || arg.effect
		made.random = made.random || arg.random
	}
	g.nodes = append(g.nodes, &made)
	if sharable {
		g.shared[key] = &made
	}
	return &made
}

func (g *graph) constant(v float64) *node { return g.add(node{op: opConstant, value: v}) }

func (g *graph) fold(n *node, args []*node) (v float64, ok bool) {
	if n.op < opAdd || n.op > opCall {
		return 0, false
	}
	a, b := args[0], args[len(args)-1]
	if a.op != opConstant || b.op != opConstant {
		return 0, false
	}
	if n.op == opCall {
		return n.fn.call(a.value, b.value), true
	}
	return finite(arithmetic(n.op, a.value, b.value, g.tolerance)), true
}

func arithmetic(op op, a, b, tolerance float64) float64 {
	switch op {
	case opAdd:
		return a + b
	case opSubtract:
		return a - b
	case opMultiply:
		return a * b
	case opMin:
		return min(a, b)
	case opMax:
		return max(a, b)
	}
	if math.Abs(b) <= tolerance {
		return math.NaN()
	}
	return a / b
}

// finite turns overflow in either direction into the largest number, as CD++ does.
func finite(v float64) float64 {
	if math.IsInf(v, 0) {
		return math.MaxFloat64
	}
	return v
}
