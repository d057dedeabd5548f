package wits

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
)

// MaxAllies is how many can be in an alliance or asked to join it, with its leader.
const MaxAllies = 64

// The codes of the part's events.
const (
	outOfPatience = iota
	answerDue
)

// An Alliance is a group with a goal. All of it is common knowledge among its members.
type Alliance struct {
	// Members are in order of joining, so the leader is first.
	Members []sim.Agent
	Goal    string
	Target  sim.Agent

	asked []sim.Agent // who have yet to answer
	timer sim.Timer   // of the leader's patience, while it is asking
}

// Alliance returns the one that a is in or is gathering, for reading only, or nil.
func (w *Wits) Alliance(a sim.Agent) *Alliance { return w.of(a).alliance }

// Regards ranks the living whom a knows of by how likely they are to help it.
func (w *Wits) Regards(a sim.Agent) []tactics.Regard {
	var ties []belief.Belief
	if layer := w.temper(a).Allies; layer != nil {
		ties = w.config.Minds.Mind(a).Beliefs(int64(w.world.Now()), *layer)
	}
	return slices.DeleteFunc(tactics.Regards(minds.Person(a), ties, w.of(a).partners), func(r tactics.Regard) bool {
		return !w.Has(w.world.Find(int64(r.Of)))
	})
}

// Goodwill returns how likely a takes another to be to help it. It is 0 for a stranger.
func (w *Wits) Goodwill(a, other sim.Agent) float64 {
	for _, r := range w.Regards(a) {
		if r.Of == minds.Person(other) {
			return r.Goodwill
		}
	}
	return 0
}

// Willing reports whether a would join a leader: if it is free, and has goodwill towards
// them. Of two who ask each other at once, the younger gives way.
func (w *Wits) Willing(a, leader sim.Agent) bool {
	own := w.of(a).alliance
	free := own == nil || len(own.Members) == 1 && leader.ID() < a.ID()
	return free && w.Goodwill(a, leader) > 0
}

// inEarshot reports whether a's call reaches another. Distance parts only those on a map.
func (w *Wits) inEarshot(a, other sim.Agent) bool {
	call := w.temper(a).Call
	return math.IsInf(call, 1) || !w.placed(a) || !w.placed(other) || w.land().Carries(a, other, call)
}

// Allies returns the other members of a's alliance: all, or those in earshot.
func (w *Wits) Allies(a sim.Agent, near bool) (allies []sim.Agent) {
	if own := w.of(a).alliance; own != nil {
		for _, other := range own.Members {
			if other != a && (!near || w.inEarshot(a, other)) {
				allies = append(allies, other)
			}
		}
	}
	return allies
}

func tell(a sim.Agent, message sim.Message, args ...sim.Value) {
	if a.Alive() && a.Kind().Handles(message) {
		a.Send(message, args...)
	}
}

// Propose asks others to join a for a goal. One who already leads an alliance adds to
// it, and a mere member first leaves its own. Those out of earshot never answer.
func (w *Wits) Propose(a sim.Agent, others []sim.Agent, goal string, target sim.Agent) {
	me := w.of(a)
	if me.alliance != nil && me.alliance.Members[0] != a {
		w.Leave(a)
	}
	if me.alliance == nil {
		me.alliance = &Alliance{Members: []sim.Agent{a}}
	}
	own := me.alliance
	own.Goal, own.Target = goal, target
	for _, other := range others {
		if !other.Alive() || slices.Contains(own.Members, other) || slices.Contains(own.asked, other) {
			continue
		} else if w.temper(other); len(own.Members)+len(own.asked) == MaxAllies {
			failf("an alliance can have at most %d members, with those who are asked", MaxAllies)
		}
		if own.asked = append(own.asked, other); !w.inEarshot(a, other) {
			continue
		} else if other.Kind().Handles(w.proposal) {
			other.Send(w.proposal, a.Value(), sim.ValueOf(goal), target.Value())
		} else {
			w.world.Schedule(w.part, 0, other, answerDue, a.Value())
		}
	}
	if own.timer != 0 {
		w.world.Cancel(own.timer)
	}
	if own.timer = w.world.Schedule(w.part, w.temper(a).Patience, a, outOfPatience); len(own.asked) == 0 {
		w.rally(own)
	}
}

// Answer accepts or refuses a leader's proposal, and reports whether it still stood.
// One who accepts leaves any other alliance.
func (w *Wits) Answer(a, leader sim.Agent, accepts bool) bool {
	me := w.of(a)
	if !w.Has(leader) {
		return false
	}
	theirs := w.of(leader).alliance
	if theirs == nil || theirs.Members[0] != leader || !slices.Contains(theirs.asked, a) {
		return false
	}
	theirs.asked = slices.DeleteFunc(theirs.asked, func(other sim.Agent) bool { return other == a })
	if accepts {
		w.Leave(a)
		me.alliance, theirs.Members = theirs, append(theirs.Members, a)
		tell(leader, w.accepted, a.Value())
	} else {
		w.of(leader).partners.Note(minds.Person(a), 0)
		tell(leader, w.refused, a.Value())
	}
	if len(theirs.asked) == 0 {
		w.rally(theirs)
	}
	return true
}

// rally ends the asking, and the alliance too if nobody has come.
func (w *Wits) rally(own *Alliance) {
	w.stopAsking(own)
	if len(own.Members) == 1 {
		w.release(own.Members[0])
	}
	tell(own.Members[0], w.rallied, sim.ValueOf(len(own.Members)-1))
}

func (w *Wits) stopAsking(own *Alliance) {
	if own.timer != 0 {
		w.world.Cancel(own.timer)
	}
	own.asked, own.timer = nil, 0
}

func (w *Wits) release(a sim.Agent) { w.of(a).alliance, w.of(a).role = nil, Role{} }

// Leave takes a out of its alliance, and reports whether it had one. The alliance
// dissolves if a led it, or if only the leader is left.
func (w *Wits) Leave(a sim.Agent) bool {
	own := w.of(a).alliance
	if own == nil {
		w.release(a)
		return false
	}
	led := own.Members[0] == a
	own.Members = slices.DeleteFunc(own.Members, func(other sim.Agent) bool { return other == a })
	if w.release(a); led || len(own.Members) == 1 && own.timer == 0 {
		w.dissolve(own, sim.Value{})
	} else {
		tell(own.Members[0], w.left, a.Value())
	}
	return true
}

// Disband dissolves a's alliance, and reports whether it had one. Given a success from
// 0 to 1, each member remembers it of each other; given NaN, nobody does.
func (w *Wits) Disband(a sim.Agent, success float64) bool {
	own := w.of(a).alliance
	if own == nil {
		return false
	} else if math.IsNaN(success) {
		w.dissolve(own, sim.Value{})
		return true
	}
	for _, member := range own.Members {
		for _, other := range own.Members {
			if other != member {
				w.of(member).partners.Note(minds.Person(other), success)
			}
		}
	}
	w.dissolve(own, sim.Number(success))
	return true
}

func (w *Wits) dissolve(own *Alliance, success sim.Value) {
	w.stopAsking(own)
	for _, member := range own.Members {
		w.release(member)
		tell(member, w.disbanded, success)
	}
}
