// Package belief gives each observer its own, possibly wrong, picture of who is what
// to whom: a directed network with several layers, built from what the observer
// sees and is told, and held in bounded memory.
//
// An observer scans its surroundings, and sees pairs of people in [Contact].
// Contact in one scan after another is a [Channel]. The first kind of rule, F1,
// reads a channel as an [Interaction] by either person. The second, F2, turns an
// interaction into an [Update] of ties.
//
//   - To set the rules, fill in a [Config], or use [ReadConfig] or [Preset], and call
//     [Compile]. [Rules.With] adds rules written in Go.
//   - To learn, make a [Mind] with [Rules.NewMind], and call [Mind.Observe],
//     [Mind.Witness] or [Mind.Believe].
//   - To talk, pass the [Claim] from [Mind.Tell], [Mind.Gossip] or [Mind.Lie] to
//     another's [Mind.Hear].
//   - To ask, call [Mind.Strength], [Mind.Beliefs] or [Mind.BeliefsAbout], and
//     [Mind.Evidence] for what lies behind a belief.
//   - To measure, give a [Truth] to [Mind.Score].
//
// Times and lengths are in microseconds. The same calls give the same bits on
// every CPU.
package belief

// Units of time.
const (
	Second = 1_000_000
	Minute = 60 * Second
	Hour   = 60 * Minute
	Day    = 24 * Hour
)

// Limits.
const (
	// MaxTime bounds times on either side of zero. It is some 73,000 years.
	MaxTime = 1 << 61
	// MaxStrength bounds strengths, and changes to them, on either side of zero.
	MaxStrength = 1e15
	// MaxMemory is the most that a field of [Memory] may be.
	MaxMemory = 1 << 23

	maxLength = 1000 * 365 * Day
	maxLayers = 32
	maxTypes  = 64
	maxName   = 100
)

// A Person is an id of the caller's choosing.
type Person uint32

// A Layer is a kind of relation, by its place in [Config.Layers].
type Layer uint8

// A Tie is what one person is to another, in one layer.
type Tie struct {
	From, To Person
	Layer    Layer
}
