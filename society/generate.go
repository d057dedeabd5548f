package society

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// longestGenesis is how many years one couple's descendants have to reach the
// size wanted.
const longestGenesis = 2000

// Options say how to generate a society.
type Options struct {
	Seed uint64
	// Workers is how many districts are made at once; 0 means one for each CPU.
	// It has no effect on the result.
	Workers int
	Steps   Steps
	// Progress, if set, is told how many districts are done, one call at a time.
	Progress func(done, total int)
}

// Generate makes a society. It founds one as the model says, simulates the
// years of its history, adds the user's characters, and draws the friendships.
func Generate(ctx context.Context, config *Config, options Options) (*Society, error) {
	sp := config.spec
	rules := &sp.Rules
	size := cmp.Or(rules.People, rules.Founders.Singles+3*rules.Founders.Couples+len(sp.Pins))
	parts := make([]*Society, (size+rules.District-1)/rules.District)
	if rules.Model == spec.Genesis || rules.Model == spec.Ego {
		parts = make([]*Society, 1)
	} else if size*(1+rules.History/75) > recordLimit(sp) {
		return nil, fmt.Errorf("%d people with %d years of history would pass the limit of %d, living and dead", size, rules.History, recordLimit(sp))
	}
	characters := planCharacters(sp, options.Seed, len(parts))
	shares := shareOut(rules.People, characters.counts)

	var workers sync.WaitGroup
	var next atomic.Int64
	var mutex sync.Mutex
	done, faults := 0, make([]error, len(parts))
	for range min(cmp.Or(max(options.Workers, 0), runtime.GOMAXPROCS(0)), len(parts)) {
		workers.Go(func() {
			var memory scratch
			for i := int(next.Add(1) - 1); i < len(parts); i = int(next.Add(1) - 1) {
				s := newSociety(sp, options.Seed, rules.Year)
				s.steps, s.part, s.parts = options.Steps, i, len(parts)
				s.districts = []*district{{wanted: shares[i], plan: cmp.Or(shares[i], size/len(parts))}}
				s.scratch, s.unions = memory, append(memory.spareUnions, s.unions...)
				parts[i], faults[i] = s, s.build(ctx, characters)
				memory = s.compact()
				mutex.Lock()
				if done++; options.Progress != nil {
					options.Progress(done, len(parts))
				}
				mutex.Unlock()
			}
		})
	}
	workers.Wait()
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	s := merge(parts, characters)
	if rules.Model != spec.Ego {
		s.befriendInFaith(math.MinInt16)
	}
	return s, s.finish()
}

// shareOut splits a population among districts as evenly as their characters allow.
func shareOut(people int, least []int) []int {
	shares := make([]int, len(least))
	if people == 0 {
		return shares
	}
	for i, n := range least {
		shares[i], people = n, people-n
	}
	for level := 1; people > 0; level++ {
		for i := 0; i < len(shares) && people > 0; i++ {
			if shares[i] < level {
				shares[i], people = shares[i]+1, people-1
			}
		}
	}
	return shares
}

// build makes one district as a society of its own.
func (s *Society) build(ctx context.Context, characters *characters) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.recount()
	d, rules := s.districts[0], &s.spec.Rules
	if rules.Model == spec.Ego {
		s.begin(d, "characters", 0)
		s.addCharacters(characters)
		s.growOutward(ctx)
	} else {
		// The characters belong to the present, so history leaves room for them.
		wanted := d.wanted
		others := wanted - characters.counts[s.part]
		s.found(others)
		s.passHistory(ctx, others)
		s.begin(d, "characters", 0)
		if d.wanted = wanted; rules.People > 0 {
			s.migrate(others)
		}
		s.addCharacters(characters)
		s.befriend(slices.Clone(s.people[1:]), math.MinInt16)
	}
	return cmp.Or(ctx.Err(), s.finish())
}

// compact moves a finished district into as little memory as will hold it, and
// gives up the memory that it was built in.
func (s *Society) compact() scratch {
	left, loose := s.scratch, s.people[1:]
	s.people = append([]*record{nil}, pack(loose)...)
	left.spareRecords = append(loose, left.spareRecords...)
	left.spareUnions, s.unions = s.unions[:0], slices.Clone(s.unions)
	s.scratch = scratch{}
	return left
}

// aimFor sets the size that the district should have now, if it is to grow to a
// size by the present. A town that has grown is younger than one that has not.
func (s *Society) aimFor(size int) {
	rules := &s.spec.Rules
	if rules.Model != spec.Genesis {
		size = int(math.Ceil(float64(size) / fmath.Pow(1+rules.Growth, float64(rules.Year-s.year))))
	}
	s.districts[0].wanted = max(size, 0)
}

// found makes the first people, as long ago as history reaches.
func (s *Society) found(size int) {
	d, rules := s.districts[0], &s.spec.Rules
	if rules.Model == spec.Genesis {
		d.plan = 0
		s.begin(d, "founders", 0)
		c := &cast{town: ownTown}
		born := s.year - max(rules.Couples.Youngest, rules.Births.Youngest) - 2
		first := func(sex string) *record {
			p := s.castPerson(c, origin{born: born, sketch: spec.Sketch{{Trait: spec.Sex, Value: text(sex)}}})
			p.flags &^= sameSex
			return p
		}
		s.castUnion(c, first("female"), first("male"), s.year)
		s.recall(c)
		return
	}
	s.year -= rules.History
	s.founded = s.year
	s.aimFor(size)
	s.begin(d, "founders", 0)
	s.rules = s.spec.RulesAt(s.year, d.plan*s.parts)
	newCast := func(room int) *cast { return &cast{room: room, grown: s.rules.Founders.GrownChildren} }
	for d.people < d.wanted && s.fault == nil {
		c := newCast(d.wanted - d.people)
		s.castHousehold(c, s.founderAge())
		s.recall(c)
	}
	if rules.People == 0 {
		// The monadic model splits the couples up, and the dyadic pairs the singles.
		couples, singles := rules.Founders.Couples, rules.Founders.Singles
		if rules.Model == spec.Monadic {
			couples, singles = 0, singles+2*couples
		} else if rules.Model == spec.Dyadic {
			couples, singles = couples+(singles+1)/2, 0
		}
		for i := s.part; i < couples+singles && s.fault == nil; i += s.parts {
			c := newCast(math.MaxInt32)
			if p := s.castPerson(c, origin{born: s.year - s.founderAge()}); i < couples {
				s.castFamily(c, p)
			}
			s.recall(c)
		}
	}
	if rules.Model == spec.Monadic {
		s.court(true)
	}
}

func (s *Society) passHistory(ctx context.Context, size int) {
	d, rules := s.districts[0], &s.spec.Rules
	growing := rules.Model == spec.Genesis && rules.People > 0
	for years := 0; ctx.Err() == nil && s.fault == nil; years++ {
		switch {
		case growing && d.people >= size, !growing && years == rules.History:
			return
		case growing && (d.people == 0 || years == longestGenesis):
			s.fault = errors.New("the founders' line died out or stopped growing before it reached the size wanted; raise its births under changes")
			return
		}
		s.year++
		s.aimFor(size)
		s.begin(d, "year", s.year)
		s.passYear()
	}
}
