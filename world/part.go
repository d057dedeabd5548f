package world

import "github.com/folkwork/folkwork/sim"

// bodiesPart is a land as the kernel sees it.
type bodiesPart struct{ *Land }

func (l bodiesPart) Reset() {
	for i := range l.bodies {
		l.bodies[i] = body{route: l.bodies[i].route}
		if r := l.bodies[i].route; r != nil {
			r.timer = 0
		}
	}
	l.tiles, l.grounds, l.edits = l.place.Map(), append(l.grounds[:0], l.place.grounds...), edits{}
	for i := range l.roams {
		b := &l.place.bodies[i]
		l.roams[i] = i > 0 && !l.alert[i].steps && (b.Object || l.grounds[b.ground].clear && !b.AnyAngle)
	}
	clear(l.looking)
	clear(l.objects)
	l.placed, l.walkers = 0, l.walkers[:0]
	l.index.built, l.occupancy.built, l.sieve.built = false, false, false
}

func (l bodiesPart) Size() int64 {
	size := 128 * int64(len(l.bodies))
	for i := range l.bodies {
		b := &l.bodies[i]
		if b.walking {
			size += 256 + 24*int64(len(b.route.legs)+len(b.route.entries))
		}
		if b.mind != nil {
			size += 128 + 32*int64(len(b.seen))
		}
	}
	return size
}

func (l bodiesPart) Handle(a sim.Agent, code int, args []sim.Value) {
	if code == lookAround && len(args) == 1 {
		if k := l.world.Model().KindNamed(args[0].Text()); k != nil && k.Index() > 0 { // a patch may have dropped it
			l.look(k)
		}
	} else if l.Placed(a) && l.bodyOf(a).walking {
		l.bodyOf(a).route.timer = 0
		l.progress(a, l.bodyOf(a).route)
	}
}

func (l bodiesPart) Fetch(handles []uint64) (sum uint64) {
	bodies, tenants := l.bodies, l.occupancy.entries
	for _, handle := range handles {
		if slot := handle >> 32; slot < uint64(len(bodies)) {
			sum += uint64(bodies[slot].seat)
			if slot < uint64(len(tenants)) {
				sum += uint64(tenants[slot].tile)
			}
		}
	}
	return sum
}

// Release stops a walker where it is, or a thinker's thoughts.
func (l bodiesPart) Release(a sim.Agent, _ bool) {
	if !l.Placed(a) {
		return
	} else if b := l.bodyOf(a); b.walking {
		l.stand(a, b)
	} else if b.mind != nil {
		b.thinking = false
	}
}

func (l bodiesPart) Forget(a sim.Agent) {
	if !l.Placed(a) {
		return
	}
	b := l.bodyOf(a)
	if b.mind != nil {
		for len(b.load) > 0 {
			l.Drop(b.load[0])
		}
		l.Drop(a)
	}
	if b.hunted {
		l.callOff(a)
	}
	if l.index.built {
		l.unfile(b)
	}
	if l.occupancy.built {
		l.occupancy.evict(int32(a.Slot()))
	}
	if l.sieve.built {
		l.sieve.unseat(a, b)
	}
	b.placed = false
	l.placed--
}
