package belief

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Config says how minds work. Only Scan and Layers must be given.
type Config struct {
	// Scan is the time from one look around to the next.
	Scan int64
	// Gap is how late a scan may come, or how long a pair may go unseen, without
	// ending their channel.
	Gap      int64
	Calendar Calendar
	Layers   []LayerConfig
	// Interactions are F1. Every rule that holds gives its type, once in a scan.
	Interactions []Rule
	// Updates are F2, and list every type of interaction.
	Updates []Type
	Memory  Memory
	Hearsay Hearsay
}

// A LayerConfig describes a kind of relation.
type LayerConfig struct {
	Name string
	// HalfLife is how long a belief takes to fade by half. Zero means never.
	HalfLife int64
	// Faint is the strength below which a belief is forgotten, once it has faded
	// by half or more. Zero means 0.01.
	Faint float64
	// Limit bounds strengths on either side of zero. Zero means [MaxStrength].
	Limit float64
}

// A Rule reads a channel as an interaction. It is tried at each scan, with each of
// the two people as the actor. Fields left at zero ask nothing.
type Rule struct {
	Type string
	// MinMeetings counts the pair's channels that are remembered, this one included.
	MinScans, MinMeetings    int
	MinDuration, MaxDuration int64
	Days                     []time.Weekday
	Hours                    []Hours
	// Attitude is the actor's to the other, and Response the other's to the actor.
	Attitude, Response *Range
	// Once skips the rule if the actor has already shown its type in this channel.
	Once bool
}

// A Range includes both its ends, which may be infinite.
type Range struct{ Min, Max float64 }

func (r *Range) holds(x float64) bool { return r == nil || r.Min <= x && x <= r.Max }

// A Type is a kind of interaction, with what it does to the network.
type Type struct {
	Name    string
	Effects []Effect
}

// Types that every set of rules has. A [Config] may give the last two effects.
const (
	// Given is the cause of a belief that [Mind.Believe] made.
	Given = "given"
	// Confirmed and Contradicted are what a teller has done to the observer, when
	// the observer's own eyes agree or disagree with a claim.
	Confirmed    = "confirmed"
	Contradicted = "contradicted"
)

// An Effect adds to ties in one layer.
type Effect struct {
	Layer string
	// Forward is added to the tie from the actor to the other, Back to the tie the
	// other way, and Observer to the observer's own tie to the actor.
	Forward, Back, Observer float64
}

// Memory bounds a mind. With the defaults, which zero stands for, a full mind takes
// under 24 KB. A store that is full drops an eighth of what it holds: the faintest
// beliefs, or the channels seen longest ago.
type Memory struct {
	// Attention is how many contacts are noticed in a scan: 16, or Channels if fewer.
	Attention int
	// Channels is how many pairs have their latest channel remembered: 64.
	Channels int
	// Ties is how many ties are known at first hand: 192.
	Ties int
	// Rumours is how many ties are known by hearsay: 48.
	Rumours int
}

// Hearsay says how far others are believed. The zero value believes nobody.
type Hearsay struct {
	// Trust is the weight of a stranger's word, from 0 to 1.
	Trust float64
	// Layer, if set, moves trust with the hearer's tie to the teller: up to 1 at a
	// strength of Full, and down to 0 at minus Full. Zero for Full means 10.
	Layer string
	Full  float64
	// MaxHops is how many mouths a claim may pass through, up to 255. Zero means 255.
	MaxHops int
}

// A checker reports a Config's faults, each with the path of its key in YAML.
type checker func(path, message string)

func (fail checker) need(ok bool, path, format string, args ...any) {
	if !ok {
		fail(path, fmt.Sprintf(format, args...))
	}
}

func (fail checker) length(t int64, path string) {
	fail.need(t >= 0 && t <= maxLength, path, "a length of time must be from 0 to 1,000 years")
}

func (fail checker) within(x, low, high float64, path string) {
	fail.need(x >= low && x <= high, path, "%v is not from %v to %v", x, low, high)
}

func (fail checker) known(name string, names []string, noun, path string) {
	fail.need(slices.Contains(names, name), path, "unknown %s %q%s", noun, name, problem.Hint(name, names))
}

func (fail checker) fresh(name string, names []string, path string) {
	fail.need(name != "" && len(name) <= maxName, path, "a name must have from 1 to %d bytes", maxName)
	fail.need(!slices.Contains(names, name), path, "the name %q is taken", name)
}

