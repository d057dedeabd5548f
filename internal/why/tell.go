package why

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// tell puts a link into words.
func (t *Tracer) tell(l *link) Sentence {
	w := writer{Tracer: t}
	switch l.sort {
	case setup:
		w.write("the world is set up")
	case input:
		w.write("the edit %v comes from outside", term(l.name))
	case tick:
		w.write("a tick of lockstep runs its phases")
	case earlier:
		w.write("the rest lies before this point, from which the run was replayed")
	case dropped:
		w.write("the chain goes further back; ask at an earlier time for the rest")
	case spawned:
		if l.cause != nil && l.cause.sort == setup {
			w.write("%v is there from the start", l.who)
		} else {
			w.write("%v appears", l.who)
		}
	case removed:
		w.write("%v is removed", l.who)
	case message, timer:
		w.message(l)
	case percept:
		w.percept(l)
	case started:
		if l.cause != nil && l.cause.who != l.who && l.cause.sort != setup && l.cause.sort != tick {
			w.write("%v is made to start %v%v", l.who, term(l.name), l.args)
		} else {
			w.write("%v starts %v%v", l.who, term(l.name), l.args)
		}
	case chose:
		w.choice(l)
	case called:
		w.write("%v starts %v%v, as a part of %v", l.who, term(l.name), l.args, term(l.prior))
	case woken, reached:
		w.stage(l)
	case interrupted:
		if l.prior == "" {
			w.write("%v is interrupted in %v, and has to recover", l.who, term(l.name))
		} else {
			w.write("%v is interrupted at %v, and has to recover", l.who, place{l.name, l.prior})
		}
	case resumed:
		w.write("%v goes back to %v, which was set aside", l.who, term(l.name))
	case ended:
		w.write("%v ends %v as %v", l.who, term(l.name), l.outcome)
	}
	if l.said != "" {
		w.write(", and says %v", quoted(l.said))
	}
	if l.left {
		w.write(", and is gone")
	}
	return w.sentence()
}

func (w *writer) message(l *link) {
	if l.from == l.who && l.sort == message {
		w.write("%v raises %v%v", l.who, term(l.name), l.args)
		return
	}
	w.write("%v gets %v%v", l.who, term(l.name), l.args)
	if l.from == nil {
		w.write(" from outside")
	} else if l.from != l.who {
		w.write(" from %v", l.from)
	}
	if l.again > 0 {
		w.write(" for the %v time, each having set the next", ordinal(l.again+1))
	} else if l.sort == timer && l.cause != nil && l.cause.sort != dropped {
		w.write(", after a delay of %v", Rounded(l.time-l.cause.time))
	}
}

// percepts gives the words for one of a body's messages, with a slot for each argument
// that they tell of, or "".
func percepts(name string) string {
	switch name {
	case "appear":
		return " catches sight of %v"
	case "disappear":
		return " loses sight of %v"
	case "smell":
		return " smells %v, at a strength of %v"
	case "noise":
		return " hears %v moving"
	case "hear":
		return " hears %v say %v"
	case "look":
		return " looks around"
	case "step":
		return " steps onto the tile at %v, %v, which is %v"
	case "step_on":
		return " steps on %v"
	case "stepped_on":
		return " is stepped on by %v"
	case "arrive":
		return " arrives"
	case "no_way":
		return " finds no way"
	case "picked_up":
		return " is picked up by %v"
	case "dropped":
		return " is dropped by %v"
	case "cell_changed":
		return " finds that the layer %v has become %v at %v, %v"
	case "overcome":
		return " is overcome by a discomfort of %v"
	}
	return ""
}

func (w *writer) percept(l *link) {
	values := []any{l.who}
	for _, arg := range l.args {
		values = append(values, arg)
	}
	w.write("%v"+percepts(l.name), values...)
	for i, other := range l.seen[:min(len(l.seen), maxSeen)] {
		if i == 0 {
			w.write(", and sees %v", other)
		} else {
			w.write(", %v", other)
		}
	}
	if len(l.seen) > maxSeen {
		w.write(" and more")
	}
}

func (w *writer) stage(l *link) {
	at := place{l.name, l.stage}
	switch {
	case l.granted != "":
		w.write("%v gets one of the %v, and goes on to %v", l.who, l.granted, at)
	case l.sort == reached:
		w.write("%v reaches %v", l.who, at)
	case l.outcome == sim.TimedOut:
		w.write("%v runs out of time, and goes on to %v", l.who, at)
	case l.outcome != sim.Done && l.prior != "":
		w.write("%v goes on to %v, since %v has ended as %v", l.who, at, l.prior, l.outcome)
	default:
		w.write("%v stops waiting, and goes on to %v", l.who, at)
	}
}

func (w *writer) choice(l *link) {
	d, action := l.decision, term(l.name)
	switch {
	case d == nil || d.By == words.ByNext:
		if l.prior == l.name && l.again == 0 {
			w.write("%v starts %v again%v", l.who, action, l.args)
		} else if l.again == 0 {
			w.write("%v goes on to %v%v", l.who, action, l.args)
		} else {
			w.write("%v comes round to %v%v for the %v time", l.who, action, l.args, ordinal(l.again+1))
		}
	case d.By == words.BySensor:
		w.write("%v starts %v%v, since its sensor %v holds", l.who, action, l.args, term(d.Sensor))
		return
	case d.By == words.ByRoutine:
		w.habit(l)
	case d.By == words.ByTransitions:
		w.write("%v draws %v by the weights of its transitions", l.who, action)
	case d.By == words.ByPlanner:
		w.write("%v starts %v%v by its planner's choice", l.who, action, l.args)
	case l.plan == nil:
		w.write("%v goes on to %v%v, the next step of its plan", l.who, action, l.args)
	case len(l.plan) == 0:
		w.write("%v finds no plan, and falls back on %v", l.who, action)
	default:
		w.write("%v makes the plan %v, and starts %v%v", l.who, listed(l.plan), action, l.args)
	}
	switch {
	case l.outcome == sim.Failed:
		w.write(", since %v has failed", term(l.prior))
	case l.outcome == sim.Interrupted && l.prior == l.name:
		w.write(", after the interruption")
	case l.outcome == sim.Interrupted:
		w.write(", since %v was interrupted", term(l.prior))
	case l.prior != l.name && l.prior != "begin":
		w.write(", after %v", term(l.prior))
	}
}

// habit tells of a routine's choice, whose arguments are an end and what "when" gave.
func (w *writer) habit(l *link) {
	args := l.args[1:]
	if len(args) > 0 && args[0].value.Bool() {
		args = nil
	}
	ends := sim.Seconds(l.args[0].value.Number())
	w.write("%v starts %v%v by the routine, until %v at the latest", l.who, term(l.name), args, cmp.Or(w.clock(ends), Rounded(ends)))
}

func listed(plan []string) string {
	const most = 8
	text := strings.Join(plan[:min(len(plan), most)], " > ")
	if len(plan) > most {
		text += fmt.Sprintf(" and %d more", len(plan)-most)
	}
	return text
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		return fmt.Sprint(n, []string{"st", "nd", "rd"}[last-1])
	}
	return fmt.Sprint(n, "th")
}
