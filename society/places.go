package society

import (
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// A PlaceID names a town or a group for good. 0 is nowhere.
type PlaceID int32

// The first IDs follow from the configuration and take no memory: being out of
// work, each town, each faith as a whole, and each venue in each other town.
// The places of the society's own town come after those.
const (
	outOfWork PlaceID = 1 + iota
	ownTown
)

func (s *Society) firstFaith() PlaceID { return ownTown + PlaceID(len(s.spec.Towns)) }
func (s *Society) firstAway() PlaceID  { return s.firstFaith() + PlaceID(len(s.spec.Faiths.Names)) }
func (s *Society) firstPlace() PlaceID {
	return s.firstAway() + PlaceID((len(s.spec.Towns)-1)*len(s.spec.Venues))
}

// A place is somewhere in the society's own town where people meet.
type place struct {
	name            string
	venue, district int32
	ordinal         int32 // among the district's places of the same venue
}

// A Place is a town, or a group that people belong to. Groups form a tree: a
// Kind has Types, a Type has places, and a place has members in each year.
type Place struct {
	ID   PlaceID `json:"id"`
	Name string  `json:"name"`
	// Kind is neighbourhood, school, college, workplace, temple or club. In
	// histories and ties it may also be town, faith or unemployment.
	Kind string `json:"kind"`
	// Type is its name in the configuration. A temple's is its faith.
	Type string `json:"type"`
	Town string `json:"town"`
	// District is the part of a large society that it serves, from 0.
	District int `json:"-"`
}

// Place describes a place. For an unknown ID it returns the zero Place.
func (s *Society) Place(id PlaceID) Place {
	pl := Place{ID: id, Town: s.Town()}
	switch first := s.firstPlace(); {
	case id <= 0 || int(id-first) >= len(s.places):
		return Place{}
	case id == outOfWork:
		return Place{ID: id, Name: "out of work", Kind: "unemployment"}
	case id < s.firstFaith():
		return Place{ID: id, Name: s.townName(id), Kind: "town", Town: s.townName(id)}
	case id < s.firstAway():
		faith := s.spec.Faiths.Names[id-s.firstFaith()]
		return Place{ID: id, Name: faith, Kind: "faith", Type: faith, Town: pl.Town}
	case id < first:
		pl.Town = s.spec.Towns[1+int(id-s.firstAway())/len(s.spec.Venues)]
		pl.Name = pl.Town + " " + s.spec.Venues[s.venueOf(id)].Name
	default:
		pl.Name, pl.District = s.places[id-first].name, int(s.places[id-first].district)
	}
	venue := s.venueOf(id)
	pl.Kind, pl.Type = s.spec.Venues[venue].Kind, s.Config().typeOf(venue)
	return pl
}

// PlaceTypes returns each Type that the groups of a society can have.
func (c *Config) PlaceTypes() (types []string) {
	for venue := range c.spec.Venues {
		types = append(types, c.typeOf(venue))
	}
	return types
}

func (c *Config) typeOf(venue int) string {
	if faith := slices.Index(c.spec.Faiths.Temples, venue); faith >= 0 {
		return c.spec.Faiths.Names[faith]
	}
	return c.spec.Venues[venue].Name
}

// Places returns the groups of the society's own town, in order of ID.
func (s *Society) Places() []Place {
	places := make([]Place, len(s.places))
	for i := range places {
		places[i] = s.Place(s.firstPlace() + PlaceID(i))
	}
	return places
}

// Members returns who belonged to each place in a year, in order of ID.
func (s *Society) Members(year int) map[PlaceID][]ID {
	members := map[PlaceID][]ID{}
	for id := range s.All() {
		for _, sp := range s.people[id].spans {
			if int(sp.from) <= year && year < int(sp.to) && year <= s.year {
				members[sp.place] = append(members[sp.place], id)
			}
		}
	}
	return members
}

// townName is empty for someone who has no town yet.
func (s *Society) townName(town PlaceID) string {
	if town == 0 {
		return ""
	}
	return s.spec.Towns[town-ownTown]
}

// venueOf returns the venue that a place was made from, or -1.
func (s *Society) venueOf(id PlaceID) int {
	if first := s.firstPlace(); id >= first {
		return int(s.places[id-first].venue)
	} else if id >= s.firstAway() {
		return int(id-s.firstAway()) % len(s.spec.Venues)
	}
	return -1
}

// otherTown returns a town other than the society's own, if there is one.
func (s *Society) otherTown() PlaceID {
	if len(s.spec.Towns) == 1 {
		return ownTown
	}
	return ownTown + 1 + PlaceID(s.r.IntN(len(s.spec.Towns)-1))
}

// needed is how many places of a venue the district's size calls for.
func (s *Society) needed(venue int) int {
	serves := s.spec.Venues[venue].Serves
	return max(1, (max(s.d.people, s.d.plan)+serves/2)/serves)
}

// choosePlace picks a place of a venue in a town. Given a neighbourhood, it
// picks the one that serves it, so that neighbours keep meeting.
func (s *Society) choosePlace(venue int, town, neighbourhood PlaceID) PlaceID {
	if town != ownTown {
		return s.firstAway() + PlaceID(int(town-ownTown-1)*len(s.spec.Venues)+venue)
	}
	if s.cast != nil {
		if i := slices.IndexFunc(s.cast.haunts, func(id PlaceID) bool { return s.venueOf(id) == venue }); i >= 0 {
			return s.cast.haunts[i]
		}
	}
	n := s.needed(venue)
	i := s.r.IntN(n)
	if neighbourhood != 0 {
		ordinal := int64(s.places[neighbourhood-s.firstPlace()].ordinal)
		all := int64(s.needed(spec.Neighbourhoods))
		i = int((ordinal*int64(n) + int64(i)) / all % int64(n))
	}
	for len(s.d.places[venue]) <= i {
		s.open(venue)
	}
	return s.d.places[venue][i]
}

func (s *Society) open(venue int) {
	v, siblings := &s.spec.Venues[venue], s.d.places[venue]
	pl := place{venue: int32(venue), district: s.d.index, ordinal: int32(len(siblings))}
	if s.part == 0 && s.d.index == 0 && len(siblings) < len(v.Names) {
		pl.name = v.Names[len(siblings)]
	}
	recent := siblings[max(0, len(siblings)-100):]
	taken := func(id PlaceID) bool { return s.places[id-s.firstPlace()].name == pl.name }
	for try := 0; try < 10 && (pl.name == "" || slices.ContainsFunc(recent, taken)); try++ {
		if pl.name = s.spec.Streets.Draw(&s.r); venue != spec.Neighbourhoods {
			pl.name += " " + v.Name
		}
	}
	s.d.places[venue] = append(siblings, s.firstPlace()+PlaceID(len(s.places)))
	s.places = append(s.places, pl)
}
