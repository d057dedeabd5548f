package words

import (
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/world"
)

func siteWords() []word {
	return onMap([]word{{
		usage: "site_at(agent)", effect: reads,
		doc: "The smallest site that an agent, or x, y, is in; or nil.",
		run: func(s *Session, args arguments) lua.Value {
			at, _ := s.pointArg(args, 0)
			return s.agentValue(s.land.SiteAt(at))
		},
	}, {
		usage: "indoors(agent)", effect: reads,
		doc: "Whether an agent, or x, y, is in a building.",
		run: func(s *Session, args arguments) lua.Value {
			at, _ := s.pointArg(args, 0)
			return lua.Bool(s.land.Indoors(at))
		},
	}, {
		usage: "occupants(site, kind?)", effect: reads,
		doc: "A list of those in a site, in id order. With no kind, objects are left out.",
		run: func(s *Session, args arguments) lua.Value {
			s.agents = s.land.Occupants(s.agents[:0], s.siteArg(args, 0), s.optKind(args, 1))
			return s.agentList(s.agents)
		},
	}, {
		usage: "door(site)", effect: reads,
		doc: "The tile outside a site's door, as x, y.",
		run: func(s *Session, args arguments) lua.Value { return s.point(s.siteArg(args, 0).Door, true) },
	}, {
		usage: "bounds(site)", effect: reads,
		doc: "A site's first and last tiles, as left, top, right, bottom.",
		run: func(s *Session, args arguments) lua.Value {
			area := s.siteArg(args, 0).Area
			return s.t.Return(integer(area.Min.X), integer(area.Min.Y), integer(area.Max.X-1), integer(area.Max.Y-1))
		},
	}, {
		usage: "random.spot(site)", effect: draws,
		doc: "A point in a site, as x, y, to `walk` to or `place` at.",
		run: func(s *Session, args arguments) lua.Value {
			return s.vector(s.land.RandomSpot(s.siteArg(args, 0), s.world.Random()))
		},
	}, {
		usage: "settle(kind)", effect: acts,
		doc: "Fills in the fields `home`, `work`, `temple` and `clubs` of a kind's agents with sites, to suit their persons. A household keeps a home that it has.",
		run: settle,
	}})
}

func (s *Session) siteArg(args arguments, i int) *world.Site {
	object := s.agentArg(args, i)
	site := s.land.Site(object)
	if site == nil {
		s.t.ArgErrorf(i, "%s is not a site of the map, or has been moved from it", object)
	}
	return site
}