// check reports every fault but a missing Scan, and returns the names of the layers
// and of the types.
func (c *Config) check(fail checker) (layers, types []string) {
	fail.length(c.Scan, "scan")
	fail.length(c.Gap, "gap")
	fail.length(c.Calendar.Day, "calendar.day")
	fail.need(len(c.Layers) > 0 && len(c.Layers) <= maxLayers, "layers", "there must be from 1 to %d layers", maxLayers)
	for i, l := range c.Layers[:min(len(c.Layers), maxLayers)] {
		path := fmt.Sprint("layers.", i)
		fail.fresh(l.Name, layers, path)
		fail.length(l.HalfLife, path+".half_life")
		fail.within(l.Faint, 0, MaxStrength, path+".faint")
		fail.within(l.Limit, 0, MaxStrength, path+".limit")
		layers = append(layers, l.Name)
	}
	types = c.checkUpdates(fail, layers)
	for i, rule := range c.Interactions {
		rule.check(fail, types, fmt.Sprint("interactions.", i))
	}
	fail.within(float64(c.Memory.Attention), 0, MaxMemory, "memory.attention")
	fail.within(float64(c.Memory.Channels), 0, MaxMemory, "memory.channels")
	fail.within(float64(c.Memory.Ties), 0, MaxMemory, "memory.ties")
	fail.within(float64(c.Memory.Rumours), 0, MaxMemory, "memory.rumours")
	fail.need(c.Memory.Attention <= c.Memory.Channels || c.Memory.Channels == 0, "memory.attention",
		"attention cannot be more than the %d channels", c.Memory.Channels)
	fail.within(c.Hearsay.Trust, 0, 1, "hearsay.trust")
	fail.within(c.Hearsay.Full, 0, MaxStrength, "hearsay.full")
	fail.within(float64(c.Hearsay.MaxHops), 0, math.MaxUint8, "hearsay.max_hops")
	if c.Hearsay.Layer != "" {
		fail.known(c.Hearsay.Layer, layers, "layer", "hearsay.layer")
	}
	return layers, types
}

func (c *Config) checkUpdates(fail checker, layers []string) (types []string) {
	types = []string{given: Given, confirmed: Confirmed, contradicted: Contradicted}
	listed := []string{Given}
	for i, t := range c.Updates {
		path := fmt.Sprint("updates.", i)
		fail.fresh(t.Name, listed, path)
		if listed = append(listed, t.Name); !slices.Contains(types, t.Name) {
			types = append(types, t.Name)
		}
		if len(types) > maxTypes {
			fail(path, fmt.Sprintf("there may be at most %d types of interaction", maxTypes-firstOwnType))
			break
		}
		for j, e := range t.Effects {
			path := fmt.Sprint(path, ".", j)
			fail.known(e.Layer, layers, "layer", path)
			for _, amount := range []float64{e.Forward, e.Back, e.Observer} {
				fail.within(amount, -MaxStrength, MaxStrength, path)
			}
		}
	}
	return types
}

func (r *Rule) check(fail checker, types []string, path string) {
	own := types[firstOwnType:]
	fail.need(slices.Contains(own, r.Type), path+".type", "the type %q is not under updates%s", r.Type, problem.Hint(r.Type, own))
	fail.within(float64(r.MinScans), 0, math.MaxInt32, path+".min_scans")
	fail.within(float64(r.MinMeetings), 0, math.MaxInt32, path+".min_meetings")
	fail.length(r.MinDuration, path+".min_duration")
	fail.length(r.MaxDuration, path+".max_duration")
	fail.need(r.MaxDuration == 0 || r.MaxDuration >= r.MinDuration, path+".max_duration", "max_duration is below min_duration")
	for _, day := range r.Days {
		fail.within(float64(day), 0, 6, path+".days")
	}
	for _, h := range r.Hours {
		fail.need(min(h.From, h.To) >= 0 && max(h.From, h.To) <= Day && h.From != h.To && h != Hours{Day, 0},
			path+".hours", "hours must run from one time of day to another")
	}
	fail.need(r.Attitude == nil || r.Attitude.Min <= r.Attitude.Max, path+".attitude", "max is below min")
	fail.need(r.Response == nil || r.Response.Min <= r.Response.Max, path+".response", "max is below min")
}
