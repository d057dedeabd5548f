package protocol

import (
	"reflect"
	"slices"
	"time"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/why"
	"github.com/folkwork/folkwork/sim"
)

const (
	// A replay begins firstReach events back, or at the mark before that. While that is not
	// enough, each further one goes reachFactor times as far.
	firstReach  = 5000
	reachFactor = 8
	// maxAsked bounds the agents whose past is kept in case they are removed.
	maxAsked = 256
)

// A shadow is a second run that follows the session's, and is traced in its place, so that
// the session's own pays nothing. It catches up only when it is asked something.
type shadow struct {
	*why.Tracer
	run   *folkwork.Run
	began uint64 // the count of events at which it did
	deep  bool   // whether it has had to begin further back
	// proof is where a loaded save began, until a shadow from before that has matched it.
	proof *folkwork.Run
	// asked has the agents that it keeps, and whether it has done so from its beginning.
	asked map[int64]bool
}

// replay brings the shadow to the present, and begins it further back until that is enough.
// If it runs out of time, it returns an answer that says how far it has got.
func (s *Session) replay(args aboutPast, enough func(*why.Tracer) bool) (waiting object, err error) {
	busy, id, now := s.allowance(args.Within), args.Agent, s.run.Events()
	if sh := s.shadow; sh == nil || !sh.deep && s.past.marks[s.markBefore(firstReach)].Events > sh.run.Events() {
		err = s.castShadow(firstReach, id)
	}
	for err == nil {
		var arrived bool
		if arrived, err = s.catchUp(id, busy); err != nil {
			break
		}
		sh, first := s.shadow, s.past.marks[0].Events
		if !arrived {
			share := float64(sh.run.Events()-sh.began) / float64(max(now-sh.began, 1))
			return object{"progress": share, "time": moment(s.run.Now())}, nil
		}
		further := sh.began > first || sh.began > 0 && s.patched != s.built
		switch known := sh.Knows(id); {
		case known && (enough(sh.Tracer) || !further):
			return nil, nil
		case !known && !sh.asked[id]:
			err = s.castShadow(now-sh.began, id)
		case sh.began > first:
			err = s.castShadow((now-sh.began+1)*reachFactor, id)
		case further:
			err = s.castFromTheStart(id)
		default:
			return nil, Errorf(Invalid, "there has been no agent %d", id)
		}
		if err == nil {
			s.shadow.deep = true
		}
	}
	s.shadow = nil
	return nil, err
}

// allowance returns a function to call before each event, which says whether there is time
// for it. With no length there always is.
func (s *Session) allowance(seconds float64) func() bool {
	events, clock := 0, s.options.Clock
	if clock == nil {
		clock = func() time.Duration { return time.Duration(events) * time.Microsecond }
	}
	began := clock()
	return func() bool {
		events++
		return seconds <= 0 || events%16 != 0 || (clock()-began).Seconds() < seconds
	}
}

// markBefore returns the place of the last mark that is some events back, or 0.
func (s *Session) markBefore(events uint64) int {
	for i, m := range slices.Backward(s.past.marks) {
		if m.Events+events <= s.run.Events() && m.Time < s.run.Now() {
			return i
		}
	}
	return 0
}

func (s *Session) castShadow(events uint64, id int64) error {
	fork, err := s.inside.Fork(s.past.marks[s.markBefore(events)])
	if err == nil {
		s.follow(fork.(*folkwork.Run), id)
	}
	return err
}

// castFromTheStart begins the shadow before the save that the session's run came from.
func (s *Session) castFromTheStart(id int64) error {
	run, err := why.Rerun(s.run)
	if err != nil {
		s.patched = s.built
		return nil
	}
	fork, err := s.inside.Fork(s.past.marks[0])
	if err == nil {
		s.follow(run, id)
		s.shadow.proof = fork.(*folkwork.Run)
	}
	return err
}

func (s *Session) follow(run *folkwork.Run, id int64) {
	sh := &shadow{Tracer: why.Follow(run), run: run, began: run.Events(), asked: map[int64]bool{id: true}}
	if s.shadow != nil && len(s.shadow.asked) < maxAsked {
		for earlier := range s.shadow.asked {
			sh.asked[earlier] = true
		}
	}
	sh.Keep = func(a sim.Agent) bool { _, asked := sh.asked[a.ID()]; return asked }
	s.shadow = sh
}

// catchUp takes the shadow to the present, and within that instant to the start of any stage
// that an agent has due. It may put another shadow in its place.
func (s *Session) catchUp(id int64, busy func() bool) (arrived bool, err error) {
	sh := s.shadow
	if _, asked := sh.asked[id]; !asked && len(sh.asked) < maxAsked {
		sh.asked[id] = false
	}
	if sh.proof != nil {
		if arrived, err = why.Arrive(sh.run, sh.proof, busy); err == nil && !arrived {
			return false, nil
		} else if err != nil || sh.run.Digest() != sh.proof.Digest() {
			s.patched = s.built
			if err := s.castShadow(s.run.Events(), id); err != nil {
				return false, err
			}
			sh = s.shadow
		}
		sh.proof, sh.deep = nil, true
	}
	if err := s.shareInput(); err != nil {
		return false, err
	}
	if arrived, err = why.Arrive(sh.run, s.run, busy); arrived && err == nil {
		_ = why.StepWhile(sh.run, s.run.Now(), func() bool { return sh.Behind(id) }) // the run will meet any error itself
	}
	return arrived, err
}

// shareInput gives the shadow the input that the session's run has gained or lost.
func (s *Session) shareInput() error {
	sh := s.shadow
	if own, theirs := sh.run.Inputs(), s.run.Inputs(); len(own)+len(theirs) == 0 || reflect.DeepEqual(own, theirs) {
		return nil
	}
	mark, err := peek.Open(sh.run).Mark()
	if err != nil {
		return err
	}
	fork, err := s.inside.Fork(mark)
	if err == nil {
		sh.run = fork.(*folkwork.Run)
		sh.Move(sh.run)
	}
	return err
}
