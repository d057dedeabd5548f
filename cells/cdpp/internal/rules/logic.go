package rules

import (
	"math"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/internal/simd"
)

// A truth says in which lanes a condition is true, and in which it is unknown.
type truth struct{ yes, unknown cells.Lanes }

// condition returns the truth of a node within the given lanes.
func (e *evaluator) condition(n *node, lanes cells.Lanes) truth {
	s, missing := e.claim(n, lanes)
	if missing != 0 {
		t := e.decide(n, missing)
		s.truth.yes |= t.yes
		s.truth.unknown |= t.unknown
	}
	return truth{s.truth.yes & lanes, s.truth.unknown & lanes}
}

func (e *evaluator) decide(n *node, lanes cells.Lanes) truth {
	switch n.op {
	case opTruth:
		return truth{lanes * bit(n.value == 1), lanes * bit(math.IsNaN(n.value))}
	case opEqual, opLess, opGreater, opAtMost, opAtLeast:
		return e.compare(n, lanes)
	case opTest:
		var t truth
		for e.values(n.args[0], lanes); lanes != 0; lanes &= lanes - 1 {
			t.yes |= bit(n.fn.test(e.number(n, 0, lanes.First()))) << lanes.First()
		}
		return t
	}
	a := e.condition(n.args[0], lanes)
	switch n.op {
	case opNot:
		return truth{lanes &^ a.yes &^ a.unknown, a.unknown}
	case opAnd:
		b := e.condition(n.args[1], needed(n.args[1], a.yes|a.unknown, lanes))
		yes := a.yes & b.yes
		return truth{yes, (a.yes | a.unknown) & (b.yes | b.unknown) &^ yes}
	case opOr:
		b := e.condition(n.args[1], needed(n.args[1], lanes&^a.yes, lanes))
		yes := a.yes | b.yes
		return truth{yes, (a.unknown | b.unknown) &^ yes}
	}
	b := e.condition(n.args[1], lanes)
	if n.op == opXor {
		unknown := a.unknown | b.unknown
		return truth{(a.yes ^ b.yes) &^ unknown, unknown}
	}
	return truth{yes: lanes &^ (a.yes ^ b.yes) &^ (a.unknown ^ b.unknown)}
}

// compare settles all the lanes with two numbers at once, and then looks at the others.
func (e *evaluator) compare(n *node, lanes cells.Lanes) truth {
	a, b := e.values(n.args[0], lanes), e.values(n.args[1], lanes)
	op, slack := n.op, e.tolerance
	if op == opLess || op == opGreater {
		slack = 0
	}
	atLeast, atMost := simd.Compare(a, b, uint64(lanes), slack)
	holds := atLeast & atMost
	switch op {
	case opLess:
		holds = atMost &^ atLeast
	case opGreater:
		holds = atLeast &^ atMost
	case opAtMost:
		holds = atMost
	case opAtLeast:
		holds = atLeast
	}
	t, odd := truth{yes: cells.Lanes(holds)}, lanes&^cells.Lanes(atLeast|atMost)
	for ; odd != 0; odd &= odd - 1 {
		lane := odd.First()
		if op == opEqual {
			t.yes |= bit(e.batch.Cell(lane).Equal(a[lane], b[lane])) << lane
		} else if math.IsNaN(e.number(n, 0, lane)) != math.IsNaN(e.number(n, 1, lane)) {
			t.unknown |= 1 << lane
		} else if op == opAtMost || op == opAtLeast {
			t.yes |= 1 << lane
		}
	}
	return t
}

func bit(b bool) cells.Lanes {
	if b {
		return 1
	}
	return 0
}
