package wits

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
)

// maxAllies is how many can be in an alliance or asked to join it, with its leader.
const maxAllies = 64

// The codes of the part's events.
const (
	outOfPatience = iota
	answerDue
)

// An Alliance is a group with a goal. All of it is common knowledge among its members.
type Alliance struct {
	Leader sim.Agent
	Goal   string
	// Target may be nobody.
	Target sim.Agent
}

type alliance struct {
	members []sim.Agent // in order of joining, so the leader is first
	goal    string
	target  sim.Agent
	asked   []sim.Agent // who have yet to answer
	timer   sim.Timer   // of the leader's patience, while it is asking
}

// Alliance returns the one that a is in or is gathering, if any.
func (w *Wits) Alliance(a sim.Agent) (Alliance, bool) {
	own := w.of(a).alliance
	if own == nil {
		return Alliance{}, false
	}
	return Alliance{own.members[0], own.goal, own.target}, true
}

// regards ranks the living whom a knows of by how likely they are to help it.
func (w *Wits) regards(a sim.Agent) []tactics.Regard {
	var ties []belief.Belief
	if layer := w.temper(a).allies; layer != nil {
		ties = w.faculty.minds.Mind(a).Beliefs(int64(w.world.Now()), *layer)
	}
	return slices.DeleteFunc(tactics.Regards(minds.Person(a), ties, w.of(a).partners), func(r tactics.Regard) bool {
		return !w.faculty.Has(w.world.Find(int64(r.Of)))
	})
}

// LikelyAllies returns those for whom a has goodwill above 0, the likeliest first.
func (w *Wits) LikelyAllies(a sim.Agent) (likely []sim.Agent) {
	for _, r := range w.regards(a) {
		if r.Goodwill > 0 {
			likely = append(likely, w.world.Find(int64(r.Of)))
		}
	}
	return likely
}

// Goodwill returns how likely a takes another to be to help it, by [tactics.Regards] of
// its own beliefs and their past cooperation. It is 0 for a stranger.
func (w *Wits) Goodwill(a, other sim.Agent) float64 {
	for _, r := range w.regards(a) {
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
	free := own == nil || len(own.members) == 1 && leader.ID() < a.ID()
	return free && w.Goodwill(a, leader) > 0
}

// inEarshot reports whether a's call reaches another. Distance parts only those on a map.
func (w *Wits) inEarshot(a, other sim.Agent) bool {
	call := w.temper(a).Call
	return math.IsInf(call, 1) || !w.placed(a) || !w.placed(other) || w.land().InEarshot(a, other, call)
}

// Allies returns the other members of a's alliance, in order of joining.
func (w *Wits) Allies(a sim.Agent) []sim.Agent {
	own := w.of(a).alliance
	if own == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(own.members), func(other sim.Agent) bool { return other == a })
}

// AlliesInEarshot is Allies for those whom a's call reaches.
func (w *Wits) AlliesInEarshot(a sim.Agent) []sim.Agent {
	return slices.DeleteFunc(w.Allies(a), func(other sim.Agent) bool { return !w.inEarshot(a, other) })
}

func tell(a sim.Agent, message sim.Message, args ...sim.Value) {
	if a.Alive() && a.Kind().Handles(message) {
		a.Send(message, args...)
	}
}

// Propose asks others to join a for a goal. One who already leads an alliance adds to
// it, and a mere member first leaves its own. Those out of earshot never answer.
// The target may be nobody. An alliance has at most 64 members, with those who are asked.
func (w *Wits) Propose(a sim.Agent, others []sim.Agent, goal string, target sim.Agent) {
	me := w.of(a)
	if me.alliance != nil && me.alliance.members[0] != a {
		w.Leave(a)
	}
	if me.alliance == nil {
		me.alliance = &alliance{members: []sim.Agent{a}}
	}
	own := me.alliance
	own.goal, own.target = goal, target
	for _, other := range others {
		if !other.Alive() || slices.Contains(own.members, other) || slices.Contains(own.asked, other) {
			continue
		} else if w.temper(other); len(own.members)+len(own.asked) == maxAllies {
			failf("an alliance can have at most %d members, with those who are asked", maxAllies)
		}
		if own.asked = append(own.asked, other); !w.inEarshot(a, other) {
			continue
		} else if other.Kind().Handles(w.faculty.Proposal) {
			other.Send(w.faculty.Proposal, a.Value(), sim.ValueOf(goal), target.Value())
		} else {
			w.world.Schedule(w.faculty.part, 0, other, answerDue, a.Value())
		}
	}
	if own.timer != 0 {
		w.world.Cancel(own.timer)
	}
	if own.timer = w.world.Schedule(w.faculty.part, w.temper(a).Patience, a, outOfPatience); len(own.asked) == 0 {
		w.rally(own)
	}
}

// Accept has a join a leader who has asked, and leave any other alliance. It reports
// whether the proposal still stood.
func (w *Wits) Accept(a, leader sim.Agent) bool { return w.answer(a, leader, true) }

// Refuse has a turn a proposal down, which the leader remembers. It reports whether the
// proposal still stood.
func (w *Wits) Refuse(a, leader sim.Agent) bool { return w.answer(a, leader, false) }

func (w *Wits) answer(a, leader sim.Agent, accepts bool) bool {
	me := w.of(a)
	if !w.faculty.Has(leader) {
		return false
	}
	theirs := w.of(leader).alliance
	if theirs == nil || theirs.members[0] != leader || !slices.Contains(theirs.asked, a) {
		return false
	}
	theirs.asked = slices.DeleteFunc(theirs.asked, func(other sim.Agent) bool { return other == a })
	if accepts {
		w.Leave(a)
		me.alliance, theirs.members = theirs, append(theirs.members, a)
		tell(leader, w.faculty.Accepted, a.Value())
	} else {
		w.of(leader).partners.Note(minds.Person(a), 0)
		tell(leader, w.faculty.Refused, a.Value())
	}
	if len(theirs.asked) == 0 {
		w.rally(theirs)
	}
	return true
}

// rally ends the asking, and the alliance too if nobody has come.
func (w *Wits) rally(own *alliance) {
	w.stopAsking(own)
	if len(own.members) == 1 {
		w.release(own.members[0])
	}
	tell(own.members[0], w.faculty.Rallied, sim.ValueOf(len(own.members)-1))
}

func (w *Wits) stopAsking(own *alliance) {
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
	led := own.members[0] == a
	own.members = slices.DeleteFunc(own.members, func(other sim.Agent) bool { return other == a })
	if w.release(a); led || len(own.members) == 1 && own.timer == 0 {
		w.dissolve(own, sim.Value{})
	} else {
		tell(own.members[0], w.faculty.Left, a.Value())
	}
	return true
}

// Disband dissolves a's alliance, and reports whether it had one.
func (w *Wits) Disband(a sim.Agent) bool {
	own := w.of(a).alliance
	if own != nil {
		w.dissolve(own, sim.Value{})
	}
	return own != nil
}

// DisbandWith is Disband with a success from 0 to 1, which each member remembers of each other.
func (w *Wits) DisbandWith(a sim.Agent, success float64) bool {
	checkShare("a success", success)
	own := w.of(a).alliance
	if own == nil {
		return false
	}
	for _, member := range own.members {
		for _, other := range own.members {
			if other != member {
				w.of(member).partners.Note(minds.Person(other), success)
			}
		}
	}
	w.dissolve(own, sim.Number(success))
	return true
}

func (w *Wits) dissolve(own *alliance, success sim.Value) {
	w.stopAsking(own)
	for _, member := range own.members {
		w.release(member)
		tell(member, w.faculty.Disbanded, success)
	}
}
