package protocol

import (
	"slices"
	"sort"
	"time"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

const (
	// markEvery is the least work between marks, and so about what going back costs.
	markEvery = 20 * time.Millisecond
	// Every second mark is dropped when there are more than these.
	maxMarks     = 512
	maxMarkBytes = 128 << 20
)

// A history is what it takes to go back to any moment of a run: marks to replay from.
type history struct {
	marks []scenario.Mark // in order; the first is where the session took the run over
	// horizon is the latest time that the run has reached.
	horizon  sim.Time
	unmarked time.Duration // the work since the last mark
	marking  ration
	branches int // counts the times that the run may have had input
}

// branch forgets what followed the present, if the run has been wound back to it.
func (s *Session) branch() {
	h, now := &s.past, s.run.Now()
	if now < h.horizon {
		s.inside.Forget(h.horizon)
		s.series.cut(now)
	}
	// A mark of this very moment may have been made after input that is now forgotten.
	h.marks = h.marks[:1+len(slices.DeleteFunc(h.marks[1:], func(m scenario.Mark) bool { return m.Time >= now }))]
	h.horizon, h.branches = now, h.branches+1
}

// before returns the place of the last mark that is not after a time, or 0.
func (h *history) before(t sim.Time) int {
	return max(sort.Search(len(h.marks), func(i int) bool { return h.marks[i].Time > t })-1, 0)
}

// mark follows some work, and keeps the present if enough has been done since the last mark.
func (s *Session) mark(work time.Duration) {
	h, began := &s.past, s.effort()
	if h.unmarked += work; h.unmarked < markEvery || h.marking.wait(forMarking, began) > 0 {
		return
	}
	m, err := s.inside.Mark()
	if i := h.before(m.Time); err == nil && h.marks[i].Time < m.Time { // with no mark, going back only takes longer
		h.marks = slices.Insert(h.marks, i+1, m)
		h.thin()
	}
	h.unmarked = 0
	h.marking.spend(forMarking, began, s.effort())
}

func (h *history) thin() {
	size := 0
	for _, m := range h.marks {
		size += len(m.State)
	}
	if len(h.marks) > maxMarks || size > maxMarkBytes {
		i := 0
		h.marks = slices.DeleteFunc(h.marks, func(scenario.Mark) bool { i++; return i%2 == 0 })
	}
}

func seek(c *Client, args struct {
	Time seconds `json:"time"`
}) (any, error) {
	err := c.goTo(sim.Time(args.Time))
	return c.state(), err
}

// goTo takes the run to the end of a moment, or of the nearest one that it has been through.
func (s *Session) goTo(t sim.Time) error {
	h := &s.past
	t = min(max(t, h.marks[0].Time), h.horizon)
	if m := h.marks[h.before(t)]; t < s.run.Now() || m.Time > s.run.Now() || s.run.Err() != nil {
		if err := s.forkAt(m); err != nil {
			return err
		}
	}
	s.pass(t, whenever)
	s.pace.since = s.clock()
	return s.run.Err()
}

func (s *Session) forkAt(m scenario.Mark) error {
	fork, err := s.inside.Fork(m)
	if err == nil {
		s.live, s.past.unmarked, s.shadow = liveOf(fork.(*folkwork.Run)), 0, nil
	}
	return err
}
