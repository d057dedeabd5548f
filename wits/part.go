package wits

import (
	"image"
	"math"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/tactics"
	"github.com/folkwork/folkwork/terrain"
)

// part is the wits as the kernel sees them.
type part struct{ Wits }

func (p *part) Reset() { clear(p.wits) }

func (p *part) Handle(a sim.Agent, code int, args []sim.Value) {
	if !p.faculty.Has(a) { // a patch has taken its tactics away
		return
	}
	if own := p.of(a).alliance; code == outOfPatience && own != nil && own.members[0] == a {
		own.timer = 0
		p.rally(own)
	} else if code == answerDue && len(args) == 1 {
		p.answer(a, args[0].Agent(), p.Willing(a, args[0].Agent()))
	}
}

func (p *part) Forget(a sim.Agent) {
	if a.Slot() < len(p.wits) && p.wits[a.Slot()] != nil {
		p.Leave(a)
		p.wits[a.Slot()] = nil
	}
}

// blank reports whether a wit is as an agent starts with it.
func (me *wit) blank() bool {
	return me == nil || me.spent == 0 && !me.surveyed && me.alliance == nil && me.role.Name == "" &&
		len(me.sightings)+len(me.seen)+len(me.techniques)+len(me.partners) == 0
}

func (p *part) Save(e *sim.Encoder) {
	var owners []sim.Agent
	var alliances []*alliance
	for a := range p.world.Agents(nil) {
		if a.Slot() < len(p.wits) && !p.wits[a.Slot()].blank() {
			if owners = append(owners, a); p.of(a).alliance != nil && p.of(a).alliance.members[0] == a {
				alliances = append(alliances, p.of(a).alliance)
			}
		}
	}
	if owners == nil {
		return
	}
	saveAll(e, owners, func(a sim.Agent) {
		e.Agent(a)
		p.of(a).save(e)
	})
	saveAll(e, alliances, func(own *alliance) {
		saveAll(e, own.members, e.Agent)
		saveAll(e, own.asked, e.Agent)
		e.Name(own.goal)
		e.Agent(own.target)
		e.Int(int64(own.timer))
	})
}

func saveAll[T any](e *sim.Encoder, list []T, save func(T)) {
	e.Len(len(list))
	for _, item := range list {
		save(item)
	}
}

func saveFloats(e *sim.Encoder, numbers ...float64) {
	for _, x := range numbers {
		e.Float(x)
	}
}

func (me *wit) save(e *sim.Encoder) {
	saveFloats(e, me.spent, me.aggression)
	e.Bool(me.surveyed)
	e.Int(int64(me.lastSurvey))
	saveAll(e, me.sightings, func(s sighting) {
		e.Agent(s.Who)
		e.Int(int64(s.Stance))
		e.Int(int64(s.Time))
		saveFloats(e, s.At.X, s.At.Y, s.Strength, s.Speed)
	})
	saveAll(e, me.seen, func(v tactics.Visit) {
		e.Int(int64(v.Zone.X))
		e.Int(int64(v.Zone.Y))
		e.Float(v.Time)
	})
	saveAll(e, me.techniques, func(o tactics.Outcomes[technique]) {
		e.Name(o.Of.situation)
		e.Name(o.Of.name)
		saveFloats(e, o.Wins, o.Losses)
	})
	saveAll(e, me.partners, func(o tactics.Outcomes[belief.Person]) {
		e.Int(int64(o.Of))
		saveFloats(e, o.Wins, o.Losses)
	})
	e.Name(me.role.Name)
	e.Agent(me.role.Target)
	e.Bool(me.role.Posted)
	saveFloats(e, me.role.At.X, me.role.At.Y)
}

func (p *part) Load(d *sim.Decoder, _ int) {
	for range d.Len() {
		switch a, me := d.Agent(), (loader{d, p.world.Now()}).wit(); {
		case p.faculty.Has(a):
			*p.of(a) = me
		case a.Alive():
			d.Lose("the tactics of each %s, which no longer has any", a.Kind().Name())
		}
	}
	for range d.Len() {
		own := &alliance{
			members: loadAll(d, maxAllies, d.Agent), asked: loadAll(d, maxAllies, d.Agent),
			goal: d.Name(), target: d.Agent(), timer: sim.Timer(d.Int()),
		}
		d.Require(len(own.members) > 0 && len(own.members)+len(own.asked) <= maxAllies, "alliance")
		if !p.faculty.Has(own.members[0]) {
			continue
		}
		own.members = slices.DeleteFunc(own.members, func(a sim.Agent) bool { return !p.faculty.Has(a) })
		for _, member := range own.members {
			d.Require(p.of(member).alliance == nil && !slices.Contains(own.asked, member), "alliance")
			p.of(member).alliance = own
		}
	}
}

func loadAll[T any](d *sim.Decoder, most int, load func() T) (list []T) {
	n := d.Len()
	d.Require(n <= most, "tactics")
	for range n {
		list = append(list, load())
	}
	return list
}

// A loader refuses numbers that no wit could hold.
type loader struct {
	*sim.Decoder
	now sim.Time
}

func (d loader) number(low, high float64) float64 {
	x := d.Float()
	d.Require(x >= low && x <= high, "tactics")
	return x
}

func (d loader) whole(most int64) int64 {
	n := d.Int()
	d.Require(n >= 0 && n <= most, "tactics")
	return n
}

func (d loader) time() sim.Time { return sim.Time(d.whole(int64(d.now))) }

func (d loader) point() terrain.Vec {
	return terrain.Vec{X: d.number(0, terrain.MaxSide), Y: d.number(0, terrain.MaxSide)}
}

func loadRecord[K comparable](d loader, key func() K) tactics.Record[K] {
	return loadAll(d.Decoder, tactics.MaxOutcomes, func() tactics.Outcomes[K] {
		return tactics.Outcomes[K]{Of: key(), Wins: d.number(0, 100), Losses: d.number(0, 100)}
	})
}

func (d loader) wit() (me wit) {
	me.spent, me.aggression, me.surveyed, me.lastSurvey = d.number(0, 1), d.number(0, 1), d.Bool(), d.time()
	me.sightings = loadAll(d.Decoder, maxSightings, func() sighting {
		return sighting{
			Who: d.Agent(), Stance: tactics.Stance(d.whole(int64(tactics.Protector))), Time: d.time(),
			At: d.point(), Strength: d.number(0, 1e12), Speed: d.number(1e-6, 1e12),
		}
	})
	me.seen = loadAll(d.Decoder, tactics.MaxVisits, func() tactics.Visit {
		return tactics.Visit{Zone: image.Pt(int(d.whole(terrain.MaxSide)), int(d.whole(terrain.MaxSide))), Time: d.number(0, d.now.Seconds())}
	})
	me.techniques = loadRecord(d, func() technique { return technique{d.Name(), d.Name()} })
	me.partners = loadRecord(d, func() belief.Person { return belief.Person(d.whole(math.MaxUint32)) })
	me.role = Role{Name: d.Name(), Target: d.Agent(), Posted: d.Bool(), At: d.point()}
	return me
}
