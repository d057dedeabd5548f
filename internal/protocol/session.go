// Package protocol answers JSON requests about one world: running it, scrubbing it and
// looking into it. It has no network and reads no clock, so every host can wrap it.
// docs/protocol.md lists the requests.
//
// A [Session] holds the world. Each party to it has a [Client], which remembers what that
// party has been told.
package protocol

import (
	"io/fs"
	"time"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
	"github.com/folkwork/folkwork/world"
)

// Version changes only when a request or an answer loses or changes a meaning.
const Version = 1

// Options are what a host lends to a session. All may be zero.
type Options struct {
	// Find gives the scenario that a request names. Without it, a request cannot name one.
	Find func(name string) (Source, error)
	// Clock tells the time since any fixed moment, by which a session shares out its work.
	// Without it, an event counts as a microsecond. No run depends on it.
	Clock func() time.Duration
	// Effort tells how much CPU time the process has had, which on a busy machine is a fairer
	// measure of that work than the clock.
	Effort func() time.Duration
	// Limits are for every scenario and save that a request opens.
	Limits limit.Set
	// Watch has [Session.Tick] carry the world over to its files whenever they change.
	Watch bool
	// Workers is how many goroutines an estimate or a tuning may use. With none they are refused.
	Workers int
	// Yield is called between their runs, for a host with one thread to let others in.
	Yield func()
}

// A Source is where a scenario's files are: at a Path within FS, or if that is nil
// within the operating system's.
type Source struct {
	FS   fs.FS
	Path string
	folkwork.Settings
}

// A Session holds at most one world. It and its clients are for one goroutine at a time.
type Session struct {
	live
	options Options
	ops     map[string]op
	// source is nil for a world that came from a save.
	source  *Source
	past    history
	hosting hosting
	// patched is the scenario, if any, under which a save's past could not be replayed.
	patched *scenario.Scenario
	pace    pace
	// epoch counts the runs that it has taken over.
	epoch   int
	series  series
	edits   edits
	palette palette
	study   *study
}

// NewSession returns a session with no world.
func NewSession(options Options) *Session { return &Session{options: options, ops: allOps()} }

// Run returns the session's run, or nil. Requests may put another in its place.
func (s *Session) Run() *folkwork.Run { return s.run }

// Open starts a scenario in place of any other. If that fails, nothing changes.
func (s *Session) Open(source Source, seed uint64) error {
	sc, err := folkwork.LoadFS(source.FS, source.Path, source.Settings)
	if err == nil {
		err = s.adopt(sc.Start(seed))
	}
	if err == nil {
		s.source = &source
		s.noteFiles()
	}
	return err
}

// Adopt takes over a run, such as a resumed one, in place of any other.
func (s *Session) Adopt(run *folkwork.Run) error {
	err := s.adopt(run)
	if err == nil {
		s.source = nil
	}
	return err
}

// adopt makes a run the session's, with no past. If its setup fails, nothing changes.
func (s *Session) adopt(run *folkwork.Run) error {
	run.Listen(s.hosting.wanted())
	if _, err := run.Query("nil"); err != nil { // which has setup run
		return err
	}
	l := liveOf(run)
	origin, err := l.inside.Mark()
	if err != nil {
		return err
	}
	s.live, s.past = l, history{marks: []scenario.Mark{origin}, horizon: origin.Time}
	s.epoch, s.series, s.edits, s.palette = s.epoch+1, series{}, edits{}, palette{}
	return nil
}

// live is a run, with what lies behind its door.
type live struct {
	run    *folkwork.Run
	inside scenario.Running
	built  *scenario.Scenario
	files  *scenario.Files
	world  *sim.World
	lua    *words.Session
	// place and land are nil without a map.
	place *world.Place
	land  *world.Land
	// shadow replays the run, for those who ask about its past.
	shadow *shadow
	// alone is a society that there is in place of a run.
	alone *society.Society
}

func liveOf(run *folkwork.Run) live {
	l := live{run: run, inside: peek.Open(run)}
	l.built, l.files, l.world, l.lua = l.inside.Parts()
	if l.place = l.lua.Spec().Place; l.place != nil {
		l.land = l.place.In(l.world)
	}
	return l
}
