package society

import (
	"math"
	"slices"

	"github.com/folkwork/folkwork/society/internal/spec"
)

// ongoing is the end of whatever has not ended, and the date of what has not
// happened.
const ongoing = math.MaxInt16

const (
	female = iota
	male
)

// A state is a stage of life, in the order of [spec.States].
type state uint8

const (
	child state = iota
	student
	unemployed
	working
	retired
	dead
	departed
)

// A slot is one of the places that a person can belong to at a time.
const (
	townSlot = iota
	neighbourhoodSlot
	occupationSlot
	templeSlot
	clubSlot // and the rest
	slots    = clubSlot + 3
)

// A record is all that is kept of one person. What the yearly step reads comes
// first, to share a cache line.
type record struct {
	id          ID
	born, ended int16
	state       state
	sex         uint8
	career      uint8 // its index plus 1, or 0
	lifespan    uint8 // drawn only when deaths go by lifespan
	flags       flags
	axes        [4]uint8 // in halves: 0, 1 or 2
	heritage    uint8
	faith       uint8
	union       int32 // the present one, or 0
	at          [slots]PlaceID
	home        int32
	nextAtHome  ID // a household is a ring

	mother, father ID
	district       int32
	income         int32
	interests      [spec.Interests]uint8
	weights        [spec.Interests]uint8 // in 25ths

	intelligence, athleticism float64

	ties       []tie
	spans      []span
	children   []ID
	unions     []int32
	attributes []spec.Value

	given, family, birthName string
}

type flags uint8

const (
	pinned      flags = 1 << iota // the user's own, so never sent away
	keepsName                     // the family name was given
	keepsIncome                   // the income was given
	sameSex                       // looks for a partner of the same sex
	inCareer                      // fills one of the career's openings
	expanded                      // the ego model has made all their ties
)

func (p *record) is(f flags) bool { return p.flags&f != 0 }
func (p *record) living() bool    { return p.state < dead }
func (p *record) local() bool     { return p.at[townSlot] == ownTown }

func (p *record) name() string {
	if p.family == "" {
		return p.given
	}
	return p.given + " " + p.family
}

// kappa scales a person's chance of making friends by their extraversion.
func (p *record) kappa() float64 { return float64(float64(3+p.axes[spec.Extraversion]) / 4) }

const maxKappa = 1.25

// A span is the years at a place: from the first, up to but not including the last.
type span struct {
	place    PlaceID
	from, to int16
}

// A tie is one side of a friendship. Ties of family follow from the family's
// records and are not stored.
type tie struct {
	other    ID
	origin   int32 // a PlaceID, or minus the ID of who introduced them, or 0
	since    int16
	weakness uint16 // grows as the tie fades
}

// A union is a courtship, and the marriage if it came to one.
type union struct {
	a, b              ID // if they differ in sex, a is the woman
	met               PlaceID
	began, wed, ended int16
	lastBirth         int16
	parted            bool // it ended by choice, not by death or departure
	together          bool // they share a home
	wanted, children  uint8
	spark, strength   float32
	due               uint64 // bit n: a child is planned n years after the wedding
}

func (u *union) other(id ID) ID { return u.a + u.b - id }

// age is a person's age in the year being worked on, or when they died.
func (s *Society) age(p *record) int { return min(s.now, int(p.ended)) - int(p.born) }

func (s *Society) adult(p *record) bool { return s.age(p) >= s.spec.Rules.Ages.Adult }

func (s *Society) careerOf(p *record) *spec.Career {
	if p.career == 0 {
		return nil
	}
	return &s.spec.Careers[p.career-1]
}

func (s *Society) partnerOf(p *record) *record {
	if p.union == 0 {
		return nil
	}
	return s.people[s.unions[p.union].other(p.id)]
}

// parentsOf leaves out those who are unknown.
func (s *Society) parentsOf(p *record) []*record {
	return slices.DeleteFunc([]*record{s.people[p.mother], s.people[p.father]}, func(q *record) bool { return q == nil })
}

// siblingsOf includes half-siblings and the dead.
func (s *Society) siblingsOf(p *record) []ID {
	var siblings []ID
	if p.mother != 0 {
		siblings = slices.Clone(s.people[p.mother].children)
	}
	if p.father != 0 {
		for _, id := range s.people[p.father].children {
			if p.mother == 0 || s.people[id].mother != p.mother {
				siblings = append(siblings, id)
			}
		}
	}
	return slices.DeleteFunc(siblings, func(id ID) bool { return id == p.id })
}

// family reports whether two people are tied as partners, siblings, or parent
// and child.
func family(p, q *record) bool {
	return p.union != 0 && p.union == q.union ||
		p.mother != 0 && p.mother == q.mother || p.father != 0 && p.father == q.father ||
		p.mother == q.id || p.father == q.id || q.mother == p.id || q.father == p.id
}

func (s *Society) kinship(p, q *record) int {
	return spec.Kinship(p.id, q.id, 0, func(id ID) (ID, ID) { return s.people[id].mother, s.people[id].father })
}

// attend moves one of a person's slots to a place, or empties it for place 0,
// and keeps their history in step. Less than a year somewhere leaves no trace.
func (s *Society) attend(p *record, slot int, place PlaceID) {
	old, now := p.at[slot], int16(s.now)
	if old == place {
		return
	}
	p.at[slot] = place
	if i := p.lastSpan(old); i >= 0 && p.spans[i].from == now {
		p.spans = slices.Delete(p.spans, i, i+1)
	} else if i >= 0 {
		p.spans[i].to = now
	}
	if i := p.lastSpan(place); i >= 0 && p.spans[i].to == now {
		p.spans[i].to = ongoing
	} else if place != 0 {
		p.spans = append(p.spans, span{place, now, ongoing})
	}
}

func (p *record) lastSpan(place PlaceID) int {
	if place == 0 {
		return -1
	}
	i := len(p.spans) - 1
	for i >= 0 && p.spans[i].place != place {
		i--
	}
	return i
}

// pack returns copies of records that share nothing changeable with the
// originals. It lays them side by side, with little room to spare.
func pack(records []*record) []*record {
	const spareTies = 4
	var ties, spans, children, unions int
	for _, p := range records {
		if p.living() {
			ties += len(p.ties) + spareTies
		}
		spans, children, unions = spans+len(p.spans), children+len(p.children), unions+len(p.unions)
	}
	tieSpace, spanSpace := make([]tie, ties), make([]span, spans)
	childSpace, unionSpace := make([]ID, children), make([]int32, unions)
	copies, packed := make([]record, len(records)), make([]*record, len(records))
	for i, p := range records {
		q := &copies[i]
		*q, packed[i] = *p, q
		if p.living() {
			q.ties = carve(&tieSpace, p.ties, spareTies)
		}
		q.spans, q.children, q.unions = carve(&spanSpace, p.spans, 0), carve(&childSpace, p.children, 0), carve(&unionSpace, p.unions, 0)
	}
	return packed
}

// carve copies items to the front of space, and takes that much off it.
func carve[T any](space *[]T, items []T, spare int) []T {
	size := len(items) + spare
	piece := append((*space)[:0:size], items...)
	*space = (*space)[size:]
	return piece
}
