// Package society makes up a population: people with traits, families, careers,
// dated histories and friends. It follows a thesis on generating societies for
// games, and makes a town in milliseconds and a million people in seconds.
//
// To make one, take a [Config] from [Preset] or [ReadConfig] and call [Generate].
//
//   - Read it with [Society.Person], [Society.Ties], [Society.History],
//     [Society.Story] and [Society.Summary].
//   - Search it with [Society.Find], [Society.Among] and [Society.Shares].
//   - Change it with [Society.Advance], [Society.Add], [Society.AddCouple],
//     [Society.Kill] and [Society.Expand].
//   - Keep it with [Society.Save] and [Load], or copy it with [Society.Clone].
//   - Replace any of its decisions with [Steps].
//
// One configuration and seed give the same society on every CPU and for any
// number of workers.
package society

import (
	"fmt"
	"iter"
	"slices"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// maxRecords bounds the living and the dead together.
const maxRecords = 12_000_000

// recordLimit is maxRecords, or less if attributes make each record larger.
func recordLimit(sp *spec.Spec) int {
	return maxRecords / (1 + (len(sp.Traits)-spec.FirstAttribute)/16)
}

// An ID names a person for good. IDs count from 1, and 0 is nobody. The
// characters of a configuration come first, in their order.
type ID int32

// A Society is a population in some year. Any number of goroutines may read one
// at once, but the methods that change it need it to themselves.
type Society struct {
	spec  *spec.Spec
	steps Steps
	seed  uint64

	founded, year int
	people        []*record // by ID
	unions        []union   // from 1
	places        []place   // those in the society's own town
	districts     []*district
	homes         int32 // the last household number used
	alive         int
	vitals        vitals

	// While it is being generated, a society is one of several parts.
	part, parts int

	work
}

// work is the state of the change in hand. Nothing in it outlasts the change.
type work struct {
	now   int // differs from year while a past is being made up
	rules *spec.Rules
	r     chance.Stream
	d     *district
	cast  *cast
	fault error // the first, from Steps or from a limit
	scratch
}

// scratch is memory kept only to spare the collector.
type scratch struct {
	weights []float64
	singles [][]*record
	rosters [][]member
	picked  []*record
	// What a district was built in, before it was packed, serves for the next.
	spareRecords []*record
	spareUnions  []union
}

// blankRecord returns a zero record, whose lists have room to grow.
func (s *scratch) blankRecord() *record {
	if len(s.spareRecords) == 0 {
		return &record{spans: make([]span, 0, 16)}
	}
	p := s.spareRecords[0]
	s.spareRecords = s.spareRecords[1:]
	*p = record{ties: p.ties[:0], spans: p.spans[:0], children: p.children[:0], unions: p.unions[:0]}
	return p
}

// A district is the people among whom someone looks for a partner, and the
// places they use. Keeping it small keeps a year's work within the CPU's cache.
type district struct {
	index  int32
	wanted int // the size that migration holds it to, or 0
	plan   int // it has places for at least this many

	living            []ID // in order, with some who have just gone
	people            int
	heritages, faiths []int
	careers           []int       // openings filled
	places            [][]PlaceID // by venue
}

func newSociety(sp *spec.Spec, seed uint64, year int) *Society {
	s := &Society{spec: sp, seed: seed, founded: year, year: year, parts: 1, people: []*record{nil}, unions: []union{{}}}
	s.now = year
	return s
}

// recount derives each district's lists and counts from the records.
func (s *Society) recount() {
	s.alive = 0
	for i, old := range s.districts {
		s.districts[i] = &district{
			index: int32(i), wanted: old.wanted, plan: old.plan,
			heritages: make([]int, len(s.spec.Heritages.Names)),
			faiths:    make([]int, len(s.spec.Faiths.Names)),
			careers:   make([]int, len(s.spec.Careers)),
			places:    make([][]PlaceID, len(s.spec.Venues)),
		}
	}
	for _, p := range s.people[1:] {
		if p.living() {
			s.count(p, 1)
		}
	}
	for i, pl := range s.places {
		d := s.districts[pl.district]
		s.places[i].ordinal = int32(len(d.places[pl.venue]))
		d.places[pl.venue] = append(d.places[pl.venue], s.firstPlace()+PlaceID(i))
	}
}

// count enters a person in their district's counts, or with -1 takes them out.
func (s *Society) count(p *record, n int) {
	d := s.districts[p.district]
	if n > 0 {
		d.living = append(d.living, p.id)
	}
	s.alive += n
	d.people += n
	d.heritages[p.heritage] += n
	d.faiths[p.faith] += n
	if p.is(inCareer) {
		d.careers[p.career-1] += n
	}
}

// begin readies a change to one district, which draws from a stream of its own.
func (s *Society) begin(d *district, task string, n int) {
	s.d, s.now = d, s.year
	s.r = chance.New(s.seed).Named(task).Split(uint64(s.part) + uint64(d.index)).Split(uint64(n))
	s.rules = s.spec.RulesAt(s.year, s.alive*s.parts)
}

// finish ends a change and returns what went wrong in it.
func (s *Society) finish() error {
	err := s.fault
	s.work = work{now: s.year, scratch: s.scratch}
	return err
}

func (s *Society) fail(format string, args ...any) {
	if s.fault == nil {
		s.fault = fmt.Errorf(format, args...)
	}
}

// inDistrict yields the living of the district in hand, but none who arrive
// meanwhile.
func (s *Society) inDistrict(yield func(*record) bool) {
	for _, id := range s.d.living {
		if p := s.people[id]; p.living() && !yield(p) {
			return
		}
	}
}

// inAnyDistrict yields all the living, in time that does not grow with the dead.
func (s *Society) inAnyDistrict(yield func(*record) bool) {
	for _, d := range s.districts {
		for _, id := range d.living {
			if p := s.people[id]; p.living() && !yield(p) {
				return
			}
		}
	}
}

// Clone returns a copy that can be changed without changing s.
func (s *Society) Clone() *Society {
	c := *s
	c.work = work{now: s.year}
	c.people = append([]*record{nil}, pack(s.people[1:])...)
	c.unions, c.places, c.districts = slices.Clone(s.unions), slices.Clone(s.places), slices.Clone(s.districts)
	c.recount()
	return &c
}

// Year returns the present year.
func (s *Society) Year() int { return s.year }

// Town returns the name of the society's own town.
func (s *Society) Town() string { return s.spec.Towns[0] }

// Len returns the number of living people, wherever they live.
func (s *Society) Len() int { return s.alive }

// Known reports whether [Society.All] would yield an ID.
func (s *Society) Known(id ID) bool { return s.known(id) != nil }

// Alive reports whether [Society.Living] would yield an ID.
func (s *Society) Alive(id ID) bool { return s.Known(id) && s.people[id].living() }

// Living yields the living, in order of ID.
func (s *Society) Living() iter.Seq[ID] { return s.ids((*record).living) }

// All yields everyone known, in order of ID: the living and, if the
// configuration keeps them, the dead and those who left for good.
func (s *Society) All() iter.Seq[ID] { return s.ids(s.remembered) }

func (s *Society) ids(wanted func(*record) bool) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for _, p := range s.people[1:] {
			if wanted(p) && !yield(p.id) {
				return
			}
		}
	}
}

func (s *Society) remembered(p *record) bool { return p.living() || s.spec.Rules.KeepDead }

// known returns the record of someone whom callers may see, or nil.
func (s *Society) known(id ID) *record {
	if id <= 0 || int(id) >= len(s.people) || !s.remembered(s.people[id]) {
		return nil
	}
	return s.people[id]
}

// shown returns id, or 0 for someone who is forgotten.
func (s *Society) shown(id ID) ID {
	if s.known(id) == nil {
		return 0
	}
	return id
}

func (s *Society) livingRecord(id ID) (*record, error) {
	if p := s.known(id); p != nil && p.living() {
		return p, nil
	}
	return nil, fmt.Errorf("no living person has the id %d", id)
}
