package protocol

import (
	"math"
	"time"

	"github.com/folkwork/folkwork/sim"
)

const (
	// turn is the longest that a session works by itself before it lets requests in.
	turn = 10 * time.Millisecond
	// rest is how long a session with nothing to do waits for its next tick.
	rest = 200 * time.Millisecond
	// whenever is a deadline that never comes.
	whenever = time.Duration(math.MaxInt64)
)

// A pace is how a world plays by itself.
type pace struct {
	playing bool
	speed   float64 // simulated seconds for each real one, or 0 for as many as can be
	until   sim.Time
	since   time.Duration // when it last caught up
	behind  bool          // whether it ran out of time in trying
	slice   sim.Time      // about what it can do in a millisecond
	// watching is the share of a busy session's time that goes on showing it to clients.
	watching        ration
	ticked, leisure time.Duration // when it last worked, and how long it has had nothing to do
	events          uint64        // that it has run, which are the clock of a host with none
}

func paceOps() map[string]op {
	return map[string]op{
		"play":  reads(play),
		"pause": reads(pause),
		"step":  reads(step),
		"seek":  reads(seek),
	}
}

func (s *Session) clock() time.Duration {
	if s.options.Clock == nil {
		return time.Duration(s.pace.events) * time.Microsecond
	}
	return s.options.Clock()
}

func play(c *Client, args struct {
	Speed float64  `json:"speed"`
	Until *seconds `json:"until"`
}) (any, error) {
	if args.Speed < 0 {
		return nil, Errorf(BadRequest, "a speed is the simulated seconds for each real one, or 0 for as many as can be")
	} else if c.options.Clock == nil {
		return nil, Errorf(Refused, "this host has no clock to play by; use advance")
	}
	until := sim.Forever
	if args.Until != nil {
		until = sim.Time(*args.Until)
	}
	c.Play(args.Speed, until)
	return c.state(), nil
}

// Play has each [Session.Tick] take the world on towards a time, at so many simulated seconds
// for each real one, or as fast as it can for 0.
func (s *Session) Play(speed float64, until sim.Time) {
	p := &s.pace
	p.playing, p.speed, p.until, p.since = true, speed, until, s.clock()
}

func pause(c *Client, _ none) (any, error) {
	c.pace.playing = false
	return c.state(), nil
}

func step(c *Client, _ none) (any, error) {
	c.pace.playing = false
	c.past.branches++ // an edit is no event
	err := c.inside.Step()
	return c.state(), err
}

// Tick does a short turn of the work that has fallen due, such as playing, and returns how
// long it is until there is more. It may be called at any time, and never panics.
func (s *Session) Tick() time.Duration {
	if s.run == nil {
		return rest
	}
	switch s.work(); {
	case !s.pace.playing || s.ended():
		return rest
	case s.pace.behind:
		return 0
	}
	return turn
}

// Close stops whatever the session does by itself.
func (s *Session) Close() {
	s.pace.playing = false
	s.study.cancel()
}

func (s *Session) work() {
	var bug error
	defer func() {
		if bug != nil {
			s.pace.playing, s.edits.problem = false, coded(Internal, bug)
		}
	}()
	defer rescue(&bug)
	s.followEdits()
	s.keepPace()
}

// keepPace plays for a turn. Time that the run cannot make up in that is not owed later.
func (s *Session) keepPace() {
	p, now := &s.pace, s.clock()
	if !p.behind {
		p.leisure += now - p.ticked
	}
	if p.ticked, p.behind = now, false; !p.playing || s.run.Err() != nil { // a failed run plays on once it is mended
		return
	}
	end := max(min(p.until, s.built.Until), s.run.Now())
	goal := end
	if p.speed > 0 {
		due := sim.Seconds(min(now-p.since, time.Second).Seconds() * p.speed)
		goal = s.run.Now() + min(due, end-s.run.Now())
	}
	p.since, p.behind = now, !s.pass(goal, now+turn)
	if s.run.Err() == nil && !p.behind && (s.run.Now() >= end || s.world.Stopped()) {
		p.playing = false // one that has only run out of events plays on if it is given input
	}
}

// playable reports whether time is to pass when nothing is pending, since input may come.
func (s *Session) playable() bool { return len(s.built.View.Inputs) > 0 }

// ended reports whether playing would take the run no further.
func (s *Session) ended() bool {
	waits := s.playable() && s.run.Now() < s.built.Until || s.run.Now() < s.past.horizon
	return s.run.Err() != nil || s.world.Stopped() || s.run.Done() && !waits
}

// pass takes the run towards a time in short slices, between which it marks and samples it.
// It reports false if the clock reached the deadline first.
func (s *Session) pass(goal sim.Time, deadline time.Duration) bool {
	for s.sample(); ; {
		began, next := s.clock(), s.nextStop(goal)
		if next == sim.Forever { // nothing is pending, and there is no end to wait for
			return true
		}
		err := s.reach(next)
		took := s.clock() - began
		if s.pace.fitSlice(took, s.run.Now()); err != nil {
			return true
		}
		s.mark(took)
		if s.sample(); next >= goal || s.run.Now() < next || s.world.Stopped() {
			return true
		} else if s.clock() >= deadline {
			return false
		}
	}
}

func (s *Session) nextStop(goal sim.Time) sim.Time {
	now, event := s.run.Now(), s.inside.Next()
	if event == sim.Forever && goal == sim.Forever {
		return sim.Forever
	}
	next := min(goal, max(now+s.pace.slice, event))
	if due := s.series.next; due > now {
		return min(next, due)
	}
	return next
}

// reach runs to a time. A run that nobody plays ends with its last event, as folk run's does.
func (s *Session) reach(t sim.Time) (err error) {
	before := s.run.Events()
	if t <= s.built.Until && (s.playable() || t <= s.past.horizon) {
		err = s.run.Advance(t - s.run.Now())
	} else {
		err = s.run.RunUntil(t)
	}
	s.pace.events += s.run.Events() - before
	s.past.horizon = max(s.past.horizon, s.run.Now())
	return err
}

// fitSlice adapts the slice to how long the last took. It stays a small part of the run so
// far, lest a busy morning come as one slice after a quiet night.
func (p *pace) fitSlice(took time.Duration, now sim.Time) {
	if took > 2*time.Millisecond {
		p.slice /= 2
	} else if took < time.Millisecond {
		p.slice = min(2*p.slice+1, now/256+sim.Millisecond)
	}
}
