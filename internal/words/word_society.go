package words

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

// What a society's work costs, for a callback's budget.
const (
	matchSteps  = 20      // to test one person
	querySteps  = 1000    // to read a query
	tieSteps    = 200     // to describe one person, or list their ties
	yearSteps   = 1000    // for one person to live a year
	changeSteps = 100_000 // to make up a life, or end one
	changeBytes = 2000
)

func societyWords() []word {
	return []word{{
		usage: "spawn_people(kind, query?)", effect: acts,
		doc: "Spawns an agent for each person that a query finds, or in a list, unless they have one. Fields named after attributes are filled in. Returns a list of the new agents.",
		run: spawnPeople,
	}, {
		usage: "refresh_people(kind)", effect: acts,
		doc: "Fills in those fields again for all of a kind whose person is living, as after `pass_years`.",
		run: func(s *Session, args arguments) lua.Value {
			k, f := s.kindArg(args, 0), s.folk()
			s.fillAll(k, slices.DeleteFunc(slices.Collect(s.world.Agents(k.Kind)), func(a sim.Agent) bool { return !f.now().Alive(f.personOf(a)) }))
			return lua.Value{}
		},
	}, {
		usage: "link_ties(network, relation?, …)", effect: acts,
		doc: "Links each agent that has a person to the agents of their ties, or of those of the given relations. A link's weight is the tie's strength.",
		run: linkTies,
	}, {
		usage: "agent_of(person)", effect: reads,
		doc: "The person's agent, or nil. The other way is `agent.person`. An agent may stand for its person in all of these words.",
		run: func(s *Session, args arguments) lua.Value {
			if lua.Arg(args, 0).IsNil() {
				return lua.Value{}
			}
			return s.agentValue(s.folk().agents[s.personArg(args, 0)])
		},
	}, {
		usage: "person_by_id(id)", effect: reads,
		doc: "The person with that id, or nil. A configuration's own characters come first, from 1.",
		run: func(s *Session, args arguments) lua.Value {
			if id := s.t.CheckNumber(args, 0); id >= 1 && id <= math.MaxInt32 && s.folk().now().Known(society.ID(id)) {
				return s.personValue(society.ID(id))
			}
			return lua.Value{}
		},
	}, {
		usage: "find_people(query?)", effect: reads,
		doc: "A list of the living who match a query such as `\"career = smith, age > 30\"`, in id order.",
		run: func(s *Session, args arguments) lua.Value { return s.listPeople(s.findPeople(args, 0), nil) },
	}, {
		usage: "related(person, relation?, query?)", effect: reads,
		doc: "A list of a living person's ties who match a query: partner, kin, and then friends from the closest. The relation is `anyone` by default.",
		run: func(s *Session, args arguments) lua.Value {
			return s.listPeople(s.folk().now().Among(s.personArg(args, 0), s.t.OptString(args, 1, "anyone"), s.queryArg(args, 2)))
		},
	}, {
		usage: "matches(person, query)", effect: reads,
		doc: "Whether `find_people` would find the person.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.CheckString(args, 1)
			found, err := s.folk().now().Matches(s.personArg(args, 0), s.queryArg(args, 1))
			s.check(err)
			return lua.Bool(found)
		},
	}, {
		usage: "tie_between(person, other)", effect: reads,
		doc: "What the other is to the person, the tie's strength from 0 to 1, and the year it began; or nil.",
		run: func(s *Session, args arguments) lua.Value {
			ties, other := s.tiesOf(s.personArg(args, 0)), s.personArg(args, 1)
			if i := slices.IndexFunc(ties, func(t society.Tie) bool { return t.Other == other }); i >= 0 {
				return s.t.Return(s.intern(ties[i].Kind), lua.Number(ties[i].Strength), integer(ties[i].Since))
			}
			return lua.Value{}
		},
	}, {
		usage: "shares_of(trait)", effect: reads,
		doc: "A table from each value of a trait, as text, to the share of the living who have it, the commonest first.",
		run: func(s *Session, args arguments) lua.Value {
			town := s.folk().now()
			s.t.Charge(matchSteps * town.Len())
			shares, err := town.Shares(s.t.CheckString(args, 0))
			s.check(err)
			table := s.t.NewTable(0, len(shares))
			for _, share := range shares {
				s.t.RawSet(table, lua.String(share.Value), lua.Number(share.Share))
			}
			return table.Value()
		},
	}, {
		usage: "life_story(person)", effect: reads,
		doc: "The person's life, as lines of text.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Charge(changeSteps)
			story := s.folk().now().Story(s.personArg(args, 0)).String()
			s.t.Allocate(len(story))
			return lua.String(story)
		},
	}, {
		usage: "memories(person)", effect: reads,
		doc: "The same as a list of moments, each with its `year`, `age` and `text`, and the text as they would have `said` it.",
		run: func(s *Session, args arguments) lua.Value {
			s.t.Charge(changeSteps)
			list, add := s.list(0)
			for _, m := range s.folk().now().Story(s.personArg(args, 0)).Moments {
				s.t.Allocate(2 * len(m.Text))
				add(s.tableOf(item{"year", integer(m.Year)}, item{"age", integer(m.Age)},
					item{"text", lua.String(m.Text)}, item{"said", lua.String(m.Said())}))
			}
			return list
		},
	}}
}

