package rules

import (
	"fmt"
	"math"
	"sync"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
)

// A slot is what is known of a node in the present batch.
type slot struct {
	pass   uint64      // have is stale unless this is the evaluator's
	have   cells.Lanes // where the node has been computed
	truth  truth
	values *cells.Values
}

// An evaluator runs a program on one goroutine.
type evaluator struct {
	*program
	batch *cells.Batch
	slots []slot
	pass  uint64
	// dry is set while conditions are tried only to see how many are true.
	dry bool
	err error

	trueIn   []cells.Lanes
	elements []float64
}

func newEvaluator(p *program) *evaluator {
	return &evaluator{program: p, slots: make([]slot, len(p.nodes))}
}

// run applies to each cell of a batch the first rule that is true for it.
func (e *evaluator) run(b *cells.Batch) error {
	e.batch, e.err = b, nil
	if e.Strict {
		e.findConflicts()
	}
	e.pass++
	left, unsure := b.Lanes(), cells.Lanes(0)
	for i := range e.rules {
		r := &e.rules[i]
		t := e.condition(r.when, left)
		if t.yes != 0 {
			e.apply(r, t.yes)
		}
		if e.err == nil && b.Err() != nil {
			e.err = r.at.Errorf("%v", b.Err())
		}
		if left &^= t.yes; left == 0 || e.err != nil {
			return e.err
		}
		unsure |= t.unknown
	}
	if sure := left &^ unsure; sure != 0 && !e.random {
		e.fail(e.section, sure.First(), "no rule of [%s] is true", e.section)
		return e.err
	}
	b.Cell(left.First()).Warn(e.faults.once(nil, func() error {
		return e.section.Errorf("no rule of [%s] is true, but one was unknown or random, so nothing changes", e.section)
	}))
	return nil
}

// apply computes all of a rule before it stores anything, since an expression
// that reads a variable stands for its value on waking.
func (e *evaluator) apply(r *rule, lanes cells.Lanes) {
	delays := e.values(r.delay, lanes)
	for _, s := range r.steps {
		e.values(s.value, lanes)
	}
	for lanes != 0 && e.err == nil {
		same, ms := alike(r.delay, lanes), delays[lanes.First()]
		if !(ms > -1) {
			e.fail(r.at, lanes.First(), "the rule's delay is negative or undefined")
			return
		}
		e.store(r, same, int64(min(ms, cells.MaxTime/1000+1))*1000)
		lanes &^= same
	}
}

func (e *evaluator) store(r *rule, lanes cells.Lanes, delay int64) {
	for _, s := range r.steps {
		values := e.slots[s.value.id].values
		if s.port != nowhere {
			e.batch.Output(lanes, s.port, values, delay)
		}
		for m := lanes; m != 0 && s.variable != nowhere; m &= m - 1 {
			e.batch.Cell(m.First()).SetVariable(s.variable, values[m.First()])
		}
	}
}

// findConflicts warns of each rule that is true when an earlier one has won.
func (e *evaluator) findConflicts() {
	e.pass++
	e.dry, e.trueIn = true, e.trueIn[:0]
	var taken cells.Lanes
	for later, r := range e.rules {
		yes := e.condition(r.when, e.batch.Lanes()).yes
		for first, rest := 0, yes&taken; rest != 0; first++ {
			if both := rest & e.trueIn[first]; both != 0 {
				e.batch.Cell(both.First()).Warn(e.conflict(first, later))
				rest &^= both
			}
		}
		e.trueIn, taken = append(e.trueIn, yes), taken|yes
	}
	e.dry = false
}

func (p *program) conflict(first, later int) error {
	return p.faults.once([2]int{first, later}, func() error {
		return p.rules[later].at.Errorf("two rules are true at once: this one and the one on line %d",
			p.rules[first].at.Place().Line)
	})
}

// faults keeps one error for each warning, by which a run tells a repeat.
type faults struct{ made sync.Map }

func (f *faults) once(key any, build func() error) error {
	err, ok := f.made.Load(key)
	if !ok {
		err, _ = f.made.LoadOrStore(key, build())
	}
	return err.(error)
}

// fail keeps the first error of a batch. Evaluation goes on to the end of the rule.
func (e *evaluator) fail(at source.Word, lane int, format string, args ...any) float64 {
	if e.err == nil && !e.dry {
		e.err = e.batch.Cell(lane).Locate(at.Errorf("%s", fmt.Sprintf(format, args...)))
	}
	return math.NaN()
}

// claim returns a node's slot and the lanes in which the caller must compute it.
func (e *evaluator) claim(n *node, lanes cells.Lanes) (*slot, cells.Lanes) {
	s := &e.slots[n.id]
	if s.pass != e.pass {
		s.pass, s.have, s.truth = e.pass, 0, truth{}
	}
	lanes &^= s.have
	s.have |= lanes
	return s, lanes
}
