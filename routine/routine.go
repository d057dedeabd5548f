// Package routine gives agents a daily life: a [Planner] that follows the calendar, and
// [Need]s that grow until they are met. Neither costs an event.
package routine

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/sim"
)

// A Habit is an action, and when it is done. Fields left at zero ask nothing.
type Habit struct {
	Action string
	// Days are those on which the hours begin.
	Days  []time.Weekday
	Hours []belief.Hours
	// When says whether the habit is for an agent. It may give the action arguments.
	When func(me sim.Agent) (args []sim.Value, ok bool)
	// Weight makes it a pastime, which is drawn among others; without one it is a duty.
	// A weight of zero or less is no wish to do it.
	Weight func(me sim.Agent) float64
}

// A Routine is habits in order of importance.
type Routine struct {
	Habits   []Habit
	Calendar belief.Calendar
	// Late, if set, is how far an agent's day runs behind the clock, so that a town does
	// not move as one.
	Late func(me sim.Agent) sim.Time
}

// Planner returns a planner that takes the first duty that applies, unless pastimes before
// it do: then it draws one of those by weight. If nothing applies it makes no choice.
//
// The action's first argument is the time, in seconds, at which its hours end or a duty
// before it begins, at most a day ahead. The rest are what When gave.
func (r Routine) Planner() sim.Planner {
	return func(me sim.Agent, _ sim.Outcome) sim.Choice {
		now := me.World().Now()
		own := now
		if r.Late != nil {
			own -= r.Late(me)
		}
		var at moment
		at.day, at.clock = r.Calendar.At(int64(own))
		chosen, args := r.choose(me, at)
		if chosen < 0 {
			return sim.Choice{}
		}
		action := me.Kind().ActionNamed(r.Habits[chosen].Action)
		if action == nil {
			panic(fmt.Errorf("the routine chose %q, and %s has no such action", r.Habits[chosen].Action, me.Kind().Name()))
		}
		ends := now + sim.Time(r.Calendar.Length(r.left(me, chosen, at)))
		return sim.Choice{Action: action, Args: append([]sim.Value{sim.Number(ends.Seconds())}, args...)}
	}
}

type moment struct {
	day   time.Weekday
	clock int64
}

func (r Routine) choose(me sim.Agent, at moment) (chosen int, args []sim.Value) {
	chosen = -1
	total := 0.0
	for i := range r.Habits {
		h := &r.Habits[i]
		if h.closesIn(at) == 0 {
			continue
		}
		given, ok := h.suits(me)
		if ok && h.Weight == nil {
			if chosen < 0 {
				return i, given
			}
			break
		} else if !ok {
			continue
		}
		weight := h.Weight(me)
		if !(weight <= math.MaxFloat32) {
			panic(fmt.Errorf("the weight of %s is %v", h.Action, weight))
		} else if weight > 0 { // taking each with its share of the total so far is a draw by weight
			if total += weight; me.Random().Chance(weight / total) {
				chosen, args = i, given
			}
		}
	}
	return chosen, args
}

func (h *Habit) suits(me sim.Agent) ([]sim.Value, bool) {
	if h.When == nil {
		return nil, true
	}
	return h.When(me)
}

// left returns how much of the clock a habit has.
func (r Routine) left(me sim.Agent, chosen int, at moment) int64 {
	left := r.Habits[chosen].closesIn(at)
	for i := range r.Habits[:chosen] {
		if duty := &r.Habits[i]; duty.Weight == nil {
			if opens := duty.opensIn(at); opens < left {
				if _, ok := duty.suits(me); ok {
					left = opens
				}
			}
		}
	}
	return left
}

func (h *Habit) ranges() []belief.Hours {
	if h.Hours == nil {
		return []belief.Hours{{To: belief.Day}}
	}
	return h.Hours
}

// on reports whether the habit is kept some days after a moment's.
func (h *Habit) on(at moment, later int64) bool {
	return h.Days == nil || slices.Contains(h.Days, (at.day+7+time.Weekday(later))%7)
}

// closesIn returns how much of the habit's hours is left, or 0 outside them.
func (h *Habit) closesIn(at moment) (left int64) {
	if h.Hours == nil && h.Days == nil {
		return belief.Day
	}
	for _, hours := range h.ranges() {
		began := int64(0)
		if at.clock < hours.From {
			began = -1
		}
		if hours.Hold(at.clock) && h.on(at, began) {
			left = max(left, ahead(at.clock, hours.To))
		}
	}
	return left
}

// opensIn returns how soon the habit's hours next begin, or a day if that is no sooner.
func (h *Habit) opensIn(at moment) int64 {
	soonest := int64(belief.Day)
	if h.Hours == nil && h.Days == nil {
		return soonest
	}
	for _, hours := range h.ranges() {
		if wait := ahead(at.clock, hours.From); h.on(at, (at.clock+wait)/belief.Day) {
			soonest = min(soonest, wait)
		}
	}
	return soonest
}

// ahead returns how long it is until the clock next shows something, from over 0 to a day.
func ahead(clock, shows int64) int64 { return (shows-clock+belief.Day-1)%belief.Day + 1 }
