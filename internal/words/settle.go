package words

import (
	"cmp"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

// A Use says what one of the map's sites is to a society.
type Use struct {
	Name     string
	District int
	Home     bool
	// Hosts are the types of the society's places that it can be.
	Hosts []string
}

// A resident is an agent with its person.
type resident struct {
	sim.Agent
	society.Person
}

// Household returns what a person shares with those of the same home, and nobody else.
func Household(p society.Person) int { return cmp.Or(p.Household, -int(p.ID)) }

// holdsSites tells the fields that settle fills from those that take the names of places.
func holdsSites(f *sim.Field) bool {
	t := f.Type()
	return f.Name() == "temple" && t.Form == sim.AgentForm || f.Name() == "clubs" && t.Elem != nil && t.Elem.Form == sim.AgentForm
}

func settle(s *Session, args arguments) lua.Value {
	k, f := s.kindArg(args, 0), s.folk()
	var residents []resident
	for a := range s.world.Agents(k.Kind) {
		if p, known := f.now().Person(f.personOf(a)); known && p.Living {
			residents = append(residents, resident{a, p})
		}
	}
	objects := make([]sim.Agent, len(s.spec.Uses)) // of the sites, by index
	for i := range objects {
		objects[i] = s.land.SiteObject(&s.spec.Place.Sites()[i])
	}
	s.t.Charge(10 * tieSteps * (len(residents) + len(objects)))
	s.write()
	set := func(r resident, name string, v sim.Value) {
		if field := k.fields[name]; field != nil {
			if err := field.Set(r.Agent, v); err != nil {
				s.t.Errorf("settle fills %s with sites, so change its type or its name: %v", name, err)
			}
		}
	}
	hosts, homes := host(f.now().Places(), s.spec.Uses, objects), house(residents, k.fields["home"], s.spec.Uses, objects)
	for _, r := range residents {
		clubs := sim.NewList()
		for _, club := range r.Clubs {
			if hosts[club].Alive() {
				s.check(clubs.Insert(clubs.Len()+1, hosts[club].Value()))
			}
		}
		set(r, "home", homes[Household(r.Person)].Value())
		set(r, "work", hosts[r.Attends].Value())
		set(r, "temple", hosts[r.Temple].Value())
		set(r, "clubs", sim.ValueOf(clubs))
	}
	return lua.Value{}
}

// host finds a site for each place: one of its own name, or else each in turn of those that
// can be it. Those of its district come first.
func host(places []society.Place, uses []Use, objects []sim.Agent) map[society.PlaceID]sim.Agent {
	type group struct {
		typ      string
		district int
	}
	const anywhere = -1
	able, turns, hosts := map[group][]int{}, map[group]int{}, map[society.PlaceID]sim.Agent{}
	for i, use := range uses {
		for _, typ := range use.Hosts {
			for _, g := range []group{{typ, use.District}, {typ, anywhere}} {
				if objects[i].Alive() {
					able[g] = append(able[g], i)
				}
			}
		}
	}
	for _, place := range places {
		g := group{place.Type, place.District}
		if able[g] == nil {
			g.district = anywhere
		}
		if sites := able[g]; sites != nil {
			n := slices.IndexFunc(sites, func(i int) bool { return strings.EqualFold(uses[i].Name, place.Name) })
			if n < 0 {
				n = turns[g] % len(sites)
				turns[g]++
			}
			hosts[place.ID] = objects[sites[n]]
		}
	}
	return hosts
}

// house finds a home for each household: one that a member has and no earlier household has
// kept, or else an empty one, in its district if it can be. When none is empty, households
// share each in turn.
func house(residents []resident, present *sim.Field, uses []Use, objects []sim.Agent) map[int]sim.Agent {
	var all []sim.Agent
	free, nearby, homes := map[sim.Agent]bool{}, map[int][]sim.Agent{}, map[int]sim.Agent{}
	for i, use := range uses {
		if home := objects[i]; use.Home && home.Alive() {
			all, free[home], nearby[use.District] = append(all, home), true, append(nearby[use.District], home)
		}
	}
	anywhere, shared := all, 0
	empty := func(homes []sim.Agent) (sim.Agent, []sim.Agent) {
		if i := slices.IndexFunc(homes, func(home sim.Agent) bool { return free[home] }); i >= 0 {
			return homes[i], homes[i+1:]
		}
		return sim.Agent{}, nil
	}
	for _, choose := range []func(r resident) sim.Agent{
		func(r resident) (home sim.Agent) {
			if present != nil && free[present.Get(r.Agent).Agent()] {
				home = present.Get(r.Agent).Agent()
			}
			return home
		},
		func(r resident) (home sim.Agent) { home, nearby[r.District] = empty(nearby[r.District]); return home },
		func(resident) (home sim.Agent) { home, anywhere = empty(anywhere); return home },
		func(resident) sim.Agent { shared++; return all[(shared-1)%len(all)] },
	} {
		for _, r := range residents {
			if household := Household(r.Person); all != nil && !homes[household].Alive() {
				homes[household] = choose(r)
				free[homes[household]] = false
			}
		}
	}
	return homes
}
