package protocol

import (
	"time"

	"github.com/folkwork/folkwork/sim"
)

const (
	// turn is the longest that a session works by itself before it lets requests in.
	turn = 10 * time.Millisecond
	// rest is how long a session with nothing to do waits for its next tick.
	rest = 250 * time.Millisecond
)

// A pace is how a world plays by itself.
type pace struct {
	playing bool
	speed   float64       // simulated seconds for each real one
	since   time.Duration // when it last caught up
}

func paceOps() map[string]op {
	return map[string]op{
		"play": reads(play),
		"pause": reads(func(c *Client, _ none) (any, error) {
			c.pace.playing = false
			return c.state(), nil
		}),
	}
}

func play(c *Client, args struct {
	Speed float64 `json:"speed"`
}) (any, error) {
	if args.Speed <= 0 {
		return nil, Errorf(BadRequest, "a speed is simulated seconds for each real one, above 0")
	} else if c.options.Clock == nil {
		return nil, Errorf(Refused, "this host has no clock; use advance")
	}
	c.pace = pace{playing: true, speed: args.Speed, since: c.options.Clock()}
	return c.state(), nil
}

// Tick does a short turn of the work that has fallen due, such as playing, and returns how
// long it is until there is more. It may be called at any time, and never panics.
func (s *Session) Tick() time.Duration {
	p := &s.pace
	if s.run == nil || !p.playing {
		return rest
	}
	now := s.options.Clock()
	failure := s.Client().Advance((sim.Time(float64(min(now-p.since, rest).Microseconds()) * p.speed)).Seconds())
	p.since, p.playing = now, failure == nil && !s.run.Done()
	return turn
}

// Close stops whatever the session does by itself.
func (s *Session) Close() { s.pace.playing = false }
