package tactics

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"github.com/folkwork/folkwork/terrain"
)

// A Stance is what somebody is to an observer.
type Stance uint8

// The stances.
const (
	Prey Stance = iota
	Aggressor
	Ally
	// Protector is an enemy of the observer's aggressors.
	Protector
)

// String gives the stance's name in lower case.
func (s Stance) String() string {
	if s > Protector {
		return "stance " + strconv.Itoa(int(s))
	}
	return [...]string{"prey", "aggressor", "ally", "protector"}[s]
}

// A Mark is somebody on an influence map. Its weight is zero or more.
type Mark struct {
	Stance Stance
	At     terrain.Vec
	Weight float64
}

// Weigh returns the weight of somebody's mark, from 0 to 2, given the observer's strength
// and theirs. Equals weigh 1. Prey weighs more the weaker it is, and others the stronger.
func Weigh(s Stance, mine, theirs float64) float64 {
	if !(mine+theirs > 0) {
		return 1
	} else if s == Prey {
		theirs, mine = mine, theirs
	}
	return 2 * theirs / (mine + theirs)
}

// An Influence map says how good each place is for one observer. It is a sum over its
// marks, so it takes no room for the places themselves.
type Influence struct {
	Marks []Mark
	// Reach is the distance over which a mark falls evenly to nothing.
	Reach float64
	// Unseen, unless nil, gives what a place is worth for not having been seen lately.
	Unseen func(terrain.Vec) float64
}

// Felt returns how strong a mark is at a point.
func (m Influence) Felt(mark Mark, at terrain.Vec) float64 {
	return float64(mark.Weight * max(0, 1-mark.At.Distance(at)/m.Reach))
}

// Sum returns the strength of all marks of one stance at a point.
func (m Influence) Sum(s Stance, at terrain.Vec) (sum float64) {
	for _, mark := range m.Marks {
		if mark.Stance == s {
			sum += m.Felt(mark, at)
		}
	}
	return sum
}

// Danger is what is left of the aggressors' strength at a point, once their enemies' is
// taken off.
func (m Influence) Danger(at terrain.Vec) float64 {
	threat := m.Sum(Aggressor, at)
	if threat == 0 {
		return 0
	}
	return max(0, threat-m.Sum(Protector, at))
}

// At returns the worth of a point: prey, allies and novelty, less danger.
func (m Influence) At(at terrain.Vec) float64 {
	worth := m.Sum(Prey, at) + m.Sum(Ally, at) - m.Danger(at)
	if m.Unseen != nil {
		worth += m.Unseen(at)
	}
	return worth
}

// MaxVisits is how many zones a [Seen] keeps.
const MaxVisits = 256

// Seen remembers when zones were last seen, ordered by row and column. When it is full
// it drops the one seen longest ago.
type Seen []Visit

// A Visit is the time at which the zone with some first tile was last seen.
type Visit struct {
	Zone image.Point
	Time float64
}

func (s Seen) find(at terrain.Vec) (zone image.Point, i int, found bool) {
	zone = zoneOf(tileOf(at))
	i, found = slices.BinarySearchFunc(s, zone, func(v Visit, zone image.Point) int {
		if v.Zone.Y != zone.Y {
			return v.Zone.Y - zone.Y
		}
		return v.Zone.X - zone.X
	})
	return zone, i, found
}

// See notes that the zone of a point is in view.
func (s *Seen) See(at terrain.Vec, now float64) {
	zone, i, found := s.find(at)
	if found {
		(*s)[i].Time = now
	} else if *s = slices.Insert(*s, i, Visit{zone, now}); len(*s) > MaxVisits {
		i = slices.Index(*s, slices.MinFunc(*s, func(a, b Visit) int { return cmp.Compare(a.Time, b.Time) }))
		*s = slices.Delete(*s, i, i+1)
	}
}

// Staleness rises evenly from 0, for a zone in view, to 1 after a span of time. It is 1
// for a zone never seen.
func (s Seen) Staleness(at terrain.Vec, now, span float64) float64 {
	if _, i, found := s.find(at); found {
		return min(1, (now-s[i].Time)/span)
	}
	return 1
}

// Merge takes in what another has seen more lately.
func (s *Seen) Merge(other Seen) {
	for _, v := range other {
		at := terrain.Centre(v.Zone)
		if _, i, found := s.find(at); !found || (*s)[i].Time < v.Time {
			s.See(at, v.Time)
		}
	}
}
