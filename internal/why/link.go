package why

import (
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// MaxSteps is how far back an explanation goes.
const MaxSteps = 40

// A sort is the kind of thing that a link tells of.
type sort uint8

const (
	// These begin a chain.
	setup   sort = iota
	input        // an edit from outside
	tick         // of lockstep
	earlier      // whatever came before the tracer
	dropped      // whatever came more than MaxSteps ago

	spawned
	removed
	message // from an agent, or from outside
	timer   // a delayed message
	percept // a message from the agent's body

	started     // by a call of start
	chose       // by a decision, or for want of one
	called      // from a stage of another action
	woken       // a stage has been ended before its time, or has failed
	interrupted // recover begins
	resumed
	reached // a stage has run its length
	ended   // and no action follows at once
)

// A link is something that has happened, and its cause. Chains share their links.
type link struct {
	sort  sort
	time  sim.Time
	event uint64
	who   *figure
	// name is that of an action, a message or an edit.
	name, stage string
	args        []argument
	from        *figure

	// prior is the action or the stage before, and outcome is how it ended.
	prior   string
	outcome sim.Outcome
	// again counts the times that the same has happened since its cause.
	again    int
	decision *words.Decision
	plan     []string  // if one has just been made
	granted  string    // a resource
	seen     []*figure // at a look
	said     string
	left     bool // whether the agent was removed in this event

	cause *link
	depth int
}

// An argument is an agent, or else a value that outlasts its world.
type argument struct {
	who   *figure
	value sim.Value
	text  string // of a table
}

// because gives l its cause, which may be nil. A chain that has grown to twice the
// length that is told loses its older half.
func (l *link) because(cause *link) *link {
	if l.cause = cause; cause != nil {
		if cause.depth >= 2*MaxSteps {
			*cause = *cause.shortened(MaxSteps)
		}
		l.depth = cause.depth + 1
	}
	return l
}

func (l *link) shortened(depth int) *link {
	if l == nil {
		return nil
	} else if depth == 0 {
		return &link{sort: dropped, time: l.time}
	}
	own := *l
	own.cause, own.depth = l.cause.shortened(depth-1), depth
	return &own
}

// repeats makes l stand for all that has happened again since a link like it, so that a
// loop does not push what set it going out of the chain.
func (l *link) repeats(like *link) *link {
	if l.again = like.again + 1; like.again > 0 {
		return l.because(like.cause)
	}
	return l.because(like)
}