func societyChanges() []word {
	return []word{{
		usage: "add_person(traits?)", effect: acts,
		doc: "Adds someone to the society, such as `{name = \"Ann Lee\", age = 30}`, and returns them. What is not given is drawn.",
		run: func(s *Session, args arguments) lua.Value {
			added, _ := s.change(change{verb: adding, people: []society.Traits{s.traitsArg(args, 0)}})
			return added
		},
	}, {
		usage: "add_couple(traits?, traits?)", effect: acts,
		doc: "Adds two people who are married to each other, and returns both.",
		run: func(s *Session, args arguments) lua.Value {
			return s.t.Return(s.change(change{verb: adding, people: []society.Traits{s.traitsArg(args, 0), s.traitsArg(args, 1)}}))
		},
	}, {
		usage: "kill_person(person)", effect: acts,
		doc: "Ends a life, with its ties. Their agent stays until it is removed.",
		run: func(s *Session, args arguments) lua.Value {
			s.change(change{verb: killing, who: s.personArg(args, 0)})
			return lua.Value{}
		},
	}, {
		usage: "expand_person(person)", effect: acts,
		doc: "In the ego model, makes the parents, siblings and friends of someone.",
		run: func(s *Session, args arguments) lua.Value {
			s.change(change{verb: expanding, who: s.personArg(args, 0)})
			return lua.Value{}
		},
	}, {
		usage: "pass_years(n)", effect: acts,
		doc: "Has the society live n more years, in no time of the run's. Agents, their fields and networks stay as they are.",
		run: func(s *Session, args arguments) lua.Value {
			years := s.wholeArg(args, 0)
			if years < 0 {
				s.t.ArgErrorf(0, "the years cannot be negative")
			}
			for range years {
				s.t.Charge(yearSteps * s.folk().now().Len())
				s.change(change{verb: passingYear})
			}
			return lua.Value{}
		},
	}}
}

func (s *Session) queryArg(args arguments, i int) string {
	query := s.t.OptString(args, i, "")
	s.t.Charge(querySteps + querySteps*len(query)/10)
	return query
}

func (s *Session) findPeople(args arguments, i int) []society.ID {
	town, query := s.folk().now(), s.queryArg(args, i)
	s.t.Charge(matchSteps * town.Len() * (1 + len(query)/20))
	ids, err := town.Find(query)
	s.check(err)
	return ids
}

func (s *Session) tiesOf(id society.ID) []society.Tie {
	ties := s.folk().now().Ties(id)
	s.t.Charge(tieSteps + entrySteps*len(ties))
	return ties
}

// peopleArg reads a query, a list of persons, or one person.
func (s *Session) peopleArg(args arguments, i int) (ids []society.ID) {
	switch v := lua.Arg(args, i); v.TypeName() {
	case "nil", "string":
		return s.findPeople(args, i)
	case "table":
		s.each(v, func(n int, item lua.Value) {
			if ids = append(ids, s.personIn(item)); ids[n] == 0 {
				s.t.ArgErrorf(i, "item %d is %s, not a person", n+1, describe(item))
			}
		})
		return ids
	}
	return []society.ID{s.personArg(args, i)}
}

func spawnPeople(s *Session, args arguments) lua.Value {
	k, f := s.kindArg(args, 0), s.folk()
	var agents []sim.Agent
	for _, id := range s.peopleArg(args, 1) {
		if !f.agents[id].Alive() {
			s.t.Keep(entryBytes)
			agents = append(agents, s.spawn(k))
			f.bind(agents[len(agents)-1], id)
		}
	}
	s.fillAll(k, agents)
	return s.agentList(agents)
}

func (s *Session) fillAll(k *kind, agents []sim.Agent) {
	s.write()
	for _, field := range k.Fields() {
		if s.persons.attributes[field.Name()] != nil && !holdsSites(field) {
			s.fill(field, agents)
		}
	}
}

// fill sets a field from the attribute of its name. A relative becomes their agent.
func (s *Session) fill(field *sim.Field, agents []sim.Agent) {
	f, key := s.folk(), s.intern(field.Name())
	for _, a := range agents {
		v := s.attribute(f.personOf(a), key)
		if relative := s.personIn(v); relative != 0 {
			v = s.agentValue(f.agents[relative])
		}
		if v.IsNil() && field.Type().Form != sim.AgentForm {
			continue
		} else if err := field.Set(a, s.store(v)); err != nil {
			s.t.Errorf("spawn_people fills a field from the attribute of the same name, so change its type or its name: %v", err)
		}
	}
}

func linkTies(s *Session, args arguments) lua.Value {
	links, f := s.linksArg(args), s.folk()
	var relations []string
	for i := 1; i < max(len(args), 2); i++ {
		relations = append(relations, s.t.OptString(args, i, "anyone"))
		s.check(society.CheckRelation(relations[i-1]))
	}
	s.t.Charge(s.world.Count(nil))
	for a := range s.world.Agents(nil) {
		for _, tie := range s.tiesOf(f.personOf(a)) {
			if other := f.agents[tie.Other]; other.Alive() && slices.ContainsFunc(relations, tie.Is) {
				s.t.Keep(linkBytes)
				links.Link(a, other, tie.Strength)
			}
		}
	}
	return lua.Value{}
}

func (s *Session) traitsArg(args arguments, i int) society.Traits {
	traits := society.Traits{}
	if lua.Arg(args, i).IsNil() {
		return traits
	}
	given := s.t.CheckContainer(args, i)
	for key, value := s.t.Next(given, lua.Value{}); !key.IsNil(); key, value = s.t.Next(given, key) {
		if kind := value.TypeName(); kind != "number" && kind != "string" {
			s.t.ArgErrorf(i, "%s must be a number or text, not %s", key.String(), describe(value))
		}
		traits[key.String()] = s.store(value).Any()
	}
	return traits
}

func (s *Session) change(c change) (first, second lua.Value) {
	s.t.Rows.Unsettled = true
	s.t.Charge(changeSteps)
	s.t.Keep(changeBytes)
	a, b, err := s.folk().apply(c)
	s.check(err)
	return s.personValue(a), s.personValue(b)
}
