package society

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/folkwork/folkwork/society/internal/spec"
)

var errDamaged = errors.New("the saved society is damaged")

// A codec writes or reads a society. One walk over the data serves for both, so
// the two cannot disagree. Writing never changes what it walks.
type codec struct {
	w   io.Writer
	out []byte

	r     *bufio.Reader // nil when writing
	texts map[string]string

	err error
}

func (c *codec) flush() {
	if c.err == nil {
		_, c.err = c.w.Write(c.out)
	}
	c.out = c.out[:0]
}

type integer interface {
	~int | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// within codes a number, and refuses to read one that is not from low to high.
func within[T integer](c *codec, x *T, low, high int64) {
	if c.r == nil {
		if c.out = binary.AppendVarint(c.out, int64(*x)); len(c.out) >= 1<<16 {
			c.flush()
		}
		return
	}
	n, err := binary.ReadVarint(c.r)
	if c.err != nil || err != nil || n < low || n > high || int64(T(n)) != n {
		n, c.err = low, errDamaged
	}
	*x = T(n)
}

func whole[T integer](c *codec, xs ...*T) {
	for _, x := range xs {
		within(c, x, math.MinInt64, math.MaxInt64)
	}
}

// below codes an index of something n long.
func below[T integer](c *codec, x *T, n int) { within(c, x, 0, int64(n-1)) }

func (c *codec) flag(b *bool) {
	n := count(*b)
	if below(c, &n, 2); c.r != nil {
		*b = n == 1
	}
}

func fraction[T float32 | float64](c *codec, x *T, low, high T) {
	bits := math.Float64bits(float64(*x))
	if whole(c, &bits); c.r != nil {
		if *x = T(math.Float64frombits(bits)); !(*x >= low && *x <= high) {
			c.err = errDamaged
		}
	}
}

func (c *codec) text(s *string) {
	n := len(*s)
	if below(c, &n, maxText); c.r == nil {
		c.out = append(c.out, *s...)
		return
	}
	// Names repeat, so each is kept once.
	if short, err := c.r.Peek(n); err == nil {
		if *s = c.texts[string(short)]; *s == "" {
			*s = string(short)
			c.texts[*s] = *s
		}
		_, _ = c.r.Discard(n) // it was peeked, so it is there
	} else if long, _ := io.ReadAll(io.LimitReader(c.r, int64(n))); len(long) == n {
		*s = string(long)
	} else {
		c.err = errDamaged
	}
}

// list codes the items of a slice after those it is known to start with.
func list[T any](c *codec, items *[]T, skip, most int, each func(*T)) {
	n := len(*items)
	if within(c, &n, int64(skip), int64(most)); c.r != nil && n > 0 {
		*items = make([]T, skip, min(n, 4096))
	}
	for i := skip; i < n && c.err == nil; i++ {
		if c.r != nil {
			*items = append(*items, *new(T))
		}
		each(&(*items)[i])
	}
}

func (c *codec) source(src *spec.Source) {
	for _, files := range []*[]spec.File{&src.Layers, &src.Files} {
		list(c, files, 0, 1000, func(f *spec.File) {
			c.text(&f.Name)
			c.text(&f.Text)
		})
	}
}

// state codes everything that the future depends on, apart from the configuration.
func (c *codec) state(s *Society) {
	whole(c, &s.seed)
	within(c, &s.founded, -spec.MaxYear, spec.MaxYear)
	within(c, &s.year, -spec.MaxYear, spec.MaxYear)
	below(c, &s.homes, math.MaxInt32)
	for age := range s.vitals.births {
		v := &s.vitals
		whole(c, &v.births[age], &v.lived[female][age], &v.lived[male][age], &v.died[female][age], &v.died[male][age])
	}
	list(c, &s.districts, 0, spec.MaxPeople/250, func(d **district) {
		if c.r != nil {
			*d = new(district)
		}
		below(c, &(*d).wanted, maxRecords)
		below(c, &(*d).plan, maxRecords)
	})
	list(c, &s.places, 0, maxRecords, func(pl *place) {
		c.text(&pl.name)
		below(c, &pl.venue, len(s.spec.Venues))
		below(c, &pl.district, len(s.districts))
	})
	places, people := int(s.firstPlace())+len(s.places), len(s.people)
	below(c, &people, 2*maxRecords)
	list(c, &s.unions, 1, 10*maxRecords, func(u *union) {
		within(c, &u.a, 1, int64(people-1))
		within(c, &u.b, 1, int64(people-1))
		below(c, &u.met, places)
		whole(c, &u.began, &u.wed, &u.ended, &u.lastBirth)
		c.flag(&u.parted)
		c.flag(&u.together)
		below(c, &u.wanted, 31)
		whole(c, &u.children)
		fraction(c, &u.spark, 0, 1)
		fraction(c, &u.strength, 0, 1)
		whole(c, &u.due)
	})
	list(c, &s.people, 1, people, func(p **record) {
		if c.r != nil {
			*p = &record{id: ID(len(s.people) - 1)}
		}
		c.record(s, *p, people, places)
	})
	if len(s.people) != people {
		c.err = errDamaged
	}
}

func (c *codec) record(s *Society, p *record, people, places int) {
	c.text(&p.given)
	c.text(&p.family)
	c.text(&p.birthName)
	whole(c, &p.born, &p.ended)
	below(c, &p.state, int(departed)+1)
	below(c, &p.sex, 2)
	below(c, &p.career, len(s.spec.Careers)+1)
	below(c, &p.heritage, len(s.spec.Heritages.Names))
	below(c, &p.faith, len(s.spec.Faiths.Names))
	below(c, &p.district, len(s.districts))
	below(c, &p.union, len(s.unions))
	whole(c, &p.lifespan)
	whole(c, &p.flags)
	whole(c, &p.home, &p.income)
	fraction(c, &p.intelligence, 0, 1)
	fraction(c, &p.athleticism, 0, 1)
	for i := range p.axes {
		below(c, &p.axes[i], 3)
	}
	for i := range p.interests {
		whole(c, &p.interests[i], &p.weights[i])
	}
	for i := range p.at {
		below(c, &p.at[i], places)
	}
	for _, id := range []*ID{&p.mother, &p.father, &p.nextAtHome} {
		below(c, id, people)
	}
	someone := func(id *ID) { within(c, id, 1, int64(people-1)) }
	list(c, &p.children, 0, people, someone)
	list(c, &p.unions, 0, 4*spec.MaxAge, func(u *int32) { within(c, u, 1, int64(len(s.unions)-1)) })
	list(c, &p.spans, 0, 2*slots*spec.MaxAge, func(sp *span) {
		within(c, &sp.place, 1, int64(places-1))
		whole(c, &sp.from, &sp.to)
	})
	list(c, &p.ties, 0, people, func(t *tie) {
		someone(&t.other)
		within(c, &t.origin, int64(1-people), int64(places-1))
		whole(c, &t.since)
		whole(c, &t.weakness)
	})
	list(c, &p.attributes, 0, len(s.spec.Traits), func(v *spec.Value) {
		fraction(c, &v.Number, -math.MaxFloat64, math.MaxFloat64)
		c.text(&v.Text)
	})
}
